// Moving the server's objects from a World into one query.
#include <algorithm>
#include <map>
#include <set>

#include "datscope/physics/population.hpp"
#include "datscope/physics/query.hpp"
#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {
namespace {

/// Metres between the visited places that are looked at.
constexpr double adoption_spacing = 0.5;

/// Metres from the mover's origin to all that it could be tested against there.
double adoption_reach(const Mover& mover) {
    constexpr double sliding_placement = 4;
    double body = 0;
    for (const Sphere& sphere : {mover.foot, mover.head.value_or(Sphere())})
        body = std::max(body, glm::length(wide(sphere.center)) + sphere.radius);
    return body + std::max(mover.step_up_height, mover.step_down_height) + sliding_placement + adoption_spacing;
}

bool comes_within(const Object& object, const Position& place, double reach) {
    const DVec3 point = wide(place.frame.origin) + block_offset(object.landblock(), place.cell.landblock());
    return std::ranges::any_of(shapes_of(object), [&](const Shape& shape) {
        const Sphere bounds = bounds_of(shape);
        return glm::distance(wide(bounds.center), point) <= bounds.radius + reach;
    });
}

/// A door that has swung open is kept even if the mover ignores it, to take the place of the closed one.
bool can_matter(const Mover& mover, const Object& object) {
    return inclusion(mover, target_of(object)).verdict != Verdict::ignored ||
           (object.is_open() == true && !object.weenie->starts_open());
}

}  // namespace

void adopt_server_objects(const World& world, const Mover& mover, std::span<const Position> visited,
                          PlaceQuery& query) {
    if (world.population() == nullptr) return;
    std::set<std::uint32_t> settled;
    for (const ObjectQuery& object : query.objects) settled.insert(object.guid);
    for (const ObjectKey& key : query.without) {
        if (key.kind == ObjectKind::server) settled.insert(key.index);
    }
    std::erase_if(query.without, [](const ObjectKey& key) { return key.kind == ObjectKind::server; });

    std::map<LandblockId, std::vector<Position>> places;
    for (const Position& place : visited) {
        std::vector<Position>& kept = places[place.cell.landblock()];
        if (kept.empty() || glm::length(displacement(kept.back(), place)) >= adoption_spacing) kept.push_back(place);
    }
    const double reach = adoption_reach(mover);
    std::map<std::uint32_t, ObjectQuery> met;
    for (const auto& [block, kept] : places) {
        for (const LandblockId id : with_neighbours({block})) {
            const std::shared_ptr<const LandblockObjects> built = world.objects(id);
            for (const Object& object : built->objects) {
                if (object.weenie == nullptr || settled.contains(object.guid()) || !can_matter(mover, object) ||
                    std::ranges::none_of(kept, [&](const Position& at) { return comes_within(object, at, reach); })) {
                    continue;
                }
                met[object.guid()] = {object.guid(), object.model_id,       object.position(),   object.scale,
                                      object.state,  object.weenie->traits, object.pose->request};
                if (object.pose->request != object.weenie->pose)
                    met[object.guid()].spawn_command = object.weenie->pose.command;
            }
        }
    }
    // The Population's came before those that were added.
    auto at = query.objects.begin();
    for (const auto& [guid, object] : met) at = query.objects.insert(at, object) + 1;
}

}  // namespace datscope
