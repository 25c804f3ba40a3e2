// `datprobe reach` as a picture.
#include <fmt/core.h>

#include "tools/datprobe/reach_report.hpp"

namespace datscope::tools {
namespace {

constexpr const char* search_group = "The search";

/// One item for each cell and layer.
void paint_floor(WalkScene& scene, std::span<const FloorPatch> floor) {
    constexpr float lift = 0.03F;  // Metres, so that the floor does not show through.
    std::map<std::pair<CellId, bool>, FaceSet> sheets;
    for (const FloorPatch& patch : floor) {
        FaceSet& sheet = sheets[{patch.cell, patch.has_way_back}];
        sheet.faces.push_back({.first_corner = static_cast<std::uint32_t>(sheet.corners.size()),
                               .id = static_cast<std::uint16_t>(sheet.faces.size()),
                               .corner_count = static_cast<std::uint8_t>(patch.corners.size()),
                               .has_plane = true});
        for (const Vec3& corner : patch.corners) sheet.corners.push_back({corner.x, corner.y, corner.z + lift});
    }
    for (const auto& [key, sheet] : sheets) {
        const auto [cell, has_way_back] = key;
        const std::string name =
            fmt::format("{} in {}", has_way_back ? "reached" : "with no way back", to_string(cell));
        const DVec3 middle = (wide(sheet.corners[0]) + wide(sheet.corners[2])) / 2.0;
        scene.add_landblock(cell.landblock());
        scene.add_faces(scene.add_item("floor", name, {cell, {narrow(middle)}}), "floor " + name, sheet, sheet.faces,
                        {.layer = has_way_back ? Layer::reached : Layer::one_way});
    }
}

void note_blockage(WalkScene& scene, const Mover& mover, std::string group, std::string title, const std::string& where,
                   const Blockage& blockage) {
    SceneNote note = scene.note_on_mover(std::move(group), std::move(title), mover, blockage.place);
    note.text = fmt::format("{}, the player {}.", where, ReachReport::blockage_text(blockage));
    scene.mark_obstacles(note, blockage.explanation);
    scene.add_note(std::move(note));
}

void note_unreached(WalkScene& scene, const Mover& mover, const UnreachedRooms& group) {
    const std::string title = ReachReport::rooms_text(group);
    for (const ClosedPortal& portal : group.portals)
        note_blockage(scene, mover, "Not reached", title, "On " + ReachReport::portal_text(portal), portal.blockage);
    if (!group.portals.empty()) return;
    scene.add_note({.group = "Not reached",
                    .title = title,
                    .text = "No portal leads there from what was reached.",
                    .subject = scene.add_cell(group.rooms.front())});
}

void note_hole(WalkScene& scene, const Mover& mover, const Hole& hole) {
    SceneNote note =
        scene.note_on_mover("Holes in the world", "In " + to_string(hole.loss.last_good.cell), mover, hole.from);
    note.text = ReachReport::hole_text(hole);
    note.marks.push_back(
        {scene.add_mover("that is lost", mover, hole.loss.first_lost, Layer::hole), "lost here", Layer::hole});
    scene.add_note(std::move(note));
}

void note_drop(WalkScene& scene, const Mover& mover, const OneWayDrop& drop) {
    SceneNote note = scene.note_on_mover("No way back", "Into " + to_string(drop.to.cell), mover, drop.to);
    note.text = ReachReport::drop_text(drop);
    note.marks.push_back({scene.add_mover("before the drop", mover, drop.from), "from here", Layer::mover});
    scene.add_note(std::move(note));
}

}  // namespace

void ReachReport::add_to(WalkScene& scene) const {
    scene.add_setting(search_group, query.run, answer);
    if (!answer.start.fits()) return;
    scene.last_note().text = verdict();
    scene.last_note().facts.push_back({"search", search_text()});
    paint_floor(scene, answer.floor);

    if (query.goal) {
        SceneNote note = scene.note_on_mover(search_group, "Goal", answer.mover, answer.goal);
        note.text = verdict();
        if (answer.route) {
            scene.add_path("of the route", answer.route->path);
            if (const auto* run = std::get_if<RunQuery>(&answer.route->query)) {
                const std::vector<Position>& path = answer.route->path;
                scene.add_run(WalkScene::run_of("The route", answer.mover, path.front(), run->frames,
                                                [&](std::size_t frame) { return path.at(frame + 1); }));
            }
            note.marks.push_back({scene.add_mover("at the start", answer.mover, answer.route->path.front()), "start"});
        }
        scene.add_note(std::move(note));
        if (answer.miss) {
            note_blockage(scene, answer.mover, search_group, "Nearest miss",
                          answer.goal_portal ? "On " + portal_text(*answer.goal_portal) : "Going on", *answer.miss);
        }
        scene.open_at_last_note();
    }
    for (const Hole& hole : answer.holes) note_hole(scene, answer.mover, hole);
    for (const UnreachedRooms& group : answer.unreached) note_unreached(scene, answer.mover, group);
    for (const OneWayDrop& drop : answer.drops) note_drop(scene, answer.mover, drop);
}

}  // namespace datscope::tools
