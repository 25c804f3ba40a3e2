#include "datscope/physics/reach.hpp"

#include <random>

#include "libphysics/geometry/strong_components.hpp"
#include "tests/libphysics/movement/stage.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

/// A dungeon: a hall of 8 by 4 m with its floor at 0, and north of it a room whose floor is at any height.
struct TwoRooms {
    explicit TwoRooms(float floor) {
        made.player();
        hall = made.room(test_block, {56, 56, 0}, {64, 60, 6});
        other = made.room(test_block, {56, 60, floor}, {60, 64, 6});
        made.join(hall, other);
        in_hall = {hall, at(62, 58)};
        in_other = {other, at(58, 62, floor)};
    }

    WorldBuilder made;
    CellId hall, other;
    Position in_hall, in_other;
};

ReachQuery from(const Position& start, std::optional<Position> goal = {}, std::optional<double> jump_skill = {}) {
    ReachQuery query{.run = {{.start = start}}, .goal = goal};
    if (jump_skill) query.jumper = Character{.jump_skill = *jump_skill};
    return query;
}

ReachAnswer reach(const World& world, const ReachQuery& query) {
    QueryResult<ReachAnswer> answer = QueryRunner(world).run(query);
    REQUIRE(answer);
    REQUIRE(answer->start.fits());
    return std::move(*answer);
}

double miss_of_route(const World& world, const ReachAnswer& answer) {
    REQUIRE(answer.route);
    QueryRunner runner(world);
    const auto* walk = std::get_if<WalkQuery>(&answer.route->query);
    const Position end = walk != nullptr ? runner.run(*walk).value().end().position
                                         : runner.run(std::get<RunQuery>(answer.route->query)).value().end().position;
    return glm::length(displacement(end, answer.goal));
}

TEST_CASE("two level rooms are one floor, of about the area that the body's middle can cover") {
    TwoRooms rooms(0);
    const World world(rooms.made.dats());
    const ReachAnswer answer = reach(world, from(rooms.in_hall));
    CHECK(answer.ending == ReachEnding::complete);
    CHECK(answer.trapped == false);
    CHECK(answer.rooms == std::vector{rooms.hall, rooms.other});
    CHECK(answer.area == Approx(7.04 * 3.04 + 3.04 * 4).epsilon(0.15));
    CHECK((answer.holes.empty() && answer.drops.empty() && answer.unreached.empty()));
}

TEST_CASE("a pit traps a player on foot, and only a high enough jump leaves it") {
    TwoRooms rooms(-2.5F);
    const World world(rooms.made.dats());
    for (const std::optional<double> too_little : {std::optional<double>(), std::optional(20.0)}) {
        const ReachAnswer answer = reach(world, from(rooms.in_other, {}, too_little));
        CHECK(answer.trapped == true);
        CHECK(answer.rooms == std::vector{rooms.other});
        CHECK(answer.area == Approx(3.04 * 3.04).epsilon(0.25));
        REQUIRE(answer.unreached.size() == 1);
        CHECK(answer.unreached[0].rooms == std::vector{rooms.hall});
        const Reason* reason = answer.unreached[0].portals.at(0).blockage.explanation.decisive_reason();
        REQUIRE(reason != nullptr);
        CHECK(reason->event.obstacle->channel == Channel::walls);
    }
    CHECK(reach(world, from(rooms.in_other, {}, 200)).trapped == false);

    const ReachAnswer out = reach(world, from(rooms.in_other, rooms.in_hall, 200));
    CHECK(miss_of_route(world, out) <= 0.25);
    CHECK(std::holds_alternative<RunQuery>(out.route->query));
    CHECK(out.route->jumps.size() == 1);
}

TEST_CASE("a player does not walk into a pit, and is told that a hop gets there") {
    TwoRooms rooms(-2.5F);
    const World world(rooms.made.dats());
    const ReachAnswer answer = reach(world, from(rooms.in_hall, rooms.in_other));
    CHECK(!answer.route);
    REQUIRE(answer.goal_portal);
    CHECK(answer.goal_portal->to == rooms.other);
    REQUIRE(answer.hop_beyond);
    CHECK(answer.hop_beyond->to.cell == rooms.other);
}

TEST_CASE("a ledge of a metre has no way back on foot, and has one by a jump") {
    TwoRooms rooms(-1);
    const World world(rooms.made.dats());
    ReachQuery query = from(rooms.in_hall);
    query.with_floor = true;
    const ReachAnswer answer = reach(world, query);
    REQUIRE(answer.drops.size() == 1);
    const OneWayDrop& drop = answer.drops[0];
    CHECK(drop.height() == Approx(1).margin(0.01));
    CHECK(drop.to.cell == rooms.other);
    CHECK((drop.is_dead_end && !drop.leads_on));
    double painted = 0;
    for (const FloorPatch& patch : answer.floor) {
        CHECK(patch.has_way_back == (patch.corners[0].z > -0.5));
        painted += (patch.corners[2].x - patch.corners[0].x) * (patch.corners[2].y - patch.corners[0].y);
    }
    CHECK(painted == Approx(answer.area).epsilon(0.001));

    CHECK(reach(world, from(rooms.in_hall, {}, 200)).drops.empty());
    CHECK(reach(world, from(rooms.in_other)).trapped == true);
}

TEST_CASE("a gap between two floors is a hole, at the portal that it is behind") {
    TwoRooms rooms(0);
    rooms.made.cell(rooms.other).frame.origin.y += 2;
    const World world(rooms.made.dats());
    const ReachAnswer answer = reach(world, from(rooms.in_hall));
    REQUIRE(answer.holes.size() == 1);
    const Hole& hole = answer.holes[0];
    CHECK(!hole.by_jump);
    CHECK(hole.loss.expected == rooms.other);
    CHECK(hole.loss.first_lost.frame.origin.y > 60);
    CHECK(answer.drops.empty());

    const WalkQuery again{{.start = hole.from}, {narrow(way_of_heading(hole.heading))}};
    CHECK(QueryRunner(world).run(again).value().steps.back().status == MoveStatus::lost);
}

TEST_CASE("a shaft without a bottom is a hole for those who jump") {
    TwoRooms rooms(-4);
    const CellId bottom = rooms.made.room(test_block, {56, 60, -8}, {60, 64, -4});
    rooms.made.join(rooms.other, bottom);
    rooms.made.remove(DatKind::cell, bottom.record());
    const World world(rooms.made.dats());
    const ReachAnswer answer = reach(world, from(rooms.in_hall));
    REQUIRE(answer.holes.size() == 1);
    CHECK(answer.holes[0].by_jump);
    CHECK(answer.holes[0].loss.expected == bottom);
}

TEST_CASE("a gap that is narrower than the spacing shows is found, and one narrower than the player is not") {
    const auto width = GENERATE(1.06F, 0.9F);
    TwoRooms rooms(0);
    rooms.made.place(rooms.hall, rooms.made.box({width, -0.1F, 0}, {4, 0.1F, 3}).id, at(56, 60));
    const World world(rooms.made.dats());
    const ReachAnswer answer = reach(world, from(rooms.in_hall, rooms.in_other));
    if (width > 0.96) {
        CHECK(miss_of_route(world, answer) <= 0.25);
        CHECK(std::holds_alternative<WalkQuery>(answer.route->query));
    } else {
        REQUIRE(answer.miss);
        CHECK(answer.miss->explanation.decisive_reason()->event.obstacle->channel == Channel::objects);
    }
}

TEST_CASE("a room that overlaps the goal's and is not joined to it is not the goal") {
    TwoRooms rooms(0);
    const CellId twin = rooms.made.room(test_block, {56, 56, 0}, {64, 60, 6});
    rooms.made.join(twin, rooms.made.room(test_block, {64, 56, 0}, {68, 60, 6}));
    const World world(rooms.made.dats());
    const ReachAnswer answer = reach(world, from(rooms.in_other, Position{twin, rooms.in_hall.frame}));
    CHECK(!answer.route);
    REQUIRE(answer.unreached.size() == 1);
    CHECK(answer.unreached[0].portals.empty());
}

TEST_CASE("a small part of a dungeon that no portal joins to the rest is a trap") {
    TwoRooms rooms(0);
    CellId last;
    for (float x = 70; x < 150; x += 4) {
        const CellId next = rooms.made.room(test_block, {x, 56, 0}, {x + 4, 60, 3});
        if (last) rooms.made.join(last, next);
        last = next;
    }
    const World world(rooms.made.dats());
    CHECK(reach(world, from(rooms.in_hall)).trapped == true);
    CHECK(reach(world, from({last, at(148, 58)})).trapped == false);
}

TEST_CASE("outdoors the radius and the end of the DATs bound a search, and neither is a trap or a hole") {
    WorldBuilder made;
    made.player();
    made.land(test_block);
    const World world(made.dats());
    ReachQuery query = from(spot(3, 100));
    query.radius = 6;
    const ReachAnswer answer = reach(world, query);
    CHECK((answer.reaches_radius && answer.reaches_end_of_dats));
    CHECK(answer.trapped == false);
    CHECK((answer.holes.empty() && answer.drops.empty()));
}

TEST_CASE("a search that runs out of its budget gives no verdict") {
    TwoRooms rooms(-1);
    const World world(rooms.made.dats());
    ReachQuery query = from(rooms.in_hall);
    query.budget = 50;
    const ReachAnswer answer = reach(world, query);
    CHECK(answer.ending == ReachEnding::budget);
    CHECK(!answer.trapped);
    CHECK((answer.unreached.empty() && answer.drops.empty()));
}

TEST_CASE("a start in the air is followed to the ground, and its route is a run") {
    TwoRooms rooms(0);
    const World world(rooms.made.dats());
    const ReachAnswer answer = reach(world, from({rooms.hall, at(62, 58, 3)}, rooms.in_other));
    CHECK(miss_of_route(world, answer) <= 0.25);
    CHECK(std::holds_alternative<RunQuery>(answer.route->query));
}

TEST_CASE("among random crates every route arrives, whatever the mover's scale") {
    std::mt19937 random(16);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    int routes = 0;
    for (int trial = 0; trial < 8; ++trial) {
        TwoRooms rooms(-between(0, 0.5F));
        for (int crate = 0; crate < 3; ++crate) {
            const RecordId model = rooms.made.box({-0.3F, -0.3F, 0}, {0.3F, 0.3F, between(0.2F, 1.4F)}).id;
            rooms.made.place(rooms.hall, model, at(between(57, 60.5F), between(56.5F, 59.5F), 0, between(0, 90)));
        }
        const World world(rooms.made.dats());
        ReachQuery query = from(rooms.in_hall, rooms.in_other);
        query.run.mover.scale = trial % 2 == 0 ? 1 : 0.7F;
        const ReachAnswer answer = reach(world, query);
        if (!answer.route) continue;
        ++routes;
        CHECK(miss_of_route(world, answer) <= 0.25);
    }
    CHECK(routes >= 6);
}

TEST_CASE("two nodes share a strong component exactly when each leads to the other") {
    constexpr std::uint32_t nodes = 12;
    std::mt19937 random(16);
    for (int trial = 0; trial < 20; ++trial) {
        std::vector<Link> links(random() % 24);
        std::array<std::array<bool, nodes>, nodes> leads{};
        for (Link& link : links) {
            link = {static_cast<std::uint32_t>(random() % nodes), static_cast<std::uint32_t>(random() % nodes)};
            leads[link.from][link.to] = true;
        }
        for (std::uint32_t i = 0; i < nodes * nodes * nodes; ++i) {
            const std::uint32_t by = i / nodes / nodes, a = i / nodes % nodes, b = i % nodes;
            leads[a][b] |= a == b || (leads[a][by] && leads[by][b]);
        }
        const std::vector<std::uint32_t> component = strong_components(nodes, links);
        for (std::uint32_t a = 0; a < nodes; ++a) {
            for (std::uint32_t b = 0; b < nodes; ++b)
                REQUIRE((component[a] == component[b]) == (leads[a][b] && leads[b][a]));
        }
        for (const Link& link : links) REQUIRE(component[link.to] <= component[link.from]);
    }
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
