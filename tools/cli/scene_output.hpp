// -o X.html and -o X.glb.
#pragma once

#include "tools/cli/command.hpp"
#include "tools/formats/scene/scene_builder.hpp"

namespace datscope::tools {

/// As `Command::writes_output`, with help that tells of scenes.
void writes_output_or_scene(Command& command);

/// Whether -o names a scene. Refuses .html in a build without the viewer, so ask before doing the work.
bool wants_scene(const Context& context);

/// The command line, without the options that do not change the answer. A scene is made to be passed on, so it names no
/// folder of the user's machine.
std::string scene_title(std::string tool, const Context& context);

/// Writes it in the form that -o names, and tells what was left out. Refuses one that is past a limit.
void write_scene(Context& context, SceneBuilder&& builder);

}  // namespace datscope::tools
