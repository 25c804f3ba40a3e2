#include "tools/movement/command_text.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/json/flag_names.hpp"
#include "tools/json/query_output.hpp"

namespace datscope::tools {
namespace {

/// With every digit that the floats need, since a jump at its least power has nothing to spare.
std::string exact_place(CellId cell, const Vec3& point) {
    return fmt::format("{} [{} {} {}]", to_string(cell), point.x, point.y, point.z);
}

std::string names_argument(const std::vector<std::string>& names) {
    return names.empty() ? "none" : joined(names, ",");
}

std::string turned_place(const Position& position) {
    const Quat& turn = position.frame.rotation;
    const std::string place = exact_place(position.cell, position.frame.origin);
    return turn == Quat() ? place : fmt::format("{} wxyz {} {} {} {}", place, turn.w, turn.x, turn.y, turn.z);
}

std::string mover_arguments(const MoverQuery& mover, const std::vector<std::string>& flags) {
    std::string text;
    for (const auto& [center, radius] : first_of(mover.spheres, 2))
        text += fmt::format(" \"--sphere={},{},{},{}\"", center.x, center.y, center.z, radius);
    if (!mover.setup) text += fmt::format(" --step-up={} --step-down={}", mover.step_up, mover.step_down);
    if (mover.setup && mover.setup != player_setup_id) text += " --setup " + to_string(mover.setup);
    if (mover.scale != 1) text += fmt::format(" --scale {}", mover.scale);
    if (flags != names_of(player_flags)) text += fmt::format(" --flags \"{}\"", names_argument(flags));
    return text;
}

std::string physics_arguments(const RunQuery& run) {
    std::string text = mover_arguments(run.mover, names_of(RunFlags::of(run)));
    if (run.friction != default_friction) text += fmt::format(" --friction {}", run.friction);
    if (run.bounce.elasticity != Bounce().elasticity) text += fmt::format(" --elasticity {}", run.bounce.elasticity);
    return text;
}

std::string pose_arguments(const PoseRequest& pose, std::optional<std::uint32_t> spawn_command) {
    std::string text;
    if (pose.motion_table)
        text = fmt::format(" motion_table={} command=0x{:08X}", to_string(pose.motion_table), pose.command);
    if (spawn_command) text += fmt::format(" spawn_command=0x{:08X}", *spawn_command);
    if (pose.placement == PoseRequest().placement) return text;
    return text + fmt::format(" placement=0x{:X}", static_cast<std::uint32_t>(pose.placement));
}

std::string surroundings_arguments(const PlaceQuery& query) {
    std::string text = query.slide ? " --slide" : "";
    for (const auto& [guid, model, position, scale, state, traits, pose, spawn_command] : query.objects) {
        text += fmt::format(" --object \"{} guid=0x{:08X} state=0x{:X} traits={} scale={}{} {}\"", to_string(model),
                            guid, state, names_argument(names_of(traits)), scale, pose_arguments(pose, spawn_command),
                            turned_place(position));
    }
    for (const ObjectKey& object : query.without) {
        text += object.kind == ObjectKind::server ? fmt::format(" --without 0x{:08X}", object.index)
                                                  : fmt::format(" --without \"{} {}\"", to_string(object.model),
                                                                exact_place(object.home, object.origin));
    }
    for (const std::uint32_t house : query.admitted) text += fmt::format(" --admit 0x{:08X}", house);
    for (const std::uint32_t house : query.refused) text += fmt::format(" --refuse 0x{:08X}", house);
    return text;
}

std::string performance_arguments(const Performance& performance) {
    const Performance usual;
    const Character& character = performance.character;
    std::string text;
    if (character.run_skill != usual.character.run_skill) text += fmt::format(" --run-skill {}", character.run_skill);
    if (character.jump_skill != usual.character.jump_skill)
        text += fmt::format(" --jump-skill {}", character.jump_skill);
    if (character.load != 0) text += fmt::format(" --burden {:.12g}", 100 * character.load);
    if (character.exhausted) text += " --exhausted";
    if (performance.frame_rate != usual.frame_rate) text += fmt::format(" --fps {}", performance.frame_rate);
    return text;
}

}  // namespace

std::string run_command_text(const ScriptQuery& query, std::string_view dats) {
    const RunQuery& run = query.run;
    return fmt::format("datprobe run {}{}\"{}\" --heading {} --do \"{}\"{}{}{}", dats, dats.empty() ? "" : " ",
                       exact_place(run.start.cell, run.start.frame.origin), run.heading, to_string(query.script),
                       performance_arguments(query.performance), physics_arguments(run), surroundings_arguments(run));
}

std::string query_command_text(const BatchQuery& query, std::string_view dats) {
    const std::string folder = dats.empty() ? "" : std::string(dats) + " ";
    const auto* walk = std::get_if<WalkQuery>(&query);
    if (walk == nullptr || walk->mover.target != 0 || (!walk->mover.setup && walk->mover.spheres.empty())) {
        JsonWriter json;
        write_query(json, query);
        return fmt::format("echo '{}' | datprobe batch {}-", json.text(), folder);
    }
    std::string offsets = walk->offsets.empty() ? " --forward 0" : "";
    for (const Vec3& offset : walk->offsets)
        offsets += fmt::format(" \"--offset={},{},{}\"", offset.x, offset.y, offset.z);
    const Mover camera = make_camera();
    const bool is_camera = walk->airborne && walk->mover.flags == camera.flags &&
                           walk->mover.spheres == std::vector{camera.foot} && walk->mover.scale == 1 &&
                           walk->mover.step_up == 0 && walk->mover.step_down == 0;
    const std::string mover =
        is_camera ? " --camera"
                  : mover_arguments(walk->mover, names_of(walk->mover.flags)) + (walk->airborne ? " --airborne" : "");
    return fmt::format("datprobe walk {}\"{}\"{}{}{}", folder, turned_place(walk->start), offsets, mover,
                       surroundings_arguments(*walk));
}

}  // namespace datscope::tools
