#include "libphysics/diff/collision_change.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "libphysics/diff/exact_comparison.hpp"
#include "libphysics/diff/object_pairs.hpp"
#include "libphysics/world/locate.hpp"
#include "libphysics/world/scenery.hpp"

namespace datscope {
namespace {

constexpr std::array<std::array<int, 2>, 4> corner_offsets{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// The effects whose conditions hold.
std::vector<Effect> effects_where(std::initializer_list<std::pair<Effect, bool>> conditions) {
    std::vector<Effect> found;
    for (const auto& [effect, holds] : conditions) {
        if (holds) found.push_back(effect);
    }
    return found;
}

Effect arrival_or_departure(bool in_b) {
    return in_b ? Effect::appears : Effect::vanishes;
}

Position middle_of(const Terrain& terrain, CellId landcell) {
    return {landcell, {narrow(middle_of_ground(terrain, landcell))}};
}

/// A dungeon is known by its first room; the sea above it is no place to look.
Position landmark_of(const LandblockStructure& block) {
    if (block.terrain && (block.rooms.empty() || !block.buildings.empty())) {
        return middle_of(*block.terrain, CellId::landcell(block.id, 4, 4));
    }
    return middle_of_floor(block.rooms.front());
}

bool same_water(const Terrain& a, const Terrain& b, CellId landcell) {
    return (a.water() == Water::entire) == (b.water() == Water::entire) &&
           std::ranges::all_of(corner_offsets, [&](const std::array<int, 2>& offset) {
               const int column = landcell.column() + offset[0], row = landcell.row() + offset[1];
               return a.word(column, row).is_water() == b.word(column, row).is_water();
           });
}

/// Null unless the object is a building.
const std::vector<BuildingPortal>* portals_of(const LandblockStructure& block, const Object& object) {
    if (object.kind != ObjectKind::building) return nullptr;
    const auto index_of = [](const PlacedBuilding& building) { return building.object.index; };
    return &std::ranges::lower_bound(block.buildings, object.index, {}, index_of)->portals;
}

/// Why a landblock lacks the objects that it names, by what tells them apart whatever their frames.
class Refusals {
public:
    Refusals(const World& world, const LandblockObjects& block) {
        for (const DroppedObject& dropped : block.dropped) {
            if (dropped.kind == ObjectKind::scenery) continue;
            listed_[{dropped.kind, room_or_none(dropped.cell), dropped.model_id, dropped.index}] = dropped.reason;
        }
        for_each_scenery_candidate(world, *block.structure, [&](const SceneryCandidate& candidate) {
            const Vec3& at = candidate.position.frame.origin;
            if (candidate.rejected_by) scenery_[{candidate.description->model, at.x, at.y}] = *candidate.rejected_by;
            return true;
        });
    }

    /// Empty if it does not name the object.
    std::string of(const Object& object) const {
        if (object.kind == ObjectKind::scenery) {
            const auto found = scenery_.find({object.model_id, object.frame.origin().x, object.frame.origin().y});
            return found == scenery_.end() ? "" : std::string(describe(found->second));
        }
        const auto found = listed_.find({object.kind, room_or_none(object.home), object.model_id, object.index});
        return found == listed_.end() ? "" : std::string(describe(found->second));
    }

private:
    static CellId room_or_none(CellId cell) { return cell.is_indoor() ? cell : CellId(); }

    std::map<std::tuple<ObjectKind, CellId, RecordId, std::uint32_t>, DropReason> listed_;
    std::map<std::tuple<RecordId, float, float>, SceneryTest> scenery_;
};

class Comparison {
public:
    Comparison(const World& world_b, const BothSides<LandblockObjects>& built, const MayDiffer& may_differ)
        : world_b_(world_b), built_(built), a_(*built.a.structure), b_(*built.b.structure), may_differ_(may_differ) {}

    std::vector<CollisionChange> run() {
        if (a_.is_empty() != b_.is_empty()) {
            return {{ChangeSubject::landblock,
                     {arrival_or_departure(a_.is_empty())},
                     landmark_of(a_.is_empty() ? b_ : a_)}};
        }
        if (a_.terrain || b_.terrain) {
            for (std::uint16_t cell = 1; cell <= CellId::landcells_per_block; ++cell) compare_landcell({a_.id, cell});
        }
        for (const Room& room : a_.rooms) compare_rooms({&room, b_.room(room.id)});
        for (const Room& room : b_.rooms) {
            if (a_.room(room.id) == nullptr) compare_rooms({nullptr, &room});
        }
        for (const BothSides<const Object*>& pair : pair_objects(built_.a.objects, built_.b.objects)) {
            compare_objects(pair);
        }
        return std::move(changes_);
    }

private:
    void add(CollisionChange change) {
        if (!change.effects.empty()) changes_.push_back(std::move(change));
    }

    void compare_objects(const BothSides<const Object*>& pair) {
        CollisionChange change{ChangeSubject::object, effects_on(pair),
                               (pair.b != nullptr ? pair.b : pair.a)->position(), pair};
        if (pair.b == nullptr) {
            if (!refusals_) refusals_.emplace(world_b_, built_.b);
            change.why_not_created = refusals_->of(*pair.a);
        } else if (pair.a != nullptr) {
            change.building_portals = {portals_of(a_, *pair.a), portals_of(b_, *pair.b)};
        }
        add(std::move(change));
    }

    void compare_landcell(CellId cell) {
        const Position place = middle_of(b_.terrain ? *b_.terrain : *a_.terrain, cell);
        if (!a_.terrain || !b_.terrain)
            return add({ChangeSubject::terrain, {arrival_or_departure(!a_.terrain)}, place});
        const std::size_t index = cell.low_word() - 1U;
        const bool level = std::ranges::equal(corner_heights(*a_.terrain, cell), corner_heights(*b_.terrain, cell), {},
                                              comparable_bits, comparable_bits);
        add({ChangeSubject::terrain,
             effects_where({{Effect::moves, !level},
                            {Effect::water, !same_water(*a_.terrain, *b_.terrain, cell)},
                            {Effect::restriction, a_.landcells[index].restriction != b_.landcells[index].restriction}}),
             place});
    }

    void compare_rooms(const BothSides<const Room*>& pair) {
        std::vector<Effect> found = effects_on(pair);
        if (found.empty()) return;
        add({ChangeSubject::room, std::move(found), middle_of_floor(pair.b != nullptr ? *pair.b : *pair.a), {}, pair});
    }

    std::vector<Effect> effects_on(const BothSides<const Room*>& pair) {
        if (pair.a == nullptr || pair.b == nullptr) return {arrival_or_departure(pair.a == nullptr)};
        const Room &a = *pair.a, &b = *pair.b;
        return effects_where({{Effect::moves, !same(a.frame.frame(), b.frame.frame())},
                              {Effect::shape, !same_room_shape(*a.shape, *b.shape)},
                              {Effect::portals, !same_portals(a, b)},
                              {Effect::restriction, a.restriction != b.restriction}});
    }

    std::vector<Effect> effects_on(const BothSides<const Object*>& pair) {
        if (pair.a == nullptr || pair.b == nullptr) return {arrival_or_departure(pair.a == nullptr)};
        const Object &a = *pair.a, &b = *pair.b;
        const bool same_size = same(a.scale, b.scale) || a.source == ShapeSource::none;
        const std::vector<BuildingPortal>* portals = portals_of(a_, a);
        return effects_where({{Effect::moves, !same(a.frame.frame(), b.frame.frame())},
                              {Effect::shape, !same_size || a.is_solid() != b.is_solid() || !same_model_shapes(a, b)},
                              {Effect::model, a.model_id != b.model_id},
                              {Effect::cells, a.home != b.home || a.cells != b.cells},
                              {Effect::portals, portals != nullptr && !same_portals(*portals, *portals_of(b_, b))}});
    }

    bool same_room_shape(const RoomShape& a, const RoomShape& b) {
        if (a.environment == b.environment && a.cell_struct == b.cell_struct && !may_differ_(a.environment))
            return true;
        const auto [known, is_new] = same_rooms_.try_emplace({&a, &b});
        if (is_new) known->second = same(a, b);
        return known->second;
    }

    bool same_model_shapes(const Object& a, const Object& b) {
        if (a.pose != nullptr && b.pose != nullptr && !same_server_shapes(a, b)) return false;
        if (a.model->id == b.model->id && !may_differ_(a.model->id)) return true;
        const auto [known, is_new] = same_models_.try_emplace({a.model->id, b.model->id, a.kind});
        if (is_new) known->second = same_shapes(*a.model, *b.model, a.kind);
        return known->second;
    }

    const World& world_b_;
    const BothSides<LandblockObjects>& built_;
    const LandblockStructure& a_;
    const LandblockStructure& b_;
    const MayDiffer& may_differ_;
    std::map<std::pair<const RoomShape*, const RoomShape*>, bool> same_rooms_;
    std::map<std::tuple<RecordId, RecordId, ObjectKind>, bool> same_models_;
    std::optional<Refusals> refusals_;  ///< Of B, once an object has vanished.
    std::vector<CollisionChange> changes_;
};

}  // namespace

std::string_view name_of(ChangeSubject subject) {
    constexpr std::array<std::string_view, subjects.size()> names{"landblock", "terrain", "room", "object"};
    return names[static_cast<std::size_t>(subject)];
}

std::string_view name_of(Effect effect) {
    constexpr std::array<std::string_view, effects.size()> names{"appears", "vanishes", "moves", "shape",      "model",
                                                                 "cells",   "portals",  "water", "restriction"};
    return names[static_cast<std::size_t>(effect)];
}

std::array<float, 4> corner_heights(const Terrain& terrain, CellId landcell) {
    std::array<float, 4> heights{};
    std::ranges::transform(corner_offsets, heights.begin(), [&](const std::array<int, 2>& offset) {
        return terrain.vertex(landcell.column() + offset[0], landcell.row() + offset[1]).z;
    });
    return heights;
}

std::vector<CollisionChange> compare_landblocks(BothSides<const World&> worlds,
                                                const BothSides<LandblockObjects>& built, const MayDiffer& may_differ) {
    std::vector<CollisionChange> changes = Comparison(worlds.b, built, may_differ).run();
    PlacesToGo in_a(worlds.a), in_b(worlds.b);
    for (CollisionChange& change : changes) {
        change.to_go = (change.effects.front() == Effect::vanishes ? in_a : in_b)(change.place);
    }
    return changes;
}

}  // namespace datscope
