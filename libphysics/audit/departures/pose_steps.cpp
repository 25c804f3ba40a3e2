// Departures in which objects exist and how they are posed.
#include <algorithm>
#include <array>

#include "datscope/dat/parse.hpp"
#include "libphysics/audit/departures/steps.hpp"
#include "libphysics/world/scenery.hpp"

namespace datscope {
namespace {

bool is_building(const Object& object) {
    return object.kind == ObjectKind::building;
}

bool is_scenery(const Object& object) {
    return object.kind == ObjectKind::scenery;
}

bool has_portals(const Draft& draft) {
    const std::uint32_t index = draft.object.index;
    for (const PlacedBuilding& building : draft.block.buildings) {
        if (building.object.index == index) return !building.portals.empty();
    }
    // Only the record knows a building that retail drops and another rule has kept.
    const Result<LandBlockInfo> info = load<LandBlockInfo>(draft.cells.world().dats(), draft.block.id.info_record());
    return info && index < info->buildings.size() && !info->buildings[index].portals.empty();
}

void skip_portalless_building(Draft& draft) {
    if (!has_portals(draft)) draft.object.source = ShapeSource::none;
}

void let_last_building_win(Draft& draft) {
    Object& object = draft.object;
    object.second_building = std::ranges::any_of(draft.block.buildings, [&](const PlacedBuilding& other) {
        return other.object.home == object.home && other.object.index > object.index;
    });
    object.cells = {object.home};
}

/// The entries that the scenery object may have come from: those with its model at its index, in any of the
/// landblock's Scenes.
std::vector<const SceneObject*> possible_descriptions(const Draft& draft) {
    const World& world = draft.cells.world();
    const Region& region = *world.region();
    std::vector<RecordId> seen;
    std::vector<const SceneObject*> found;
    for (int column = 0; column <= 8; ++column) {
        for (int row = 0; row <= 8; ++row) {
            const RecordId id = region.scene_at(draft.block.id, column, row, draft.block.terrain->word(column, row));
            if (!id || std::ranges::find(seen, id) != seen.end()) continue;
            seen.push_back(id);
            const Scene* scene = world.scene(id);
            if (scene == nullptr || draft.object.index >= scene->objects.size()) continue;
            const SceneObject& description = scene->objects[draft.object.index];
            if (description.model == draft.object.model_id) found.push_back(&description);
        }
    }
    return found;
}

/// The z of the scenery object's base frame, which retail discards.
float base_height(const Draft& draft) {
    const std::vector<const SceneObject*> possible = possible_descriptions(draft);
    float height = possible.empty() ? 0 : possible.front()->frame.origin.z;
    if (std::ranges::all_of(possible, [&](const SceneObject* other) { return other->frame.origin.z == height; })) {
        return height;
    }
    // They disagree, so generate the scenery again to see which it was.
    for_each_scenery_candidate(draft.cells.world(), draft.block, [&](const SceneryCandidate& candidate) {
        const bool is_it = candidate.object != nullptr && candidate.index == draft.object.index &&
                           candidate.object->frame.origin() == draft.object.frame.origin();
        if (is_it) height = candidate.description->frame.origin.z;
        return !is_it;
    });
    return height;
}

void raise_scenery(Draft& draft) {
    const float height = base_height(draft);
    if (height == 0) return;
    const auto raise = [&](Transform& frame) { frame.set_origin(narrow(wide(frame.origin()) + DVec3(0, 0, height))); };
    Object& object = draft.object;
    raise(object.frame);
    for (std::size_t i = 0; i < object.parts.size(); ++i) {
        if (object.model->parts[i].pose) raise(object.parts[i].frame);
    }
    draft.moved = true;
}

void pose_parts(Draft& draft, const Pose& pose) {
    Object& object = draft.object;
    for (std::size_t i = 0; i < std::min(object.parts.size(), pose.part_frames.size()); ++i) {
        object.parts[i].frame = Transform(compose(object.frame, pose.part_frames[i]));
    }
    draft.moved = true;
}

bool rests_and_has_default_placement(const Object& object) {
    return object.model->pose_source == PoseSource::resting_placement &&
           object.model->setup->placement(Placement::default_key) != nullptr;
}

void pose_by_default_placement(Draft& draft) {
    pose_parts(draft, *draft.object.model->setup->placement(Placement::default_key));
}

bool has_only_other_placements(const Object& object) {
    return object.model->pose_source == PoseSource::unposed && !object.model->setup->placements.empty();
}

void pose_by_first_placement(Draft& draft) {
    pose_parts(draft, draft.object.model->setup->placements.front().pose);
}

void unpose_building_part(Draft& draft) {
    draft.object.parts.front().frame = draft.object.frame;
}

bool has_default_scales(const Object& object) {
    return object.model->setup && !object.model->setup->scales.empty();
}

void ignore_default_scale(Draft& draft) {
    const float scale = draft.object.scale;
    for (Part& part : draft.object.parts) part.scale = {scale, scale, scale};
}

void scale_parts_by_x(Draft& draft) {
    for (Part& part : draft.object.parts) part.scale.z = part.scale.x;
}

constexpr std::array<Step, 8> pose_step_table{{
    {Rule::portalless_buildings_skipped, is_building, skip_portalless_building},
    {Rule::last_building_wins, is_building, let_last_building_win},
    {Rule::scenery_raised, is_scenery, raise_scenery},
    {Rule::default_placement, rests_and_has_default_placement, pose_by_default_placement},
    {Rule::any_placement, has_only_other_placements, pose_by_first_placement},
    {Rule::building_part_unposed, is_building, unpose_building_part},
    {Rule::default_scale_ignored, has_default_scales, ignore_default_scale},
    {Rule::scale_by_x, has_default_scales, scale_parts_by_x},
}};

}  // namespace

std::span<const Step> pose_steps() {
    return pose_step_table;
}

}  // namespace datscope
