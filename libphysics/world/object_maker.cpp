#include "libphysics/world/object_maker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"
#include "libphysics/world/extent.hpp"
#include "libphysics/world/scenery.hpp"
#include "libphysics/world/spawning.hpp"

namespace datscope {
namespace {

// What one landblock may cost. Retail's largest dungeons have a few thousand objects.
constexpr std::size_t max_pieces = 500'000;  ///< Objects, parts, primitives and registered cells together.
constexpr std::size_t max_portal_tests = 20'000'000;

std::size_t likely_count(const LandblockStructure& block) {
    constexpr std::size_t usual_scenery = 96;
    std::size_t listed = block.buildings.size() + block.statics.size();
    for (const Room& room : block.rooms) listed += room.statics.size();
    return std::min(listed, max_pieces) + usual_scenery;
}

}  // namespace

LandblockObjects ObjectMaker::make(LandblockId id, const Visitor& visit) {
    visit_ = &visit;
    built_ = {cells_.share(id)};
    built_.dropped = block().dropped_buildings;
    count_ = pieces_ = portal_tests_ = 0;
    if (detail_ == ObjectDetail::kept) built_.objects.reserve(likely_count(block()));

    for (const PlacedBuilding& building : block().buildings) {
        object_ = building.object;
        deliver(nullptr);
    }
    add_listed(ObjectKind::static_object, block().statics, nullptr);
    if (is_affordable()) {
        for_each_scenery_object(world(), block(), object_,
                                [this](SceneryCandidate& candidate) { return add_scenery(candidate); });
    }
    for (const Room& room : block().rooms) add_listed(ObjectKind::interior, room.statics, &room);
    if (world().population() != nullptr) add_server_objects();

    if (!is_affordable()) {
        report(Cause::over_limit, Severity::error,
               fmt::format("its objects are too many or too large to register; only the first {} are used", count_));
    }
    return std::move(built_);
}

bool ObjectMaker::is_affordable() const {
    return pieces_ <= max_pieces && portal_tests_ <= max_portal_tests;
}

void ObjectMaker::report(Cause cause, Severity severity, std::string message) {
    world().problems().report({cause, std::move(message), DatKind::cell, block().id.terrain_record(), severity});
}

void ObjectMaker::add_listed(ObjectKind kind, std::span<const PlacedModel> listed, const Room* room) {
    for (std::size_t i = 0; i < listed.size() && is_affordable(); ++i) {
        ++pieces_;
        if (const auto outline = place_listed(object_, world(), block(), kind, i, listed[i], room)) {
            list(*outline);
            deliver(*outline);
        } else {
            built_.dropped.push_back(outline.error());
        }
    }
}

bool ObjectMaker::add_scenery(const SceneryCandidate& candidate) {
    if (!candidate.rejected_by) {
        if (detail_ == ObjectDetail::kept || (detail_ == ObjectDetail::cells && object_.source != ShapeSource::none))
            object_.scale = scale_of(block().id, candidate);
        list(candidate.outline);
        deliver(candidate.outline);
    } else if (candidate.outline != nullptr) {
        pieces_ += candidate.outline->parts;
    } else {
        const RecordId model = candidate.description->model;
        built_.dropped.push_back({ObjectKind::scenery, model, candidate.index, candidate.position.cell,
                                  candidate.position.frame,
                                  usable_model(world(), model, DatKind::portal, candidate.scene).error()});
    }
    return is_affordable();
}

/// Only a note: custom content is often made for other DATs, and these are none the worse for it.
void ObjectMaker::note_absence(RecordId record, const Weenie& weenie, std::string_view consequence) {
    world().problems().report({Cause::absent_for_server,
                               fmt::format("it is absent or unreadable, so {} (weenie {}) {}", excerpt(weenie.name),
                                           weenie.wcid, consequence),
                               DatKind::portal, record, Severity::note});
}

void ObjectMaker::add_server_objects() {
    for (const Spawn& spawn : spawns_standing_in(cells_, block().id)) {
        const InstanceRow& row = *spawn.row;
        if (!is_affordable()) return;
        if (spawn.unusable_model == DropReason::missing_model)
            note_absence(spawn.weenie->setup, *spawn.weenie, "has no objects");
        if (spawn.is_made()) {
            object_ = make_spawned_object(world(), spawn);
            list(nullptr);
            if (object_.pose->lacks_table)
                note_absence(spawn.weenie->pose.motion_table, *spawn.weenie, "is not posed by it");
            set_door(world(), object_, world().server().is_open(row.guid, *spawn.weenie));
            deliver(nullptr);
        } else {
            built_.dropped.push_back({ObjectKind::server, spawn.weenie->setup, row.guid,
                                      row.cell.is_indoor() ? row.cell : CellId(), row.frame,
                                      spawn.unusable_model.value_or(DropReason::no_cell)});
        }
    }
}

void ObjectMaker::list(const ModelOutline* outline) {
    const Model& model = *object_.model;
    pieces_ += 1 + (outline != nullptr ? std::size_t{outline->parts} + outline->primitives
                                       : object_.parts.size() + model.cylspheres().size() + model.spheres().size());
    if (detail_ == ObjectDetail::place) return;
    registrar_.list(object_, outline);
    const CellList& search = registrar_.latest_search();
    pieces_ += search.size();
    portal_tests_ += search.portal_tests;

    if (search.overflowed) {
        report(Cause::over_limit, Severity::error,
               fmt::format("an object of model {} reaches more than {} cells, and is not listed in them all",
                           to_string(object_.model_id), CellList::max_size));
    }
    if (!std::ranges::all_of(object_.cells, [&](CellId cell) { return are_adjacent(cell.landblock(), block().id); })) {
        report(Cause::far_reach, Severity::note,
               fmt::format("an object of model {} is listed beyond the eight neighbouring landblocks; movers there do "
                           "not meet it",
                           to_string(object_.model_id)));
    }
}

void ObjectMaker::deliver(const ModelOutline* outline) {
    ++count_;
    if (*visit_) (*visit_)(object_, outline);
    if (detail_ != ObjectDetail::kept) return;
    pose_parts(object_);
    if (object_.kind != ObjectKind::building) object_.extent = extent_of(object_);
    built_.objects.push_back(std::move(object_));
}

}  // namespace datscope
