#include "libphysics/audit/engine/cases/targets.hpp"

#include <algorithm>

#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// A corner, a point of an edge, or one within. Rims and corners are where the rules are.
DVec3 point_of(Dice& dice, const FaceSet& set, const Face& face) {
    const std::span<const Vec3> corners = set.corners_of(face);
    if (corners.empty()) return DVec3(0);
    const std::size_t first = dice.below(corners.size());
    DVec3 point = wide(corners[first]);
    if (dice.chance(25)) return point;
    point += (wide(corners[(first + 1) % corners.size()]) - point) * dice.between(0, 1);
    if (dice.chance(60)) return point;
    const DVec3 other = wide(dice.pick(corners));
    return point + (other - point) * dice.between(0, 1);
}

Position on_object(Dice& dice, const Object& object) {
    const std::vector<Shape> shapes = shapes_of(object);
    if (shapes.empty()) return object.position();
    const Shape& shape = dice.pick(shapes);
    DVec3 point = wide(shape.frame.origin);
    if (shape.mesh != nullptr && !shape.mesh->faces.empty()) {
        const Face& face = dice.pick(shape.mesh->faces);
        point = Transform(shape.frame).out(point_of(dice, *shape.mesh, face) * double{shape.scale});
    } else {
        const DVec3 outward = way_of_heading(dice.between(0, 360));
        point += outward * (shape.radius * dice.between(0, 1));
        point.z += dice.between(0, 1) * (shape.type == ShapeSource::sphere ? shape.radius : shape.height);
    }
    return {object.home, {narrow(point)}};
}

}  // namespace

Targets::Targets(const World& world, LandblockId block, const Selection& selection) : block_(world.objects(block)) {
    const LandblockStructure& structure = *block_->structure;
    // A dungeon's landblock may have terrain, which no player ever sees.
    const bool is_dungeon = !structure.rooms.empty() && std::ranges::none_of(structure.rooms, &Room::seen_outside) &&
                            structure.buildings.empty();
    for (int index = 0; structure.terrain && !is_dungeon && index < CellId::landcells_per_block; ++index) {
        const CellId cell = CellId::landcell(block, index / 8, index % 8);
        if (selection.models.empty() && selection.includes(cell)) landcells_.push_back(cell);
    }
    for (const Room& room : structure.rooms) {
        if (selection.models.empty() && selection.includes(room.id) && !room.leftover && !room.portals.empty())
            rooms_.push_back(&room);
    }
    for (const Object& object : block_->objects) {
        if (!object.is_solid() || object.leftover || !selection.includes(object)) continue;
        objects_.at(object.kind == ObjectKind::building ? 0
                    : object.source == ShapeSource::bsp ? 1
                                                        : 2)
            .push_back(&object);
    }
    const std::array has{!landcells_.empty(),  !rooms_.empty(),      !rooms_.empty(),
                         !objects_[0].empty(), !objects_[1].empty(), !objects_[2].empty()};
    for (std::size_t kind = 0; kind < has.size(); ++kind) {
        if (has.at(kind)) kinds_.push_back(static_cast<Kind>(kind));
    }
}

/// Mostly on its border, where the slope, the water and the cell change.
Position Targets::on_terrain(Dice& dice, CellId cell) const {
    const auto across = [&] {
        return dice.chance(35) ? (dice.chance(50) ? -11.99 : 11.99) : dice.between(-11.99, 11.99);
    };
    DVec3 point = landcell_middle(cell);
    point.x += across();
    point.y += across();
    const std::optional<Terrain::Ground> ground = block_->structure->terrain->ground_at(cell, point.x, point.y);
    point.z = ground ? ground->height : 0;
    return {cell, {narrow(point)}};
}

Position Targets::pick(Dice& dice) const {
    const Kind kind = dice.pick(kinds_);
    if (kind == Kind::landcell) return on_terrain(dice, dice.pick(landcells_));
    if (kind != Kind::room && kind != Kind::doorway)
        return on_object(
            dice, *dice.pick(objects_.at(static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::building))));
    const Room& room = *dice.pick(rooms_);
    const bool at_portal = kind == Kind::doorway || room.shape->physics.faces.empty();
    const Face& face = at_portal ? *dice.pick(room.portals).face : dice.pick(room.shape->physics.faces);
    const FaceSet& faces = at_portal ? room.shape->drawn : room.shape->physics;
    return {room.id, {narrow(room.frame.out(point_of(dice, faces, face)))}};
}

const Model* Targets::pick_model(Dice& dice) const {
    const std::vector<const Object*>& objects = objects_.at(1 + dice.below(2));
    return objects.empty() ? nullptr : dice.pick(objects)->model;
}

}  // namespace datscope
