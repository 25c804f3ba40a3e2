#include "libphysics/world/placing.hpp"

#include "libphysics/world/record_faults.hpp"

namespace datscope {

tl::expected<const Model*, DropReason> usable_model(const World& world, RecordId model, DatKind referrer_dat,
                                                    RecordId referrer) {
    const RecordId record = model_record(model);
    if (!record) return tl::unexpected(DropReason::not_a_model);
    const Model* prepared = world.model(record);
    if (prepared == nullptr) {
        report_missing(world.dats(), world.problems(), referrer_dat, referrer, "the model", DatKind::portal, record);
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
