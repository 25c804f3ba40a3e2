// Each short cut against the long way, in seeded worlds of odd models that stand close to borders and portals.
#include <algorithm>
#include <cmath>
#include <random>

#include "datscope/physics/resolver.hpp"
#include "libphysics/audit/registration/overhang.hpp"
#include "libphysics/audit/registration/registration_audit.hpp"
#include "libphysics/audit/shapes/shape_audit.hpp"
#include "libphysics/world/object_maker.hpp"
#include "libphysics/world/scenery.hpp"
#include "tests/libphysics/allocations.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

constexpr LandblockId block(0x1010);

class OddWorld : public WorldBuilder {
public:
    explicit OddWorld(unsigned seed) : random_(seed) {
        player();
        for (const LandblockId id : with_neighbours({block})) land(id);
        const CellId hall = room(block, {50, 50, 0}, {68, 60, 9}), back = room(block, {50, 60, 0}, {68, 70, 9});
        join(hall, back);
        exit(hall, {58, 50, 0}, {61, 50, 3});
        house({hall, back});

        std::vector<SceneObject> scene;
        for (int i = 0; i < 30; ++i) {
            const RecordId model = odd_model();
            for (int count = 0; count < 25; ++count) {
                place(block, model, {{near_border(), near_border(), 0}, rotation()});
                place(count % 2 == 0 ? hall : back, model, {{between(50, 68), between(50, 70), 0}, rotation()});
            }
            scene.push_back({model, {{}, rotation()}, 0.3F, 24, 24, between(0.3F, 1), between(1, 3), i % 3 * 180.0F});
        }
        scenery(block, scene);
    }

    float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 10'001) / 1e4F; }

private:
    bool one_in(unsigned count) { return random_() % count == 0; }
    Vec3 point(float reach) { return {between(-reach, reach), between(-reach, reach), between(0, reach)}; }
    float near_border() { return std::clamp(24 * std::round(between(0, 8)) + between(-7, 7), 0.0F, 191.99F); }

    /// Mostly of unit length, some just within what counts as that, and some far from it.
    Quat rotation() {
        const float tilt = one_in(2) ? 0 : 1;
        const Quat q{between(-1, 1), tilt * between(-1, 1), tilt * between(-1, 1), between(0.01F, 1)};
        const float wanted = one_in(12) ? between(0, 1.6F) : between(0.99995F, 1.00005F);
        const float factor = wanted / std::sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
        return {q.w * factor, q.x * factor, q.y * factor, q.z * factor};
    }

    RecordId odd_part(bool is_solid) {
        const Vec3 low = point(1), high{low.x + between(0.1F, 2), low.y + between(0.1F, 2), low.z + between(0.1F, 2)};
        const RecordId part = is_solid ? box(low, high).id : drawn_box(low, high).id;
        if (one_in(5)) degrade(part, part).levels.front().mode = 2;
        return part;
    }

    RecordId odd_model() {
        const bool has_bsp = one_in(2);
        if (one_in(5)) return odd_part(has_bsp);
        Setup& made = setup({odd_part(has_bsp), odd_part(false), odd_part(has_bsp)});
        std::vector<Frame>& frames = made.placements.front().pose.part_frames;
        for (Frame& frame : frames) frame = {point(1.5F), one_in(30) ? Quat{0, 0, 0, 0} : rotation()};
        if (one_in(15)) made.placements.clear();
        if (one_in(3)) made.scales = {{1, 1, between(0.3F, 2.5F)}, {2, 2, 2}, {1, 1, between(0.3F, 2.5F)}};
        if (one_in(2)) made.cylspheres = {{point(2), between(0, 2), 3}, {point(1), between(0, 1), 1}};
        if (one_in(2)) made.spheres = {{point(2), between(0, 3)}};
        made.sorting_sphere = {point(2), between(0, 4)};
        constexpr std::array absurd{NAN, INFINITY, -1.5F, 0.0F};
        if (one_in(6)) made.cylspheres = {{point(2), absurd.at(random_() % absurd.size()), 3}};
        if (one_in(6)) made.spheres = {{point(2), absurd.at(random_() % absurd.size())}};
        if (one_in(6)) made.scales.assign(3, {1, 1, absurd.at(random_() % absurd.size())});
        return made.id;
    }

    std::mt19937 random_;
};

/// From its model, by the installed functions.
Object made_in_full(const Object& object) {
    Object full = make_object(*object.model, object.model_id, object.kind, object.position());
    scale_in_place(full, object.scale);
    return full;
}

TEST_CASE("an outline gives the cells and the overhang that the parts give") {
    const World world(OddWorld(GENERATE(1U, 2U, 3U, 4U)).dats());
    CellLocator cells(world);
    Registrar long_way(cells);
    std::array<int, 2> settled{};
    int overhangs = 0;
    ObjectMaker(cells, ObjectDetail::cells).make(block, [&](Object& object, const ModelOutline* outline) {
        Object full = made_in_full(object);
        full.cells = long_way.cells_of(full);
        REQUIRE(std::tie(object.source, object.state, object.cells) == std::tie(full.source, full.state, full.cells));
        const Overhang found = find_overhang(cells, object, outline).value_or(Overhang());
        const Overhang expected = find_overhang(cells, full).value_or(Overhang());
        REQUIRE(std::tie(found.cells, found.depth) == std::tie(expected.cells, expected.depth));
        if (object.parts.empty() && object.source != ShapeSource::cylsphere) ++settled.at(object.home.is_indoor());
        if (!found.cells.empty()) ++overhangs;
    });
    CHECK(std::min({settled[0], settled[1], overhangs}) > 20);
}

TEST_CASE("every detail makes the same objects, and scenery is kept just where its own shapes fit") {
    const World world(OddWorld(GENERATE(5U, 6U)).dats());
    const std::vector<Object> kept = world.build_objects(block).objects;
    CellLocator cells(world);
    const ObjectDetail detail = GENERATE(ObjectDetail::place, ObjectDetail::cells);
    auto next = kept.begin();
    ObjectMaker(cells, detail).make(block, [&](const Object& object, const ModelOutline* /*outline*/) {
        REQUIRE(next != kept.end());
        if (detail == ObjectDetail::cells && object.is_solid()) REQUIRE(object.scale == next->scale);
        REQUIRE(std::tie(object.model_id, object.home, object.source) ==
                std::tie(next->model_id, next->home, next->source));
        REQUIRE(object.frame.frame() == next++->frame.frame());
    });
    CHECK(next == kept.end());

    int crossing = 0;
    for_each_scenery_candidate(world, *world.structure(block), [&](const SceneryCandidate& candidate) {
        if (candidate.object == nullptr) return true;
        const Object& object = *candidate.object;
        const auto fits = [&](const Vec3& center, double radius) {
            const Vec3 at = narrow(object.frame.out(wide(center)));
            return std::min(at.x, at.y) >= radius && std::max(at.x, at.y) < landblock_size - radius;
        };
        const Sphere& sorting = object.model->sorting_sphere;
        bool is_within = object.source == ShapeSource::none || fits(sorting.center, sorting.radius);
        if (object.source == ShapeSource::cylsphere) {
            is_within = std::ranges::all_of(object.model->cylspheres(),
                                            [&](const CylSphere& post) { return fits(post.base, post.radius); });
        }
        REQUIRE(is_within == !candidate.rejected_by);
        crossing += is_within ? 0 : 1;
        return true;
    });
    CHECK(crossing > 5);
}

TEST_CASE("a mover that is spared far objects moves as one that is tested against them all") {
    OddWorld made(GENERATE(7U, 8U));
    const World world(made.dats()), unbounded(made.dats());
    const std::shared_ptr<const LandblockObjects> objects = unbounded.objects(block);
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): nothing in the product can turn the short cut off.
    for (const Object& object : objects->objects) const_cast<Object&>(object).extent = Object::everywhere;
    const auto is_bounded = [](const Object& object) { return std::isfinite(object.extent.max.x); };
    REQUIRE(std::ranges::count_if(world.objects(block)->objects, is_bounded) > 500);

    Resolver quick(world), slow(unbounded);
    int hindered = 0;
    for (std::size_t index = 0; index < objects->objects.size(); index += 7) {
        const Object& object = objects->objects[index];
        Mover mover;
        mover.foot = {{made.between(-1, 1), made.between(-1, 1), 0.5F}, made.between(0.2F, 1.5F)};
        mover.head = Sphere{{made.between(-1, 1), 0, 1.5F}, made.between(0.2F, 1.5F)};
        const Vec3& origin = object.frame.origin();
        const Position start{object.home, at(origin.x + made.between(-4, 4), origin.y + made.between(-4, 4), 0.1F,
                                             made.between(0, 360))};
        MoverState state = quick.place(mover, start).value().state;
        REQUIRE(slow.place(mover, start).value().state.position.frame == state.position.frame);
        for (int step = 0; step < 4; ++step) {
            const Vec3 offset{made.between(-3, 3), made.between(-3, 3), 0};
            const Result<MoveResult> found = quick.move_by(mover, state, offset),
                                     expected = slow.move_by(mover, state, offset);
            REQUIRE(found.has_value() == expected.has_value());
            if (!found) break;
            REQUIRE(std::tie(found->state.position.frame, found->collision_normal, found->status) ==
                    std::tie(expected->state.position.frame, expected->collision_normal, expected->status));
            hindered += found->collision_normal ? 1 : 0;
            state = found->state;
        }
    }
    CHECK(hindered > 100);
}

TEST_CASE("a landblock that its statics have taken past the limit gets no scenery") {
    WorldBuilder made;
    const RecordId crate = made.box({-1, -1, 0}, {1, 1, 1}).id;
    const RecordId heap = made.setup(std::vector(1000, crate)).id;
    for (int i = 0; i < 510; ++i) made.place(block, heap, at(12, 12));
    made.scenery(block, 4, 4, {{crate, {}, 1}});
    const World world(made.dats());
    CellLocator cells(world);
    std::size_t count = 0;
    ObjectMaker(cells, ObjectDetail::cells).make(block, [&](const Object& object, const ModelOutline* /*outline*/) {
        REQUIRE(object.kind == ObjectKind::static_object);
        ++count;
    });
    CHECK(count == 499);  // Each is 1,003 pieces of the 500,000, and the one that passes them is kept.
}

TEST_CASE("a point has the same landcell from its own landblock as from the next") {
    std::mt19937 random(9);
    for (int i = 0; i < 2000; ++i) {
        const auto line = [&] {
            return 24 * static_cast<float>(random() % 9) + (static_cast<float>(random() % 3) - 1) / 64;
        };
        const Vec3 point{line(), line(), 5};
        const OutdoorPoint own = normalise_outdoors(block, point).value();
        const OutdoorPoint other = normalise_outdoors(LandblockId(0x0F0F), {point.x + 192, point.y + 192, 5}).value();
        REQUIRE(std::tie(own.cell, own.point) == std::tie(other.cell, other.point));
    }
}

TEST_CASE("few objects are posed for their cells and none for their places, and the audits allocate for hardly any") {
    WorldBuilder made;
    const RecordId trunk = made.box({-0.3F, -0.3F, 0}, {0.3F, 0.3F, 4}).id;
    const RecordId tree = made.setup({trunk, made.drawn_box({-0.5F, -0.5F, 4}, {0.5F, 0.5F, 6}).id}).id;
    made.scenery(block, std::vector<SceneObject>(60, {tree, {}, 1, 24, 24, 0.8F, 1, 360}));
    const World world(made.dats());
    const std::size_t count = world.build_objects(block).objects.size();
    REQUIRE(count > 3000);

    CellLocator cells(world);
    const auto parts_posed = [&](ObjectDetail detail) {
        std::size_t parts = 0;
        ObjectMaker(cells, detail).make(block, [&](Object& object, const ModelOutline* outline) {
            if (detail == ObjectDetail::cells) find_overhang(cells, object, outline);
            parts += object.parts.size();
        });
        return parts;
    };
    CHECK(parts_posed(ObjectDetail::place) == 0);
    CHECK(parts_posed(ObjectDetail::cells) < 2 * count / 6);

    const Selection selection{{block}};
    const FindingSink ignore = [](const Finding& /*finding*/) {};
    const std::uint64_t before = allocations();
    CHECK(audit_shapes(world, selection, {}, {}, ignore).objects == count);
    const std::uint64_t between = allocations();
    CHECK(audit_registration(world, selection, {}, {}, ignore).objects == count);
    CHECK(between - before < count / 50);
    CHECK(allocations() - between < count / 10);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
