#include "libphysics/query/nearby_surfaces.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// Metres by which a surface may be over a place and still be its floor. People round what they paste.
constexpr double floor_slack = 0.01;

bool is_invisible(const Object& object, const Shape& shape) {
    const std::vector<ModelPart>& parts = object.model->parts;
    if (shape.type == ShapeSource::bsp) return parts[shape.index].never_drawn;
    return std::ranges::all_of(parts, &ModelPart::never_drawn);
}

/// After any with the same key.
template <class Key>
void insert_in_order(std::vector<Surface>& sorted, const Surface& surface, const Key& key) {
    sorted.insert(std::ranges::upper_bound(sorted, std::invoke(key, surface), {}, key), surface);
}

/// Gathers the NearbySurfaces of one place, one solid thing at a time.
class SurfaceSearch {
public:
    SurfaceSearch(const Position& place, double radius) : place_(place), radius_(radius) {}

    void add_terrain(const CellRef& landcell) {
        const Vec3& at = place_.frame.origin;
        const std::optional<Terrain::Ground> ground = landcell.ground_at(at);
        if (!ground) return;
        const Terrain::Triangle triangle = landcell.block->terrain->triangle(landcell.id, ground->triangle);
        const Obstacle obstacle{.channel = Channel::terrain, .cell = landcell.id, .triangle = triangle};
        add_crossing(surface_of(obstacle, {{at.x, at.y, ground->height}, wide(ground->plane.normal)}));
    }

    void add_room(const Room& room) {
        const Obstacle walls{.channel = Channel::walls, .cell = room.id, .shape = walls_of(room)};
        const DVec3 point = point_in(room.id.landblock());
        for (const SurfacePoint& crossing : vertical_crossings(*walls.shape, point)) {
            add_crossing(surface_of(walls, crossing));
        }
        if (const std::optional<SurfacePoint> nearest =
                nearest_point(*walls.shape, point, radius_, Polygons::walls_before_player)) {
            keep_nearer(found_.nearest_wall, surface_of(walls, *nearest));
        }
    }

    void add_object(const Object& object) {
        const bool is_building = object.kind == ObjectKind::building;
        const DVec3 point = point_in(object.landblock());
        Obstacle obstacle{.channel = is_building ? Channel::building : Channel::objects,
                          .cell = std::ranges::binary_search(object.cells, place_.cell) ? place_.cell : object.home};
        obstacle.name_object(object);
        std::optional<Surface> nearest;
        for (const Shape& shape : shapes_of(object)) {
            obstacle.shape = shape;
            // A shell is solid where its rooms are, and is not tested from inside them.
            if (!is_building || !place_.cell.is_indoor()) {
                for (const SurfacePoint& crossing : vertical_crossings(shape, point)) {
                    add_crossing(surface_of(obstacle, crossing, &object));
                }
            }
            const bool inside = !is_building && encloses(shape, point);
            if (const std::optional<SurfacePoint> at = nearest_point(shape, point, inside ? HUGE_VAL : radius_)) {
                Surface surface = surface_of(obstacle, *at, &object);
                if (inside && surface.distance > 0) surface.distance = -surface.distance;
                keep_nearer(nearest, surface);
            }
        }
        if (nearest) insert_in_order(found_.nearby, *nearest, &Surface::distance);
    }

    NearbySurfaces take() { return std::move(found_); }

private:
    static void keep_nearer(std::optional<Surface>& nearest, const Surface& other) {
        if (!nearest || other.distance < nearest->distance) nearest = other;
    }

    DVec3 point_in(LandblockId block) const {
        return wide(place_.frame.origin) + block_offset(block, place_.cell.landblock());
    }

    Surface surface_of(const Obstacle& obstacle, const SurfacePoint& at, const Object* object = nullptr) const {
        Surface surface{obstacle,
                        object,
                        narrow(at.point + block_offset(place_.cell.landblock(), obstacle.landblock())),
                        narrow(at.normal),
                        static_cast<float>(glm::distance(at.point, point_in(obstacle.landblock()))),
                        object != nullptr && is_invisible(*object, *obstacle.shape)};
        surface.obstacle.polygon = at.polygon;
        return surface;
    }

    void add_crossing(const Surface& surface) {
        const bool is_below = surface.point.z <= place_.frame.origin.z + floor_slack;
        std::vector<Surface>& side = is_below ? found_.below : found_.above;
        // A line through an edge meets the polygons on both sides of it.
        const bool repeated = std::ranges::any_of(side, [&](const Surface& other) {
            return other.object == surface.object && other.obstacle.cell == surface.obstacle.cell &&
                   std::abs(other.point.z - surface.point.z) < epsilon &&
                   (other.normal.z > 0) == (surface.normal.z > 0);
        });
        if (repeated) return;
        // Of two at one height, such as a floor and the bottom of a crate on it, the one that faces the place is first.
        insert_in_order(side, surface, [&](const Surface& any) {
            return std::pair(std::round(any.distance * 1000), is_below ? -any.normal.z : any.normal.z);
        });
    }

    Position place_;
    double radius_;
    NearbySurfaces found_;
};

/// The part of the world that a place belongs to. A dungeon shares coordinates with the terrain and the dungeons around
/// it, and nothing else.
class Neighbourhood {
public:
    Neighbourhood(CellLocator& cells, CellId cell)
        : block_(cell.landblock()), in_dungeon_(cell.is_indoor() && is_dungeon(cells.structure(block_))) {
        const Room* room = cells.find(cell).room;
        in_leftover_ = room != nullptr && room->leftover;
    }

    std::vector<LandblockId> landblocks() const {
        return in_dungeon_ ? std::vector{block_} : with_neighbours({block_});
    }

    bool has(const Room& room) const {
        return room.id.landblock() == block_ ? in_leftover_ || !room.leftover : room.seen_outside && !room.leftover;
    }

    bool has(const Object& object, const LandblockStructure& home) const {
        const Room* room = home.room(object.home);
        return room != nullptr ? has(*room) : !in_dungeon_;
    }

private:
    LandblockId block_;
    bool in_dungeon_;
    bool in_leftover_ = false;
};

}  // namespace

NearbySurfaces look_around(CellLocator& cells, const Position& place, double radius, std::uint32_t own_guid) {
    SurfaceSearch survey(place, radius);
    std::vector<std::shared_ptr<const LandblockObjects>> owners;
    if (!place.cell.is_indoor()) survey.add_terrain(cells.find(place.cell));

    const Neighbourhood neighbourhood(cells, place.cell);
    for (const LandblockId id : neighbourhood.landblocks()) {
        const LandblockObjects& block = *owners.emplace_back(cells.world().objects(id));
        for (const Room& room : block.structure->rooms) {
            if (place.cell.is_indoor() && neighbourhood.has(room)) survey.add_room(room);
        }
        for (const Object& object : block.objects) {
            if (object.weenie != nullptr && object.guid() == own_guid) continue;
            if (object.is_solid() && neighbourhood.has(object, *block.structure)) survey.add_object(object);
        }
    }
    NearbySurfaces found = survey.take();
    found.owners = std::move(owners);
    return found;
}

}  // namespace datscope
