// What datdiff draws: B's landblocks, and in them what A had in place of each thing that changed.
#include <fmt/core.h>

#include "tools/datdiff/diff_report.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

/// Nothing if A lacks the thing.
std::optional<ItemIndex> add_earlier(WalkScene& scene, const LandblockDiff& block, const CollisionChange& change) {
    const std::optional<Terrain>& terrain = block.built.a.structure->terrain;
    const auto add_item = [&](std::string id, const Position& place) {
        return scene.add_item("before", std::move(id), place, {{"note", "as it is in the first pair"}});
    };
    std::optional<ItemIndex> item;
    scene.set_mesh_version(" before");
    if (const Object* object = change.object.a) {
        item = add_item(to_string(object->model_id), object->position());
        scene.add_object_pieces(*item, Layer::before, *object);
    } else if (const Room* room = change.room.a) {
        item = add_item(to_string(room->id), middle_of_floor(*room));
        scene.add_room_faces(*item, Layer::before, *room->shape, room->frame.frame());
    } else if (change.subject == ChangeSubject::terrain && terrain) {
        item = add_item(to_string(change.place.cell), change.place);
        scene.add_ground(*item, Layer::before, *terrain, change.place.cell);
    }
    scene.set_mesh_version("");
    return item;
}

std::optional<ItemIndex> add_later(WalkScene& scene, const CollisionChange& change) {
    if (change.object.b != nullptr) return scene.add_object(*change.object.b);
    if (change.room.b != nullptr) return scene.add_cell(change.room.b->id);
    return change.subject == ChangeSubject::terrain ? scene.add_cell(change.place.cell) : std::nullopt;
}

void add_change(WalkScene& scene, const LandblockDiff& block, const CollisionChange& change) {
    const std::optional<ItemIndex> later = add_later(scene, change), earlier = add_earlier(scene, block, change);
    SceneNote note{.group = fmt::format("{}: {}", name_of(change.subject), joined(change.effects, ", ")),
                   .title = change_subject_text(block, change),
                   .text = fmt::format("It {}.", change_effects_text(block, change)),
                   .teleloc = scene.teleloc_of(change.to_go),
                   .subject = later ? later : earlier};
    if (later && earlier) note.marks.push_back({*later, "after"});
    if (earlier) note.marks.push_back({*earlier, "before", Layer::before});
    scene.add_note(std::move(note));
}

}  // namespace

void add_diff(Context& context, WalkScene& scene, const Compared& compared) {
    bool has_changes = false;
    require(diff_collision(compared.worlds, compared.records, context.survey_options("Comparing landblocks"),
                           [&](const LandblockDiff& found) -> Delivery {
                               // The changes point into what was built, which does not last until the delivery.
                               return [&, id = found.built.a.structure->id] {
                                   has_changes = true;
                                   scene.add_landblock(id);
                                   require(scene.status());
                                   const LandblockDiff block = diff_landblock(compared.worlds, id);
                                   for (const CollisionChange& change : block.changes) add_change(scene, block, change);
                               };
                           }));
    if (has_changes) return;
    scene.add_note({.group = "Result",
                    .title = "No change to collision",
                    .text = fmt::format("Records that differ: {}.", with_commas(compared.records.changes.size()))});
}

}  // namespace datscope::tools
