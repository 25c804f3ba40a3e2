// What `datprobe at` and `datprobe replay` put into a scene.
#include <fmt/core.h>

#include <array>

#include "tools/datprobe/at_report.hpp"
#include "tools/datprobe/replay_report.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {

void add_place(WalkScene& scene, std::string group, std::string title, const AtAnswer& check, bool cell_stated) {
    // DATs without the player's Setup get the stand-in body, which only marks the spot.
    const Mover player = resolve_mover(scene.world(), {}).value_or(Mover{});
    SceneNote note = scene.note_on_mover(std::move(group), std::move(title), player, check.position());
    note.text = check.player ? "A player " + fit_text(*check.player) : "No player was tried here.";
    if (cell_stated && check.cell_is_wrong()) note.facts.push_back({"wrong_cell", wrong_cell_text(check)});
    if (check.player && !check.player->start.fits()) {
        scene.mark_misfit(note, player, check.player->start_explanation, check.player->would_fit);
    }
    scene.add_note(std::move(note));
}

void add_difference(WalkScene& scene, const ReplayDifference& difference) {
    const RecordedMove& move = difference.move;
    const ReplayedMove& replayed = difference.replayed;
    const std::string line = fmt::format("line {}", difference.line);
    SceneNote note = scene.note_on_mover(
        "Records that differ", fmt::format("Line {}: {} m apart", difference.line, short_number(replayed.distance)),
        move.mover, replayed.retail.state.position);
    note.text = difference_line(difference);
    note.marks.push_back({*note.subject, "retail"});
    note.marks.push_back(
        {scene.add_mover(line, move.mover, move.client.state.position, Layer::client), "client", Layer::client});
    scene.mark_obstacles(note, replayed.explanation);
    scene.add_note(std::move(note));

    std::vector<Position> path{move.start.position};
    path.insert(path.end(), replayed.explanation.path.begin(), replayed.explanation.path.end());
    scene.add_path("of retail, " + line, path);
    scene.add_path("of the client, " + line, std::array{move.start.position, move.client.state.position},
                   Layer::client);
}

}  // namespace datscope::tools
