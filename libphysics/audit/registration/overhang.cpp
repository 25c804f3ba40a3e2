#include "libphysics/audit/registration/overhang.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/geometry/shape_clipping.hpp"
#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/object_making.hpp"
#include "libphysics/world/registrar.hpp"

namespace datscope {
namespace {

/// How many landcells to either side of a shape's centre are looked at.
constexpr double max_reach_in_cells = 16;

/// A landcell's square, in the coordinates of some landblock.
struct Square {
    DVec3 min;
    DVec3 max;

    Square(CellId landcell, LandblockId block)
        : min(block_offset(block, landcell.landblock()) + landcell_size * DVec3(landcell.column(), landcell.row(), 0)),
          max(min + DVec3(landcell_size, landcell_size, 0)) {}

    double distance_to(DVec3 point) const {
        point.z = 0;
        return glm::distance(point, glm::clamp(point, min, max));
    }

    std::array<Plane, 4> sides() const {
        return {plane_through(min, {1, 0, 0}), plane_through(min, {0, 1, 0}), plane_through(max, {-1, 0, 0}),
                plane_through(max, {0, -1, 0})};
    }
};

/// So that a shape which only rests against a region is not in it.
void shrink(std::span<Plane> region) {
    for (Plane& plane : region) plane.d -= static_cast<float>(length_tolerance);
}

/// The space beyond a portal, straight out from its outline, in the room's landblock.
void doorway_region(const Room& room, const RoomPortal& portal, std::vector<Plane>& region) {
    const std::span<const Vec3> corners = room.shape->drawn.corners_of(*portal.face);
    const DVec3 normal = wide(portal.face->plane.normal);
    region = {plane_through(wide(corners.front()), portal.room_on_positive_side() ? -normal : normal)};
    DVec3 from = wide(corners.back());
    for (const Vec3& corner : corners) {
        const DVec3 inward = glm::cross(normal, wide(corner) - from);
        if (glm::length(inward) > epsilon) region.push_back(plane_through(from, glm::normalize(inward)));
        from = wide(corner);
    }
    for (Plane& plane : region) plane = plane_out_of(room.frame, plane);
}

class OverhangSearch {
public:
    OverhangSearch(CellLocator& cells, const Object& object)
        : cells_(cells),
          object_(object),
          block_(object.landblock()),
          listed_outdoors_(std::ranges::any_of(object.cells, &CellId::is_landcell)) {}

    void look_at(const Shape& shape) {
        const Sphere bounds = bounds_of(shape);
        // Furniture that is listed outdoors by accident is still indoors, whichever landcells lie under it.
        if (!object_.home.is_indoor()) look_at_landcells(shape, bounds);
        if (object_.kind == ObjectKind::building) return;  // A shell is meant to touch its rooms.
        for (const CellId id : object_.cells) {
            const CellRef cell = cells_.find(id);
            if (cell.room != nullptr) {
                for (const RoomPortal& portal : cell.room->portals) look_behind(shape, bounds, *cell.room, portal);
            } else if (const PlacedBuilding* building = cell.building()) {
                for (const BuildingPortal& portal : building->portals) look_in_room(shape, bounds, portal.other_cell);
            }
        }
    }

    std::optional<Overhang> result() {
        if (found_.cells.empty()) return std::nullopt;
        return Overhang{ascending_once(found_.cells), found_.depth};
    }

private:
    bool is_listed(CellId cell) const { return std::ranges::binary_search(object_.cells, cell); }

    void record(CellId cell, double depth) {
        found_.cells.push_back(cell);
        found_.depth = std::max(found_.depth, depth);
    }

    void look_at_landcells(const Shape& shape, const Sphere& bounds) {
        const DVec3 center = wide(bounds.center);
        const double radius = shape.type == ShapeSource::bsp ? bounds.radius : shape.radius;
        if (!(glm::length(center) < LandblockId::per_side * landblock_size && radius > 0)) return;
        const double reach = std::min(radius, max_reach_in_cells * landcell_size);
        const auto line = [](double along) { return static_cast<int>(std::floor(along / landcell_size)); };
        for (int x = line(center.x - reach); x <= line(center.x + reach); ++x) {
            for (int y = line(center.y - reach); y <= line(center.y + reach); ++y) {
                const CellId cell = landcell_at_grid(8 * block_.x() + x, 8 * block_.y() + y);
                if (!cell || is_listed(cell)) continue;
                const Square square(cell, block_);
                const double inside = radius - square.distance_to(center);
                if (inside <= length_tolerance || !cells_.find(cell).is_present()) continue;
                if (shape.type == ShapeSource::bsp) {
                    look_in_square(shape, cell, square);
                } else {
                    record(cell, inside);
                }
            }
        }
    }

    void look_in_square(const Shape& shape, CellId cell, const Square& square) {
        std::array<Plane, 4> sides = square.sides();
        shrink(sides);
        for (const DVec3& point : points_inside(shape, sides)) {
            double depth = Square(object_.home, block_).distance_to(point);
            for (const CellId listed : object_.cells) {
                if (listed.is_landcell()) depth = std::min(depth, Square(listed, block_).distance_to(point));
            }
            record(cell, depth);
        }
    }

    void look_behind(const Shape& shape, const Sphere& bounds, const Room& room, const RoomPortal& portal) {
        if (!portal.is_exit()) {
            look_in_room(shape, bounds, portal.other_cell);
            return;
        }
        if (listed_outdoors_ || object_.leftover || !portal.face->has_plane) return;
        if (std::abs(portal.beyond(room.frame.in(wide(bounds.center)))) > bounds.radius) return;
        doorway_region(room, portal, region_);
        shrink(region_);
        for (const DVec3& point : points_inside(shape, region_)) {
            const std::optional<OutdoorPoint> outside = normalise_outdoors(block_, narrow(point));
            if (outside && cells_.find(outside->cell).is_present())
                record(outside->cell, portal.beyond(room.frame.in(point)));
        }
    }

    void look_in_room(const Shape& shape, const Sphere& bounds, CellId id) {
        const Room* room = is_listed(id) ? nullptr : cells_.find(id).room;
        if (room == nullptr || room->shape->volume.empty() || room->leftover != object_.leftover) return;
        const DVec3 offset = block_offset(block_, id.landblock());
        if (!room->shape->touches(room->frame.in(wide(bounds.center) - offset), bounds.radius)) return;

        region_.clear();
        for (const Plane& plane : room->shape->volume) region_.push_back(plane_out_of(room->frame, plane, offset));
        shrink(region_);
        for (const DVec3& point : points_inside(shape, region_)) record(id, depth_in(*room, point - offset));
    }

    /// From the nearest of the room's portals that leads to where the object is listed.
    double depth_in(const Room& room, const DVec3& point) const {
        std::optional<double> nearest;
        for (const RoomPortal& portal : room.portals) {
            if (!(portal.is_exit() ? listed_outdoors_ : is_listed(portal.other_cell))) continue;
            const double depth = -portal.beyond(room.frame.in(point));
            nearest = std::min(nearest.value_or(depth), depth);
        }
        return nearest.value_or(length_tolerance);
    }

    CellLocator& cells_;
    const Object& object_;
    LandblockId block_;
    bool listed_outdoors_;
    std::vector<Plane> region_;
    Overhang found_;
};

/// So no room is within its reach.
bool is_in_the_open(CellLocator& cells, const Object& object) {
    return std::ranges::all_of(
        object.cells, [&](CellId cell) { return cell.is_landcell() && cells.find(cell).building() == nullptr; });
}

/// The box search puts unscaled BSPs in every landcell that they reach.
bool is_covered_by_its_boxes(CellLocator& cells, const Object& object) {
    return object.source == ShapeSource::bsp && registration_volume(object) == RegistrationVolume::part_boxes &&
           std::ranges::all_of(object.parts, [](const Part& part) { return part.scale.z == 1 && !part.billboard; }) &&
           is_in_the_open(cells, object);
}

/// Whether each landcell under the box around its shapes lists it.
bool is_covered_by_its_outline(CellLocator& cells, const Object& object, const ModelOutline& outline) {
    if (!object.home.is_landcell() || !is_plain(object.frame) || !(object.scale > 0)) return false;
    const auto grown = [&](const Vec3& anchor, const Vec3& scaled) {
        return narrow(wide(anchor) + wide(scaled) * double{object.scale});
    };
    const Box box = carry_box(
        {grown(outline.anchors.min, outline.scaled.min), grown(outline.anchors.max, outline.scaled.max)}, object.frame);
    if (!(box.min.x > 0 && box.min.y > 0 && box.max.x < landblock_size && box.max.y < landblock_size)) return false;
    const auto line = [](double along) { return static_cast<int>(along / landcell_size); };
    for (int column = line(box.min.x); column <= line(box.max.x); ++column) {
        for (int row = line(box.min.y); row <= line(box.max.y); ++row) {
            if (!std::ranges::binary_search(object.cells, CellId::landcell(object.landblock(), column, row)))
                return false;
        }
    }
    return is_in_the_open(cells, object);
}

}  // namespace

std::optional<Overhang> find_overhang(CellLocator& cells, const Object& object) {
    if (!object.is_solid() || is_covered_by_its_boxes(cells, object)) return std::nullopt;
    OverhangSearch search(cells, object);
    for (const Shape& shape : shapes_of(object)) search.look_at(shape);
    return search.result();
}

std::optional<Overhang> find_overhang(CellLocator& cells, Object& object, const ModelOutline* outline) {
    if (!object.is_solid() || (outline != nullptr && is_covered_by_its_outline(cells, object, *outline)))
        return std::nullopt;
    if (object.source == ShapeSource::bsp) pose_parts(object);
    return find_overhang(cells, object);
}

}  // namespace datscope
