#include "libphysics/world/scenery.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "libphysics/world/object_making.hpp"
#include "libphysics/world/record_faults.hpp"

namespace datscope {
namespace {

/// The numbers of one terrain vertex. All its arithmetic wraps at 32 bits.
class VertexDice {
public:
    enum class Roll : std::uint32_t { frequency = 23399, x = 45773, y = 72719, heading = 63127, scale = 32593 };

    VertexDice(LandblockId block, int column, int row)
        : x_(static_cast<std::uint32_t>(8 * block.x() + column)), y_(static_cast<std::uint32_t>(8 * block.y() + row)) {}

    /// From 0 up to 1.
    double roll(std::uint32_t object, Roll what) const {
        const std::uint32_t salt = object + static_cast<std::uint32_t>(what);
        return (1813693831U * y_ - 1109124029U * x_ - salt * (1360117743U * x_ * y_ + 1888038839U)) / 4294967296.0;
    }

    std::uint32_t quarter_turns() const {
        return (1813693831U * y_ - x_ * (1870387557U * y_ + 1109124029U) - 402451965U) >> 30;
    }

private:
    std::uint32_t x_;
    std::uint32_t y_;
};

using Roll = VertexDice::Roll;

void displace(SceneryCandidate& candidate, const VertexDice& dice) {
    const SceneObject& wanted = *candidate.description;
    const auto along = [&](float base, float range, Roll roll) {
        return range > 0 ? static_cast<float>(base + dice.roll(candidate.index, roll) * range) : base;
    };
    const float x = along(wanted.frame.origin.x, wanted.displace_x, Roll::x);
    const float y = along(wanted.frame.origin.y, wanted.displace_y, Roll::y);
    const std::array<std::array<float, 2>, 4> turned{{{x, y}, {-y, x}, {-x, -y}, {y, -x}}};
    candidate.position.frame.origin.x += turned[dice.quarter_turns()][0];
    candidate.position.frame.origin.y += turned[dice.quarter_turns()][1];
}

Quat rotation_of(const SceneryCandidate& candidate, const VertexDice& dice, const Vec3& ground_normal) {
    const SceneObject& wanted = *candidate.description;
    // An aligned object faces uphill; it is not tilted to the slope.
    if (wanted.align) return turned_to_heading(wanted.frame.rotation, heading_of(-ground_normal.x, -ground_normal.y));
    if (!(wanted.max_rotation > 0)) return wanted.frame.rotation;
    return turned_to_heading(wanted.frame.rotation,
                             static_cast<float>(dice.roll(candidate.index, Roll::heading) * wanted.max_rotation));
}

bool fits_in_landblock(const DVec3& center, double radius) {
    return radius <= center.x && center.x < landblock_size - radius && radius <= center.y &&
           center.y < landblock_size - radius;
}

/// Nothing is scaled, and an object with spheres goes by its sorting sphere.
bool is_within_block(const Object& object, const ModelOutline& outline) {
    if (is_plain(object.frame) && fits_in_landblock(wide(object.frame.origin()), outline.sorting_reach)) return true;
    const auto fits = [&](const Vec3& center, float radius) {
        return fits_in_landblock(wide(narrow(object.frame.out(wide(center)))), radius);
    };
    if (object.source == ShapeSource::none) return fits({}, 0);
    if (object.source != ShapeSource::cylsphere) {
        return fits(object.model->sorting_sphere.center, object.model->sorting_sphere.radius);
    }
    return std::ranges::all_of(object.model->cylspheres(),
                               [&](const CylSphere& shape) { return fits(shape.base, shape.radius); });
}

/// Fills in a candidate that has passed `frequency` as far as it gets, and gives the test that it fails.
std::optional<SceneryTest> try_candidate(const World& world, const LandblockStructure& block, const VertexDice& dice,
                                         SceneryCandidate& candidate, Object& storage) {
    const SceneObject& wanted = *candidate.description;
    if (wanted.weenie) return SceneryTest::weenie;

    displace(candidate, dice);
    Vec3& origin = candidate.position.frame.origin;
    if (!fits_in_landblock(wide(origin), 0)) return SceneryTest::landblock;

    const Terrain& terrain = *block.terrain;
    constexpr int side = static_cast<int>(landcell_size);
    const CellId home =
        CellId::landcell(block.id, static_cast<int>(origin.x) / side, static_cast<int>(origin.y) / side);
    const auto [triangle, ground, height] = terrain.ground_at(home, origin.x, origin.y).value();
    candidate.position.cell = home;
    origin.z = static_cast<float>(height);
    if (terrain.on_road(origin.x, origin.y)) return SceneryTest::road;
    if (block.building_in(home) != nullptr) return SceneryTest::building;
    if (!(wanted.min_slope <= ground.normal.z && ground.normal.z <= wanted.max_slope)) return SceneryTest::slope;

    candidate.position.frame.rotation = rotation_of(candidate, dice, ground.normal);
    const auto model = usable_model(world, wanted.model, DatKind::portal, candidate.scene);
    if (!model) return SceneryTest::model;

    candidate.outline = *model;
    candidate.object = &storage;
    begin_object(storage, **model, wanted.model, ObjectKind::scenery, candidate.position);
    storage.index = candidate.index;
    if (!is_within_block(storage, **model)) return SceneryTest::within_block;
    return std::nullopt;
}

/// Most candidates fail `frequency`, and only with `VisitsAll` are they looked at any further.
template <bool VisitsAll, class Visit>
void walk_scenery(const World& world, const LandblockStructure& block, Object& storage, const Visit& visit) {
    if (!block.terrain) return;
    const Region& region = *world.region();
    for (int column = 0; column <= 8; ++column) {
        for (int row = 0; row <= 8; ++row) {
            const RecordId scene_id = region.scene_at(block.id, column, row, block.terrain->word(column, row));
            if (!scene_id) continue;
            const Scene* scene = world.scene(scene_id);
            if (scene == nullptr) {
                const auto absence =
                    absence_of(world.dats(), DatKind::portal, region_id, "the Scene", DatKind::portal, scene_id);
                if (absence) world.report_unswept(*absence);
                continue;
            }

            const VertexDice dice(block.id, column, row);
            const Vec3 vertex = block.terrain->vertex(column, row);
            for (std::uint32_t index = 0; index < scene->objects.size(); ++index) {
                const SceneObject& wanted = scene->objects[index];
                const bool is_drawn = dice.roll(index, Roll::frequency) < wanted.frequency;
                if (!is_drawn && !VisitsAll) continue;
                SceneryCandidate candidate{column,
                                           row,
                                           scene_id,
                                           index,
                                           &wanted,
                                           SceneryTest::frequency,
                                           {CellId(), {vertex, wanted.frame.rotation}}};
                if (is_drawn) candidate.rejected_by = try_candidate(world, block, dice, candidate, storage);
                if (!visit(candidate)) return;
            }
        }
    }
}

}  // namespace

float scale_of(LandblockId block, const SceneryCandidate& candidate) {
    const double least = candidate.description->min_scale;
    const double greatest = candidate.description->max_scale;
    if (least == greatest) return candidate.description->max_scale;
    const double roll = VertexDice(block, candidate.column, candidate.row).roll(candidate.index, Roll::scale);
    return static_cast<float>(least * std::pow(greatest / least, roll));
}

std::string_view name_of(SceneryTest test) {
    constexpr std::array<std::string_view, 8> names{"frequency", "weenie", "landblock", "road",
                                                    "building",  "slope",  "model",     "within_block"};
    return names[static_cast<std::size_t>(test)];
}

std::string_view describe(SceneryTest test) {
    switch (test) {
        case SceneryTest::frequency: return "the dice are against it";
        case SceneryTest::weenie: return "it is the server's to create";
        case SceneryTest::landblock: return "its origin is outside its landblock";
        case SceneryTest::road: return "it would stand on a road";
        case SceneryTest::building: return "its landcell has a building";
        case SceneryTest::slope: return "the ground is too steep or too flat for it";
        case SceneryTest::model: return "no object can be made of its model";
        case SceneryTest::within_block: break;
    }
    return "it would cross the edge of its landblock";
}

void for_each_scenery_candidate(const World& world, const LandblockStructure& block,
                                const std::function<bool(SceneryCandidate&)>& visit) {
    Object storage;
    walk_scenery<true>(world, block, storage, [&](SceneryCandidate& candidate) {
        if (candidate.object != nullptr) {
            storage.scale = scale_of(block.id, candidate);
            pose_parts(storage);
        }
        return visit(candidate);
    });
}

void for_each_scenery_object(const World& world, const LandblockStructure& block, Object& storage,
                             const std::function<bool(SceneryCandidate&)>& visit) {
    walk_scenery<false>(world, block, storage, [&](SceneryCandidate& candidate) {
        return candidate.rejected_by.value_or(SceneryTest::model) < SceneryTest::model || visit(candidate);
    });
}

}  // namespace datscope
