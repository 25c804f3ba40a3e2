#include "tools/cli/scene_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "libdat/support/os.hpp"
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

/// The glTF library takes about 10 kB for each node while it writes. The largest dungeons have some 25,000.
void require_room_in_glb(const CollisionScene& scene) {
    constexpr std::size_t max_nodes = 60'000;
    std::size_t nodes = 0;
    for (const SceneItem& item : scene.items) nodes += item.pieces.size() == 1 ? 1 : item.pieces.size() + 1;
    if (nodes <= max_nodes) return;
    refuse(
        fmt::format("over_limit: a .glb holds at most {} nodes, and this scene has {}; ask about less, or write X.html",
                    with_commas(max_nodes), with_commas(nodes)));
}

}  // namespace

void writes_output_or_scene(Command& command) {
    command.writes_output("FILE|SCENE",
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
    const bool wanted = wants_page(context) || context.output_extension() == ".glb";
    if (wanted && context.wants_json())
        refuse("--json does not go with a scene; leave it out, or name the file X.json");
    return wanted;
}

std::string scene_title(std::string tool, const Context& context) {
    constexpr std::array<std::string_view, 6> left_out{"--dats", "--dat-dir", "-o", "--output", "-j", "--jobs"};
    const std::vector<std::string>& arguments = context.arguments();
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const std::string& argument = arguments[at];
        if (std::ranges::count(left_out, argument) > 0) {
            ++at;  // Its value is the next argument.
        } else if (std::ranges::none_of(left_out, [&](std::string_view name) {
                       return argument.starts_with(name) && (name.size() == 2 || argument[name.size()] == '=');
                   })) {
            std::error_code not_a_path;
            const std::filesystem::path path = os::to_path(argument);
            tool += " " + (is_regular_file(path, not_a_path) ? os::to_utf8(path.filename()) : argument);
        }
    }
    return tool;
}

void write_scene(Context& context, SceneBuilder&& builder) {
    const CollisionScene scene = require(std::move(builder).finish());
    if (!wants_page(context)) require_room_in_glb(scene);
    context.out().write(wants_page(context) ? to_page(scene) : to_glb(scene));
    if (scene.left_out.empty()) return;
    const std::size_t others = scene.left_out.size() - 1;
    context.say(
        fmt::format("not drawn: {}{}", scene.left_out.front(),
                    others == 0 ? "" : fmt::format(" (and {} more, which the scene lists)", with_commas(others))));
}

}  // namespace datscope::tools
