// The rules of docs/model/movement.md that the expected cases do not reach (docs/model/queries.md 4).
#include <limits>
#include <numbers>

#include "libphysics/movement/bsp_search.hpp"
#include "tests/libphysics/movement/stage.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::testing;

constexpr std::uint32_t house = 0x70001234;
constexpr MoverFlags missile_flags{.missile = true};

WorldBuilder level_land() {
    WorldBuilder made;
    made.land(test_block);
    return made;
}

void answer_for_house(Stage& stage, Admission admission) {
    stage.resolver.set_admission([=](std::uint32_t guid) { return guid == house ? admission : Admission::unknown; });
}

/// Its head is 2 m east of its foot, so the head can be in a shape that the foot is nowhere near.
Mover long_necked() {
    Mover mover = human();
    mover.head->center.x = 2;
    return mover;
}

MoverState on_the_ground_at(const Position& position) {
    return {position, Contact{{{0, 0, 1}, 0}, position.cell}, true};
}

TEST_CASE("a restricted landcell stops a player who only overlaps it, unless the house admits them") {
    WorldBuilder made = level_land();
    made.restrict_cell(spot(36, 36).cell, house);
    Stage stage(made);
    const MoverState west = stage.stand(human(), spot(23.4F, 36));
    const Vec3 step{0.3F, 0, 0};

    SECTION("an unknown house gives no normal of its own") {
        const MoveResult moved = stage.move(human(), west, step);
        check_near(origin_of(moved), {23.4F, 36, 0.005F});
        check_near(*moved.collision_normal, {0, 0, 1});
        CHECK_FALSE(moved.hit_environment);
        CHECK(stage.why.decisive_reason()->event.rule == MoveRule::entry_unknown);
        CHECK(stage.why.decisive_reason()->event.obstacle->guid == house);
        CHECK(stage.place(human(), spot(36, 36)).misfit == Misfit::in_wall);
    }
    SECTION("a refusal faces the side that the player is on") {
        answer_for_house(stage, Admission::refused);
        for (const Vec3& side : {Vec3{-1, 0, 0}, Vec3{1, 0, 0}, Vec3{0, -1, 0}, Vec3{0, 1, 0}}) {
            const MoverState outside = stage.stand(human(), spot(36 + 12.6F * side.x, 36 + 12.6F * side.y));
            CHECK(stage.move(human(), outside, narrow(-0.3 * wide(side))).collision_normal == side);
        }
    }
    SECTION("a guest passes") {
        answer_for_house(stage, Admission::admitted);
        CHECK(origin_of(stage.move(human(), west, step)).x == Approx(23.7));
    }
    SECTION("so do a monster and an immune admin") {
        CHECK(origin_of(stage.move(human({}), west, step)).x == Approx(23.7));
        CHECK(origin_of(stage.move(human({.player = true, .bypasses_restrictions = true}), west, step)).x ==
              Approx(23.7));
    }
}

TEST_CASE("a restricted room refuses without a normal") {
    WorldBuilder made;
    const CellId hall = made.room(test_block, {0, 0, 0}, {4, 4, 3});
    const CellId vault = made.room(test_block, {4, 0, 0}, {8, 4, 3});
    made.join(hall, vault);
    made.restrict_cell(vault, house);
    Stage stage(made);
    answer_for_house(stage, Admission::refused);

    const MoveResult moved = stage.move(human(), stage.stand(human(), {hall, at(3.4F, 2, 0.1F)}), Vec3{0.3F, 0, 0});
    CHECK(origin_of(moved).x == Approx(3.4));
    CHECK(moved.collision_normal == Vec3{0, 0, 1});
    CHECK(stage.applied(MoveRule::entry_refused));
}

TEST_CASE("a turn is spread over the sub-steps, and tested unless the mover rotates freely") {
    Stage stage;
    stage.add(mesh_of({wall_at(0)}), spot(12, 12));
    Mover mover = human({.player = true});
    mover.head->center.y = 1.7F;  // In front, so that turning east swings it into the wall.
    const MoverState start = stage.stand(mover, spot(10.2F, 10));

    SECTION("half of a right angle is as far as it gets") {
        mover.flags.path_clipped = true;
        const MoveResult moved = stage.move(mover, start, spot(10.2F, 10.9F, 0.005F, 90));
        const Quat half_way = at(0, 0, 0, 45).rotation;
        REQUIRE(stage.why.path.size() == 2);
        CHECK(stage.why.path[0].frame.rotation.w == Approx(half_way.w));
        CHECK(stage.why.path[0].frame.rotation.z == Approx(half_way.z));
        CHECK(stage.why.undone == 1);
        CHECK(moved.state.position.frame.rotation == stage.why.path[0].frame.rotation);
    }
    SECTION("it goes the shorter way round, at an even rate") {
        Position to = spot(10.2F, 8.6F, 0.005F);
        const Quat left = at(0, 0, 0, -90).rotation;
        to.frame.rotation = left.w > 0 ? Quat{-left.w, 0, 0, -left.z} : left;
        stage.move(mover, start, to);
        REQUIRE(stage.why.path.size() == 3);
        CHECK(stage.why.path[0].frame.rotation.z == Approx(std::sin(15 * std::numbers::pi / 180)));
    }
    SECTION("a free rotation is taken at once") {
        mover.flags.free_rotate = true;
        stage.move(mover, start, spot(10.2F, 9.1F, 0.005F, -90));
        CHECK(std::abs(stage.why.path.at(0).frame.rotation.z) == Approx(std::sqrt(0.5)));
    }
}

TEST_CASE("only a velocity away from the ground lets an offset leave it") {
    Stage stage;
    MoverState state = stage.stand(human(), spot(12, 12));
    check_near(origin_of(stage.move(human(), state, Vec3{0.3F, 0, 0.3F})), {12.3F, 12, 0.005F});

    state.velocity = {0, 0, 5};
    const MoveResult jump = stage.move(human(), state, Vec3{0.3F, 0, 0.3F});
    check_near(origin_of(jump), {12.3F, 12, 0.305F});
    CHECK_FALSE(jump.state.contact);
    CHECK(jump.state.velocity == state.velocity);
}

TEST_CASE("a hit bounces, stops or keeps the velocity") {
    Stage stage;
    Mover mover = human();
    const MoverState falling{.position = spot(12, 12, 0.2F), .velocity = {1, 0, -10}};
    const Vec3 fall{0.03F, 0, -0.3F};

    SECTION("a landing bounces by the elasticity") {
        check_near(stage.move(mover, falling, fall).state.velocity, {1, 0, 0.5F});
    }
    SECTION("an inelastic mover stops dead") {
        mover.bounce.inelastic = true;
        CHECK(stage.move(mover, falling, fall).state.velocity == Vec3());
    }
    SECTION("a walker keeps it in a slide unless it is sledding, and loses it when a sub-step is undone") {
        stage.add(mesh_of({wall_at(0)}), spot(12.6F, 12));
        MoverState walking = stage.stand(mover, spot(12, 12));
        walking.velocity = {2, 1, 0};
        CHECK(stage.move(mover, walking, Vec3{0.3F, 0.2F, 0}).state.velocity == walking.velocity);
        CHECK(stage.move(mover, walking, Vec3{0.3F, 0, 0}).state.velocity == Vec3());
        mover.bounce.sledding = true;
        check_near(stage.move(mover, walking, Vec3{0.3F, 0.2F, 0}).state.velocity, {-0.1F, 1, 0});
    }
}

TEST_CASE("an aimed missile passes every creature but its target") {
    Stage stage;
    const Sphere body{{0, 0, 1}, 0.5F};
    const std::uint32_t bystander = stage.add(body, spot(10, 12), {.creature = true});
    const std::uint32_t quarry = stage.add(body, spot(14, 12), {.creature = true});
    Mover arrow{.foot = {{}, 0.1F}, .flags = missile_flags};
    const MoverState bow{spot(6, 12, 1)};

    CHECK(stage.move(arrow, bow, Vec3{12, 0, 0}).last_blocker == bystander);
    arrow.target = quarry;
    const MoveResult shot = stage.move(arrow, bow, Vec3{12, 0, 0});
    CHECK(std::vector(shot.touched.begin(), shot.touched.end()) == std::vector{quarry});
    CHECK(origin_of(shot).x == Approx(13.35).margin(0.06));
}

TEST_CASE("a mover meets neither itself nor what is attached to a parent") {
    Mover mover = human();
    mover.guid = 7;
    CHECK(inclusion(mover, {.weenie = Traits(), .guid = 7}).branch == InclusionBranch::self_or_attached);
    CHECK(inclusion(mover, {.weenie = Traits(), .guid = 8, .attached = true}).verdict == Verdict::ignored);
    CHECK(inclusion(mover, {.weenie = Traits(), .guid = 8}).verdict == Verdict::blocks);
    CHECK(inclusion(human(), {.state = physics_state::is_static}).verdict == Verdict::blocks_as_environment);
}

TEST_CASE("a model without spheres gets the stand-in, unscaled, and the update loop does not move it") {
    const Mover mover = make_mover({}, 0.1F, 0.1F, player_flags, 3);
    CHECK(mover.foot == Sphere{{0, 0, 0.1F}, 0.1F});

    Stage stage;
    const MoverState start = stage.stand(mover, spot(12, 12, 0.02F));
    CHECK(origin_of(stage.move(mover, start, Vec3{1, 0, 0})).x == Approx(13));
    const Position to = spot(13, 12, 0, 90);
    const MoveResult updated = *stage.resolver.update(mover, start, to);
    CHECK(updated.status == MoveStatus::refused);
    CHECK(updated.state.position.frame == Frame{start.position.frame.origin, to.frame.rotation});
    CHECK(stage.resolver.update(human(), stage.stand(human(), spot(12, 12)), to)->status == MoveStatus::ok);
}

TEST_CASE("a zero offset tests nothing and keeps what was carried, and a tiny one is refused") {
    Stage stage;
    MoverState state = stage.stand(human(), spot(12, 12));
    state.sliding_normal = Vec3{-1, 0, 0};
    stage.add(Sphere{{}, 1}, spot(12, 12));

    const MoveResult still = stage.move(human(), state, Vec3());
    CHECK(still.status == MoveStatus::ok);
    CHECK(still.state.contact == state.contact);
    CHECK(still.state.sliding_normal == state.sliding_normal);
    CHECK(still.touched.empty());
    CHECK(stage.move(human(), state, Vec3{0, 0.0001F, 0}).status == MoveStatus::refused);
    CHECK(stage.move(make_camera(), {state.position}, Vec3{0, 0.0001F, 0}).touched.empty());
}

TEST_CASE("in a cell that does not exist a mover neither fits nor moves") {
    Stage stage(level_land());
    for (const CellId cell : {CellId(test_block, 0x0100), CellId(test_block, 0x0041), CellId(0x10100001), CellId()}) {
        CHECK(stage.place(human(), {cell, at(12, 12)}).misfit == Misfit::no_cell);
        CHECK(stage.move(human(), {{cell, at(12, 12)}}, Vec3{1, 0, 0}).status == MoveStatus::refused);
    }
}

TEST_CASE("the edge of the map is a wall, where the edge of the loaded world is not") {
    const LandblockId corner(0x0000);
    WorldBuilder made;
    made.land(corner);
    Stage stage(made);

    const MoveResult west = stage.move(human(), {{CellId(corner, 1), at(0.5F, 12, 5)}}, Vec3{-0.9F, 0, 0});
    CHECK(west.status == MoveStatus::ok);
    check_near(origin_of(west), {0.05F, 12, 5});

    const MoveResult east = stage.move(human(), {{CellId(corner, 0x39), at(191.5F, 12, 5)}}, Vec3{2, 0, 0});
    CHECK(east.status == MoveStatus::lost);
    CHECK(east.state.position.cell == CellId(0x01000001));
    check_near(origin_of(east), {1.5F, 12, 5});
}

TEST_CASE("a probe onto a sphere that only the head is in has no root, and collides") {
    Stage stage;
    CHECK(stage.place(long_necked(), spot(10, 12, 0.3F)).state.contact);
    stage.add(Sphere{{}, 0.3F}, spot(12, 12, 0.7F));
    const PlaceResult placed = stage.place(long_necked(), spot(10, 12, 0.3F));
    CHECK(placed.fits());
    CHECK_FALSE(placed.state.contact);
    CHECK(placed.state.position.frame.origin.z == 0.3F);
    CHECK(stage.applied(MoveRule::cannot_settle));
}

TEST_CASE("so does a landing") {
    Stage stage;
    stage.add(mesh_of({{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}}), spot(10, 12, 1));
    const MoverState above{spot(10, 12, 1.2F)};
    CHECK(origin_of(stage.move(long_necked(), above, Vec3{0, 0, -0.4F})).z == Approx(1.005));
    stage.add(Sphere{{}, 0.3F}, spot(12, 12, 1.7F));
    CHECK(origin_of(stage.move(long_necked(), above, Vec3{0, 0, -0.4F})).z == 1.2F);
    CHECK(stage.applied(MoveRule::cannot_settle));
}

TEST_CASE("the bounds of a node reach by epsilon in the squared distance") {
    const BspNode node{.sphere = {{}, 0.5F}};
    CHECK(movement::meets_bounds({{std::sqrt(1.00019), 0, 0}, 0.5}, node));
    CHECK_FALSE(movement::meets_bounds({{std::sqrt(1.00021), 0, 0}, 0.5}, node));
}

TEST_CASE("of two DAT objects that are hit at once, the one listed first gives the normal") {
    const float first_y = GENERATE(11.5F, 12.5F);
    WorldBuilder made = level_land();
    const RecordId post = made.setup({made.drawn_box({-1, -1, 0}, {1, 1, 2}).id}, {{{}, 0.5F, 2}}).id;
    made.place(test_block, post, at(12, first_y));
    made.place(test_block, post, at(12, 24 - first_y));
    Stage stage(made);

    const MoveResult shot = stage.move({.foot = {{}, 0.2F}, .flags = missile_flags}, {spot(10, 12, 1)}, Vec3{4, 0, 0});
    CHECK((shot.collision_normal->y > 0) == (first_y < 12));
    CHECK(stage.why.decisive_reason()->event.obstacle->object->index == 0);
}

TEST_CASE("a normal too short to have a direction") {
    Stage stage;
    const MoverState start = on_the_ground_at(spot(12, 12, 0.005F));
    const Position foot_center = spot(12, 12, narrow(Transform(start.position.frame).out(wide(human().foot.center))).z);

    SECTION("collides, if it was to be slid along") {
        stage.add(Sphere{{}, 2}, foot_center);
        const MoveResult moved = stage.move(human(), start, Vec3{0.45F, 0, 0});
        CHECK(origin_of(moved).x == 12);
        CHECK(moved.collision_normal == Vec3{0, 0, 1});
        CHECK(moved.state.sliding_normal == Vec3());
    }
    SECTION("halves the way, if it is exactly zero after a failed step up") {
        stage.add(Sphere{{}, 0.1F}, foot_center);
        stage.move(human(), start, Vec3{0.45F, 0, 0});
        REQUIRE(stage.applied(MoveRule::backed_off));
        const auto backed =
            std::ranges::find(stage.why.reasons, MoveRule::backed_off, [](const Reason& r) { return r.event.rule; });
        CHECK(backed->event.trial.frame.origin.x == Approx(12.225));
    }
}

TEST_CASE("a movement too short to have a direction collides") {
    Stage stage;
    SECTION("for the camera against a sphere") {
        stage.add(Sphere{{}, 1}, spot(12, 12, 2));
        const MoverState close{spot(10.695F, 12, 2)};
        CHECK(origin_of(stage.move(make_camera(), close, Vec3{0.01F, 0, 0})).x == 10.695F);
        CHECK(origin_of(stage.move(make_camera(), close, Vec3{0.1F, 0, 0})).x == Approx(10.7));
    }
    SECTION("for a level flight that is to land on a cylsphere") {
        stage.add(CylSphere{{}, 1, 2}, spot(12, 12));
        const MoveResult moved = stage.move(human(), {spot(10.4F, 12, 1)}, Vec3{0.3F, 0.1F, 0});
        check_near(origin_of(moved), {10.4F, 12, 1});
        CHECK(stage.applied(MoveRule::cannot_settle));
    }
}

TEST_CASE("the camera's search for the last free point gives up after 15 planes") {
    const int planes = GENERATE(15, 16);
    std::vector<std::vector<Vec3>> walls(static_cast<std::size_t>(planes));
    // The furthest comes first, so that backing out of each one finds the next.
    for (int i = 0; i < planes; ++i)
        walls[static_cast<std::size_t>(i)] = wall_at(0.005F * static_cast<float>(planes - 1 - i));
    Stage stage;
    stage.add(mesh_of(walls), spot(12, 12));

    const MoveResult moved = stage.move(make_camera(), {spot(11.6F, 12, 2)}, Vec3{0.25F, 0, 0});
    CHECK(origin_of(moved).x == Approx(planes == 15 ? 11.7 : 11.6).margin(0.003));
    CHECK(moved.collision_normal == (planes == 15 ? Vec3{-1, 0, 0} : Vec3{0, 0, 1}));
}

TEST_CASE("a walker gets half its radius past a rim, or further if even its head is over a cylsphere") {
    Stage stage;
    stage.add(mesh_of({{{-4, -4, 0}, {0, -4, 0}, {0, 4, 0}, {-4, 4, 0}}}), spot(12, 12, 3));
    const MoverState start = stage.stand(long_necked(), spot(12, 12, 3.1F));
    const Vec3 step{0.11F, 0, 0};

    check_near(stage.walk(long_necked(), start, step, 3).position.frame.origin, {12.22F, 12, 3.005F});
    const Event& refusal = stage.why.decisive_reason()->event;
    CHECK(refusal.rule == MoveRule::half_radius);
    CHECK(*refusal.measured == Approx(0.33).margin(0.001));
    CHECK(*refusal.limit == Approx(0.24));
    CHECK(refusal.obstacle->corners().at(1) == Vec3{12, 8, 3});

    stage.add(CylSphere{{}, 0.5F, 3.5F}, spot(14.3F, 12));
    check_near(stage.walk(long_necked(), start, step, 3).position.frame.origin, {12.33F, 12, 3.005F});
}

TEST_CASE("a tree of the greatest depth is searched like any other") {
    Stage stage;
    stage.add(mesh_of({wall_at(0)}, BspTree::max_depth - 1), spot(12, 12));
    const MoveResult moved = stage.move(human(), stage.stand(human(), spot(11, 12)), Vec3{0.6F, 0, 0});
    CHECK(origin_of(moved).x == Approx(11.3));
    CHECK(moved.collision_normal == Vec3{-1, 0, 0});
    CHECK(stage.place(human(), spot(11.8F, 12)).misfit == Misfit::no_room);
}

TEST_CASE("a transition that would take too long is given up, and the next is answered") {
    Stage stage;
    stage.resolver.observe(nullptr);
    stage.add(mesh_of({wall_at(0)}, BspTree::max_depth - 1), spot(12, 12));
    Mover speck = make_camera();
    speck.foot.radius = Resolver::min_radius;
    const MoverState start{spot(1, 12, 2)};

    CHECK(stage.resolver.move_by(speck, start, {30, 0, 0}).error().cause == Cause::over_limit);
    CHECK(stage.resolver.move_by(speck, start, {0.001F, 0, 0})->status == MoveStatus::ok);
}

TEST_CASE("what is not finite is refused by name, wherever it is") {
    Stage stage;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const MoverState sound = on_the_ground_at(spot(12, 12));
    const auto complaint = [&](const Mover& mover, const MoverState& from, const Vec3& offset) {
        const Result<MoveResult> moved = stage.resolver.move_by(mover, from, offset);
        REQUIRE_FALSE(moved);
        return moved.error().message;
    };
    MoverState state = sound;
    state.velocity.y = nan;
    CHECK(complaint(human(), state, {1, 0, 0}).starts_with("the velocity is"));
    state = sound;
    state.contact->plane.d = nan;
    CHECK(complaint(human(), state, {1, 0, 0}).starts_with("the contact's plane constant is"));
    state = sound;
    state.position.frame.rotation.w = 0;
    CHECK(complaint(human(), state, {1, 0, 0}).starts_with("the rotation of the start"));
    CHECK(complaint(human(), sound, {nan, 0, 0}).starts_with("the end of the move is"));
    CHECK(complaint({.foot = {{}, nan}}, sound, {1, 0, 0}).starts_with("the foot's radius is"));
}

TEST_CASE("on a cell border a mover may not fit, and a place close by is found") {
    Stage stage(level_land());
    const Position border = spot(24, 12);
    REQUIRE(stage.place(human(), border).misfit == Misfit::changed_cell);
    const Position nearby = **nearby_fit(stage.resolver, human(), border);
    check_near(nearby.frame.origin, border.frame.origin, 0.011);
    CHECK(stage.place(human(), nearby).fits());
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
