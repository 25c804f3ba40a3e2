// Stage 2 of a landblock: its objects, each with its cells.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "libdat/records/geometry.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/world/record_faults.hpp"
#include "libphysics/world/registrar.hpp"
#include "libphysics/world/scenery.hpp"
#include "libphysics/world/spawning.hpp"
#include "libphysics/world/stages.hpp"

namespace datscope {
namespace {

// What one landblock may cost. Retail's largest dungeons have a few thousand objects.
constexpr std::size_t max_pieces = 500'000;  ///< Objects, parts, primitives and registered cells together.
constexpr std::size_t max_portal_tests = 20'000'000;

class ObjectBuilder {
public:
    ObjectBuilder(const World& world, LandblockId id)
        : world_(world), cells_(world), registrar_(cells_), built_{world.structure(id)}, block_(*built_.structure) {}

    LandblockObjects build() {
        std::size_t listed = block_.buildings.size() + block_.statics.size();
        for (const Room& room : block_.rooms) listed += room.statics.size();
        constexpr std::size_t usual_scenery = 96;
        built_.objects.reserve(std::min(listed, max_pieces) + usual_scenery);

        for (const PlacedBuilding& building : block_.buildings) built_.objects.push_back(building.object);
        built_.dropped = block_.dropped_buildings;
        add_listed(ObjectKind::static_object, block_.statics, nullptr);
        for_each_scenery_candidate(world_, block_,
                                   [this](SceneryCandidate& candidate) { return add_scenery(candidate); });
        for (const Room& room : block_.rooms) add_listed(ObjectKind::interior, room.statics, &room);
        if (world_.population() != nullptr) add_server_objects();

        if (!affordable()) {
            report(Cause::over_limit, Severity::error,
                   fmt::format("its objects are too many or too large to register; only the first {} are used",
                               built_.objects.size()));
        }
        return std::move(built_);
    }

private:
    bool affordable() const { return pieces_ <= max_pieces && portal_tests_ <= max_portal_tests; }

    void report(Cause cause, Severity severity, std::string message) {
        world_.problems().report({cause, std::move(message), DatKind::cell, block_.id.terrain_record(), severity});
    }

    void add_listed(ObjectKind kind, std::span<const PlacedModel> list, const Room* room) {
        for (std::size_t i = 0; i < list.size() && affordable(); ++i) {
            ++pieces_;
            if (auto object = place_listed(world_, block_, kind, i, list[i], room)) {
                add(std::move(*object));
            } else {
                built_.dropped.push_back(object.error());
            }
        }
    }

    bool add_scenery(SceneryCandidate& candidate) {
        if (!candidate.rejected_by) {
            add(std::move(*candidate.object));
        } else if (candidate.object) {
            pieces_ += candidate.object->parts.size();
        } else if (candidate.rejected_by == SceneryTest::model) {
            const RecordId model = candidate.description->model;
            built_.dropped.push_back({ObjectKind::scenery, model, candidate.index, candidate.position.cell,
                                      candidate.position.frame,
                                      usable_model(world_, model, DatKind::portal, candidate.scene).error()});
        }
        return affordable();
    }

    /// Only a note: custom content is often made for other DATs, and these are none the worse for it.
    void note_absence(RecordId record, const Weenie& weenie, std::string_view consequence) {
        world_.problems().report({Cause::absent_for_server,
                                  fmt::format("it is absent or unreadable, so {} (weenie {}) {}", excerpt(weenie.name),
                                              weenie.wcid, consequence),
                                  DatKind::portal, record, Severity::note});
    }

    void add_server_objects() {
        for (const Spawn& spawn : spawns_standing_in(cells_, block_.id)) {
            const InstanceRow& row = *spawn.row;
            if (!affordable()) return;
            if (spawn.unusable_model == DropReason::missing_model)
                note_absence(spawn.weenie->setup, *spawn.weenie, "has no objects");
            if (spawn.is_made()) {
                add(make_spawned_object(world_, spawn));
                if (built_.objects.back().pose->lacks_table)
                    note_absence(spawn.weenie->pose.motion_table, *spawn.weenie, "is not posed by it");
                set_door(world_, built_.objects.back(), world_.server().is_open(row.guid, *spawn.weenie));
            } else {
                built_.dropped.push_back({ObjectKind::server, spawn.weenie->setup, row.guid,
                                          row.cell.is_indoor() ? row.cell : CellId(), row.frame,
                                          spawn.unusable_model.value_or(DropReason::no_cell)});
            }
        }
    }

    void add(Object&& object) {
        object.cells = registrar_.cells_of(object);
        const CellList& search = registrar_.latest_search();
        pieces_ += 1 + object.parts.size() + object.model->cylspheres().size() + object.model->spheres().size() +
                   search.size();
        portal_tests_ += search.portal_tests;

        if (search.overflowed) {
            report(Cause::over_limit, Severity::error,
                   fmt::format("an object of model {} reaches more than {} cells, and is not listed in them all",
                               to_string(object.model_id), CellList::max_size));
        }
        if (!std::ranges::all_of(object.cells,
                                 [&](CellId cell) { return are_adjacent(cell.landblock(), block_.id); })) {
            report(Cause::far_reach, Severity::note,
                   fmt::format("an object of model {} is listed beyond the eight neighbouring landblocks; movers there "
                               "do not meet it",
                               to_string(object.model_id)));
        }
        built_.objects.push_back(std::move(object));
    }

    const World& world_;
    CellLocator cells_;
    Registrar registrar_;
    LandblockObjects built_;
    const LandblockStructure& block_;
    std::size_t pieces_ = 0;
    std::size_t portal_tests_ = 0;
};

}  // namespace

LandblockObjects build_landblock_objects(const World& world, LandblockId id) {
    return ObjectBuilder(world, id).build();
}

tl::expected<const Model*, DropReason> usable_model(const World& world, RecordId model, DatKind referrer_dat,
                                                    RecordId referrer) {
    const RecordId record = model_record(model);
    if (!record) return tl::unexpected(DropReason::not_a_model);
    const Model* prepared = world.model(record);
    if (prepared == nullptr) {
        if (const auto absence = absence_of(world.dats(), referrer_dat, referrer, "the model", DatKind::portal, record))
            world.report_unswept(*absence);
        return tl::unexpected(DropReason::missing_model);
    }
    if (prepared->dropped) return tl::unexpected(*prepared->dropped);
    return prepared;
}

tl::expected<Object, DroppedObject> place_listed(const World& world, const LandblockStructure& block, ObjectKind kind,
                                                 std::size_t index, const PlacedModel& placed, const Room* room) {
    CellId home = room != nullptr ? room->id : CellId();
    const auto drop = [&](DropReason reason) {
        return tl::unexpected(
            DroppedObject{kind, placed.model, static_cast<std::uint32_t>(index), home, placed.frame, reason});
    };
    if (!is_finite(placed.frame)) return drop(DropReason::not_finite);
    if (room == nullptr) {
        const std::optional<OutdoorPoint> under = normalise_outdoors(block.id, placed.frame.origin);
        if (!under || under->cell.landblock() != block.id) return drop(DropReason::outside_landblock);
        home = under->cell;
        if (!block.terrain) return drop(DropReason::missing_terrain);
    }
    const auto model =
        usable_model(world, placed.model, DatKind::cell, room != nullptr ? home.record() : block.id.info_record());
    if (!model) return drop(model.error());

    Object object = make_object(**model, placed.model, kind, {home, placed.frame});
    object.index = static_cast<std::uint32_t>(index);
    object.leftover = room != nullptr && room->leftover;
    return object;
}

}  // namespace datscope
