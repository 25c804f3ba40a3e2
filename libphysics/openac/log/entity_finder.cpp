#include "libphysics/openac/log/entity_finder.hpp"

#include <algorithm>
#include <tuple>

#include "libphysics/geometry/center_frame.hpp"

namespace datscope {
namespace {

/// The coarsest position in a log has one decimal.
constexpr double place_tolerance = 0.1;
constexpr std::size_t max_tables_held = 96;
/// The server's own ids for what it spawns. As scenery they would be in the sea at the map's western edge.
constexpr std::uint32_t dynamic_guid_high_word = 0x8000;

struct Candidate {
    LoggedEntity entity;
    bool in_place = false;
    bool named_by_id = false;
    bool model_fits = false;
    double distance = 0;

    /// Lower is better.
    auto rank() const { return std::tuple(!(in_place && model_fits), !named_by_id, !model_fits, distance); }
};

/// Its origin, and that of every shape that a client might give it.
std::vector<Vec3> places_of(const Object& object) {
    std::vector places{object.frame.origin()};
    for (const ShapeSource source : shape_sources) {
        for (const Shape& shape : shapes_of(object, source)) places.push_back(shape.frame.origin);
    }
    return places;
}

/// Buildings are numbered with the statics.
GroupedPoint place_key(ObjectKind kind, const Vec3& place) {
    const DVec3 flat(place.x, place.y, 0);
    return {static_cast<std::uint64_t>(kind == ObjectKind::building ? ObjectKind::static_object : kind),
            flat - whole_landblocks(flat)};
}

Candidate weigh(LoggedEntity entity, const Object* object, const Position& position, const EntityClues& clues) {
    Candidate candidate{entity};
    candidate.model_fits = !clues.gfxobj || object == nullptr || clues.gfxobj == object->model_id ||
                           std::ranges::any_of(object->model->parts, [&](const ModelPart& part) {
                               return part.named == clues.gfxobj || part.mesh->id == clues.gfxobj;
                           });
    if (!clues.position) return candidate;

    candidate.distance = HUGE_VAL;
    for (const Vec3& place : object != nullptr ? places_of(*object) : std::vector{position.frame.origin}) {
        DVec3 apart = wide(*clues.position) - wide(place);
        apart -= whole_landblocks(apart);
        // Height does not count here: several departures change it.
        candidate.in_place = candidate.in_place || glm::length(DVec3(apart.x, apart.y, 0)) <= place_tolerance;
        candidate.distance = std::min(candidate.distance, glm::length(apart));
    }
    // Every numbering that names an object in the right place is as good as another, so the first stands.
    if (candidate.distance <= place_tolerance) candidate.distance = 0;
    return candidate;
}

}  // namespace

const EntityTable& EntityFinder::table(LandblockId landblock, EntityNumbering numbering) {
    if (tables_.size() >= max_tables_held && !tables_.contains({landblock, numbering})) tables_.clear();
    return tables_.try_emplace({landblock, numbering}, world_, landblock, numbering).first->second;
}

const EntityFinder::Places& EntityFinder::places(LandblockId landblock) {
    if (const auto held = places_.find(landblock); held != places_.end()) return held->second;
    if (places_.size() >= max_tables_held) places_.clear();
    const std::shared_ptr<const LandblockObjects> block = world_.objects(landblock);
    std::vector<GroupedPoint> points;
    std::vector<std::size_t> objects;
    for (std::size_t index = 0; index < block->objects.size(); ++index) {
        for (const Vec3& place : places_of(block->objects[index])) {
            points.push_back(place_key(block->objects[index].kind, place));
            objects.push_back(index);
        }
    }
    return places_.emplace(landblock, Places{PointIndex(points), std::move(objects)}).first->second;
}

std::optional<LoggedEntity> EntityFinder::find(std::uint32_t id, const EntityClues& clues) {
    std::optional<Candidate> best;
    const auto offer = [&](const Candidate& candidate) {
        if (!best || candidate.rank() < best->rank()) best = candidate;
    };
    const auto is_settled = [&] { return best && best->in_place && best->model_fits; };

    std::vector<LandblockId> landblocks;
    for (const EntityNumbering numbering : entity_numberings) {
        for (const LandblockId landblock : entity_landblocks(id, numbering)) {
            if (is_settled() && best->distance == 0) return best->entity;
            const EntityTable& entities = table(landblock, numbering);
            const LandblockObjects& block = *entities.objects();
            if (!block.structure->is_empty() && std::ranges::count(landblocks, landblock) == 0) {
                landblocks.push_back(landblock);
            }
            const Entity* named = entities.find(id);
            if (named == nullptr) continue;
            LoggedEntity entity{landblock};
            if (named->object != nullptr)
                entity.object = static_cast<std::size_t>(named->object - block.objects.data());
            Candidate candidate = weigh(entity, named->object, named->position, clues);
            candidate.named_by_id = true;
            offer(candidate);
        }
    }
    if (!best && id >> 16 == dynamic_guid_high_word) return std::nullopt;

    for (const LandblockId landblock : landblocks) {
        if (is_settled() || !clues.position) break;
        const std::vector<Object>& objects = table(landblock, EntityNumbering::current).objects()->objects;
        const Places& all = places(landblock);
        // Refusing every point has the search visit them all.
        all.index.nearest(place_key(entity_kind(id), *clues.position), place_tolerance, [&](std::size_t point) {
            const std::size_t index = all.objects[point];
            const Candidate candidate = weigh({landblock, index}, &objects[index], objects[index].position(), clues);
            if (candidate.model_fits) offer(candidate);
            return false;
        });
    }
    if (best) return best->entity;
    return landblocks.empty() ? std::nullopt : std::optional(LoggedEntity{landblocks.front()});
}

}  // namespace datscope
