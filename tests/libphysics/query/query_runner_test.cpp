// The installed queries, as a program that has only the libraries uses them.
#include <algorithm>
#include <cmath>

#include "datscope/physics/query.hpp"
#include "datscope/physics/registration.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

constexpr LandblockId block(0x1010);
constexpr LandblockId far_block(0x3030);
constexpr CellId open_ground = CellId::landcell(block, 1, 1);
constexpr Position start{open_ground, {{30, 30, 4}}};

/// Level at z = 4, with a crate 3 m north of `start`.
struct Yard {
    WorldBuilder made;
    RecordId crate = made.box({-1, -1, 0}, {1, 1, 3}).id;
    RecordId post = made.setup({made.drawn_box({-1, -1, 0}, {1, 1, 3}).id}, {{{0, 0, 0}, 0.5F, 3}}).id;
    WalkQuery northward{{.start = start}, {{0, 4, 0}}};

    Yard() {
        made.player();
        made.land(block, 2);
        made.land(far_block, 2);
        made.place(block, crate, at(30, 33, 4));
    }
};

std::vector<RecordId> blamed(const Answer& answer) {
    std::vector<RecordId> records(answer.damage.size());
    std::ranges::transform(answer.damage, records.begin(), [](const Problem& fault) { return fault.record.value(); });
    return records;
}

TEST_CASE_METHOD(Yard, "ground and cells are values, also across a landblock's border") {
    made.land(LandblockId(0x1110), 3);
    const World world(made.dats());
    QueryRunner runner(world);

    const GroundAnswer ground = runner.run(GroundQuery{block, {200, 30, 0}}).value();
    CHECK(ground.cell == CellId::landcell(LandblockId(0x1110), 0, 1));
    CHECK(ground.height == 6);
    CHECK(ground.is_walkable());
    CHECK_FALSE(runner.run(GroundQuery{block, {-10, 30, 0}}).value().cell);

    const CellsAnswer cells = runner.run(CellsQuery{open_ground, {{{47.9F, 30, 4}, 0.5F}}}).value();
    CHECK(cells.cell == open_ground);
    CHECK(cells.cells == std::vector{open_ground, CellId::landcell(block, 2, 1)});
}

TEST_CASE_METHOD(Yard, "a walk stops at an object, and passes once its key is taken away") {
    const World world(made.dats());
    QueryRunner runner(world);
    northward.explain = Explain::reasons;
    const WalkAnswer blocked = runner.run(northward).value();
    CHECK(blocked.end().position.frame.origin.y < 32 - 0.47);
    CHECK(blocked.damage.empty());

    northward.without = {blocked.explanations.at(0).decisive_reason()->event.obstacle->object.value()};
    northward.without[0].origin.x += 0.001F;
    CHECK(runner.run(northward).value().end().position.frame.origin.y == Approx(34));

    northward.without[0].origin.x += 0.01F;
    CHECK(runner.run(northward).error().message == "without[0]: the DATs place no such object");
}

TEST_CASE_METHOD(Yard, "an answer outlives later queries and its runner") {
    const World world(made.dats());
    const auto walk_into = [&](QueryRunner& runner, std::uint32_t guid) {
        northward.objects = {{.guid = guid, .model = post, .position = {open_ground, at(30, 31.2F, 4)}}};
        return runner.run(northward).value();
    };
    MoveResult first;
    {
        QueryRunner runner(world);
        first = walk_into(runner, 7).steps.at(0);
        CHECK(walk_into(runner, 8).steps.at(0).touched[0] == 8);
    }
    REQUIRE(first.touched.size() == 1);
    CHECK(first.touched[0] == 7);
}

TEST_CASE_METHOD(Yard, "aiming leads from where the earlier moves really ended") {
    const World world(made.dats());
    QueryRunner runner(world);
    REQUIRE(runner.aim(northward, {open_ground, at(35, 28, 4)}));
    const Vec3 end = runner.run(northward).value().end().position.frame.origin;
    CHECK(end.x == Approx(35));
    CHECK(end.y == Approx(28));
}

TEST_CASE_METHOD(Yard, "a placement and `at` agree on where a player would fit") {
    const World world(made.dats());
    QueryRunner runner(world);
    const Position in_crate{open_ground, at(30, 31.8F, 4)};
    const PlaceAnswer placed = runner.run(PlaceQuery{.start = in_crate, .explain = Explain::reasons}).value();
    const AtAnswer there = runner.run(AtQuery{in_crate, 1}).value();
    REQUIRE_FALSE(placed.start.fits());
    CHECK(there.player.value().would_fit.value().frame == placed.would_fit.value().frame);
    CHECK(there.surroundings.nearby.at(0).object->model_id == crate);
    CHECK(runner.run(AtQuery{in_crate}).value().surroundings.nearby.empty());
}

TEST_CASE_METHOD(Yard, "every answer near a damaged landblock says so, and none far from it") {
    made.raw(DatKind::cell, block.info_record(), {1, 2, 3});
    const World world(made.dats());
    QueryRunner runner(world);
    const std::vector expected{block.info_record()};
    // The second time, the landblock comes from the cache and nothing is read.
    for (int time = 0; time < 2; ++time) {
        const WalkAnswer walked = runner.run(northward).value();
        CHECK(walked.end().position.frame.origin.y == Approx(34));
        CHECK(blamed(walked) == expected);
    }
    CHECK(blamed(runner.run(GroundQuery{block, {30, 30, 0}}).value()) == expected);
    CHECK(blamed(runner.run(CellsQuery{open_ground, {{{30, 30, 4}, 1}}}).value()) == expected);
    CHECK(blamed(runner.run(PlaceQuery{start}).value()) == expected);
    CHECK(blamed(runner.run(AtQuery{start}).value()) == expected);
    CHECK(runner.run(GroundQuery{far_block, {30, 30, 0}}).value().damage.empty());
}

TEST_CASE_METHOD(Yard, "damage counts where a query reaches, however far that is from the cell that it names") {
    const LandblockId damaged(0x1510);
    for (int x = 0x11; x <= 0x15; ++x) made.land(*LandblockId::at(x, 0x10), 2);
    made.raw(DatKind::cell, damaged.terrain_record(), {1, 2, 3});
    const auto damage_of = [&](const auto& query) {
        const World world(made.dats());
        return blamed(QueryRunner(world).run(query).value());
    };
    const std::vector expected{damaged.terrain_record()};
    const Position there{open_ground, at(5 * 192 + 30, 30, 4)};
    CHECK(damage_of(GroundQuery{block, there.frame.origin}) == expected);
    CHECK(damage_of(CellsQuery{open_ground, {{there.frame.origin, 1}}}) == expected);
    CHECK(damage_of(PlaceQuery{there}) == expected);
    CHECK(damage_of(AtQuery{there}) == expected);
    CHECK(damage_of(WalkQuery{{start}, {{5 * 192, 0, 0}}}) == expected);
    CHECK(damage_of(northward).empty());
}

TEST_CASE_METHOD(Yard, "a query that fails for an unreadable record has that in its damage") {
    made.raw(DatKind::cell, block.terrain_record(), {1, 2, 3});
    const World world(made.dats());
    const QueryProblem problem = QueryRunner(world).run(northward).error();
    CHECK(problem.cause == Cause::missing_record);
    CHECK(blamed(problem) == std::vector{block.terrain_record()});
}

TEST_CASE_METHOD(Yard, "a mover's own spheres come before the Setup that it has by default") {
    const World world(made.dats());
    const PlaceQuery query{.start = start, .mover = {.spheres = {{{0, 0, 1}, 1}}}};
    CHECK(QueryRunner(world).run(query).value().mover.foot.radius == 1);
}

TEST_CASE_METHOD(Yard, "the terrain is no object that a cell could list") {
    const World world(made.dats());
    const NearbySurfaces around = QueryRunner(world).run(AtQuery{start, 5}).value().surroundings;
    CHECK_FALSE(around.below.at(0).is_tested_from(open_ground));
    CHECK(around.nearby.at(0).is_tested_from(open_ground));
}

TEST_CASE_METHOD(Yard, "a walk through a damaged model names it") {
    made.raw(DatKind::portal, crate, {1, 2, 3});
    const World world(made.dats());
    CHECK(blamed(QueryRunner(world).run(northward).value()) == std::vector{crate});
}

TEST_CASE_METHOD(Yard, "an answer lists only so much damage") {
    for (std::uint32_t absent = 0; absent < 2 * Answer::max_damage; ++absent)
        made.place(block, RecordId(0x01004000 + absent), at(90, 90, 4));
    const World world(made.dats());
    CHECK(QueryRunner(world).run(northward).value().damage.size() == Answer::max_damage);
}

TEST_CASE_METHOD(Yard, "a query that makes no sense fails, and says which member is at fault") {
    const World world(made.dats());
    QueryRunner runner(world);
    const auto starts = [](const auto& answer, const char* words) {
        return !answer && answer.error().message.starts_with(words);
    };
    CHECK(starts(runner.run(CellsQuery{open_ground}), "spheres: "));
    CHECK(starts(runner.run(CellsQuery{open_ground, {{{NAN, 0, 0}, 1}}}), "spheres: "));
    CHECK(starts(runner.run(CellsQuery{CellId(0x20200001), {{{}, 1}}}), "cell: there is no cell 0x20200001"));
    CHECK(starts(runner.run(AtQuery{{open_ground, {{NAN, 0, 0}}}}), "position: "));
    CHECK(starts(runner.run(AtQuery{start, 193}), "radius: "));
    CHECK(starts(runner.run(AtQuery{start, NAN}), "radius: "));
    CHECK(starts(runner.run(CellsQuery{open_ground, std::vector<Sphere>(101, {{}, 1})}), "spheres: more than 100"));
    CHECK(starts(runner.run(PlaceQuery{.start = start, .without = std::vector<ObjectKey>(10'001)}),
                 "without: more than"));
    CHECK_FALSE(runner.run(WalkQuery{{start}, {{INFINITY, NAN, 0}}}));
    CHECK(starts(runner.run(PlaceQuery{.start = start, .objects = {{.model = RecordId(0x02007777)}}}),
                 "objects[0].model: "));
    CHECK_FALSE(runner.run(GroundQuery{block, {NAN, 0, 0}}).value().cell);
}

TEST_CASE_METHOD(Yard, "a caller's own object is registered as the world's are") {
    made.place(block, crate, at(48, 30, 4));
    const World world(made.dats());
    const Object own = make_object(*world.model(crate), crate, ObjectKind::static_object,
                                   world.objects(block)->objects.back().position());
    CHECK(registered_cells(world, own) == std::vector{open_ground, CellId::landcell(block, 2, 1)});
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
