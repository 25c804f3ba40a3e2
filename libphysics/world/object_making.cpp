#include "libphysics/world/object_making.hpp"

#include "libdat/records/geometry.hpp"
#include "libphysics/world/record_faults.hpp"

namespace datscope {

tl::expected<const ModelOutline*, DropReason> usable_model(const World& world, RecordId model, DatKind referrer_dat,
                                                           RecordId referrer) {
    const RecordId record = model_record(model);
    if (!record) return tl::unexpected(DropReason::not_a_model);
    const ModelOutline* prepared = outline_in(world, record);
    if (prepared == nullptr) {
        if (const auto absence = absence_of(world.dats(), referrer_dat, referrer, "the model", DatKind::portal, record))
            world.report_unswept(*absence);
        return tl::unexpected(DropReason::missing_model);
    }
    if (prepared->dropped) return tl::unexpected(*prepared->dropped);
    return prepared;
}

tl::expected<const ModelOutline*, DroppedObject> place_listed(Object& object, const World& world,
                                                              const LandblockStructure& block, ObjectKind kind,
                                                              std::size_t index, const PlacedModel& placed,
                                                              const Room* room) {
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

    begin_object(object, **model, placed.model, kind, {home, placed.frame});
    object.index = static_cast<std::uint32_t>(index);
    object.leftover = room != nullptr && room->leftover;
    return *model;
}

}  // namespace datscope
