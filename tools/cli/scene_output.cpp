#include "tools/cli/scene_output.hpp"

#include <fmt/core.h>

#include "tools/cli/context.hpp"
#include "tools/formats/scene/glb.hpp"
#include "tools/formats/scene/page.hpp"
#include "tools/formats/text_table.hpp"

namespace datscope::tools {
namespace {

bool wants_page(const Context& context) {
    const std::string extension = context.output_extension();
    return extension == ".html" || extension == ".htm";
}

}  // namespace

void writes_output_or_scene(Command& command) {
    command.writes_output("FILE",
                          "Write to this file instead of standard output. X.html is a 3D scene for a browser, and "
                          "X.glb the same for Blender; .zst compresses");
}

bool wants_scene(const Context& context) {
    if (context.output_extension() == ".gltf") refuse("glTF is written in its binary form; name the file X.glb");
    if (wants_page(context) && viewer_template().empty()) {
        refuse(
            "this build has no viewer, so it cannot write .html; install Node.js 18 or later, run "
            "'npm ci --prefix tools/viewer' in the source folder and build again, or write X.glb instead");
    }
    return wants_page(context) || context.output_extension() == ".glb";
}

void write_scene(Context& context, SceneBuilder&& builder) {
    const CollisionScene scene = require(std::move(builder).finish());
    context.out().write(wants_page(context) ? to_page(scene) : to_glb(scene));
    if (scene.left_out.empty()) return;
    const std::size_t others = scene.left_out.size() - 1;
    context.say(
        fmt::format("not drawn: {}{}", scene.left_out.front(),
                    others == 0 ? "" : fmt::format(" (and {} more, which the scene lists)", with_commas(others))));
}

}  // namespace datscope::tools
