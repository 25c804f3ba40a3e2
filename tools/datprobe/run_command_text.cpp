#include "tools/datprobe/run_command_text.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/json/flag_names.hpp"

namespace datscope::tools {
namespace {

/// With every digit that the floats need, since a jump at its least power has nothing to spare.
std::string exact_place(CellId cell, const Vec3& point) {
    return fmt::format("{} [{} {} {}]", to_string(cell), point.x, point.y, point.z);
}

std::string names_argument(const std::vector<std::string>& names) {
    return names.empty() ? "none" : joined(names, ",");
}

std::string mover_arguments(const RunQuery& run) {
    const MoverQuery& mover = run.mover;
    std::string text;
    for (const auto& [center, radius] : first_of(mover.spheres, 2))
        text += fmt::format(" \"--sphere={},{},{},{}\"", center.x, center.y, center.z, radius);
    if (!mover.setup) text += fmt::format(" --step-up={} --step-down={}", mover.step_up, mover.step_down);
    if (mover.setup && mover.setup != player_setup_id) text += " --setup " + to_string(mover.setup);
    if (mover.scale != 1) text += fmt::format(" --scale {}", mover.scale);
    if (const auto flags = names_of(RunFlags::of(run)); flags != names_of(player_flags))
        text += fmt::format(" --flags \"{}\"", names_argument(flags));
    if (run.friction != default_friction) text += fmt::format(" --friction {}", run.friction);
    if (run.bounce.elasticity != Bounce().elasticity) text += fmt::format(" --elasticity {}", run.bounce.elasticity);
    return run.slide ? text + " --slide" : text;
}

std::string surroundings_arguments(const RunQuery& run) {
    std::string text;
    for (const auto& [guid, model, position, scale, state, traits] : run.objects) {
        const Quat& turn = position.frame.rotation;
        text += fmt::format(" --object \"{} guid=0x{:08X} state=0x{:X} traits={} scale={} {} wxyz {} {} {} {}\"",
                            to_string(model), guid, state, names_argument(names_of(traits)), scale,
                            exact_place(position.cell, position.frame.origin), turn.w, turn.x, turn.y, turn.z);
    }
    for (const ObjectKey& object : run.without)
        text += fmt::format(" --without \"{} {}\"", to_string(object.model), exact_place(object.home, object.origin));
    for (const std::uint32_t house : run.admitted) text += fmt::format(" --admit 0x{:08X}", house);
    for (const std::uint32_t house : run.refused) text += fmt::format(" --refuse 0x{:08X}", house);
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
                       performance_arguments(query.performance), mover_arguments(run), surroundings_arguments(run));
}

}  // namespace datscope::tools
