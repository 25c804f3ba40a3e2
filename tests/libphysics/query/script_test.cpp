// Scripts, the stories of their runs, and the search for a jump, in worlds made for each.
#include <random>

#include "datscope/physics/jump.hpp"
#include "datscope/physics/missile.hpp"
#include "libdat/support/text.hpp"
#include "tests/libphysics/movement/stage.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::testing;

/// Level ground, with a player who faces east from (90, 90).
struct Yard {
    Yard() {
        made.land(test_block);
        made.player();
    }

    /// From `west` to `east` across the player's way.
    void block(float west, float east, float height) {
        made.place(test_block, made.box({west - 96, -6, 0}, {east - 96, 6, height}).id, at(96, 90));
    }

    ScriptAnswer play(std::string_view script, double frame_rate = 30) {
        const QueryResult<ScriptAnswer> answer =
            runner().run(ScriptQuery{run, parse_script(script).value(), {{}, frame_rate}});
        REQUIRE(answer);
        return *answer;
    }

    JumpAnswer jump_to(float x, float z, const Character& character = {}, double within = 1) {
        const QueryResult<JumpAnswer> answer = runner().run(JumpQuery{run, spot(x, 90, z), {character}, within});
        REQUIRE(answer);
        return *answer;
    }

    QueryRunner runner() { return QueryRunner(world ? *world : world.emplace(made.dats())); }

    WorldBuilder made;
    std::optional<World> world;
    RunQuery run{{.start = spot(90, 90)}, 90};
};

std::string story_of(const RunAnswer& run) {
    return joined(run.events, " ", [](const RunEvent& event) { return name_of(event.kind); });
}

std::string standard_words(std::string_view script) {
    const Result<Script> parsed = parse_script(script);
    return parsed ? to_string(*parsed) : parsed.error().message;
}

const Vec3& end_of(const RunAnswer& run) {
    return run.end().position.frame.origin;
}

TEST_CASE("a script is read as people type it") {
    const std::string expected = "run 3; turn -90; walk 2m; jump 0.8; wait";
    for (const char* typed :
         {"run 3;turn -90;walk 2m;jump 0.8;wait",
          "\xEF\xBB\xBFRUN 3s\r\n\r\nTurn left\r\nwalk 2 metres\r\njump 80%\r\nwait;",
          "run forward for 3 seconds, turn left 90 degrees, then walk 2m and then jump 0,8; wait until at rest"}) {
        CHECK(standard_words(typed) == expected);
    }
    CHECK(
        standard_words(
            "strafe left 1; back 2; walk back right 1 turning left; turn round walking; jump up; jump walk; wait 2") ==
        "run left 1; back 2; walk back right 1 turning left; turn 180 walking; jump 1 up; jump 1 forward walking; wait "
        "2");
}

TEST_CASE("a word that is not understood is refused with its position and the words that are") {
    using Catch::Contains;
    CHECK_THAT(standard_words("run 3; fly 2"),
               Contains("character 8, \"fly\"") && Contains("sidestep, turn, jump or wait"));
    CHECK_THAT(standard_words("run 3 jump"), Contains("character 7, \"jump\"") && Contains("\";\" starts the next"));
    CHECK_THAT(standard_words("run 1 walk"), Contains("character 7"));
    CHECK_THAT(standard_words("run 1 2"), Contains("second number"));
    for (const char* script : {"run -1", "run 601", "jump 0", "jump 1.5", "wait -2", "turn 1e9", "turn left -5"})
        CHECK_THAT(standard_words(script), Contains("out of range"));
    for (const char* script : {"", " ; ", "run", "run nan", "run inf", "run 1e999", "turn", "sidestep 2",
                               "run 1 turning", "run left right 1"})
        CHECK_FALSE(parse_script(script));
}

TEST_CASE("a script's standard words are read back as the same script") {
    constexpr std::array words{"run",     "walk", "back", "left", "right",   "turn", "jump", "wait", "up",
                               "forward", "0.5",  "1",    "2m",   "turning", ";",    ";",    ";"};
    std::mt19937 random(1);
    int sound = 0;
    for (int i = 0; i < 20'000; ++i) {
        std::string text;
        for (auto count = 1 + random() % 7; count > 0; --count)
            text += words.at(random() % words.size()) + std::string(" ");
        const Result<Script> script = parse_script(text);
        if (!script) continue;
        ++sound;
        INFO(text);
        REQUIRE(parse_script(to_string(*script)).value().actions == script->actions);
    }
    CHECK(sound > 500);
}

TEST_CASE("times, distances and turns come out the same at any frame rate") {
    const double frame_rate = GENERATE(5.0, 15.0, 30.0, 75.0, 250.0);
    Yard yard;
    const ScriptAnswer run = yard.play("run 2; turn 100; turn -10; walk 5.2m", frame_rate);
    const double step = step_seconds(frame_rate);
    CHECK(end_of(run).x == Approx(109).margin(9.5 * step / 2 + 0.001));
    CHECK(end_of(run).y == Approx(84.8).margin(2.6 * step / 2 + 0.001));
    CHECK(heading_of_frame(run.end().position.frame) == Approx(180).margin(0.001));
    CHECK(story_of(run).empty());
}

TEST_CASE("a jump keeps the keys of the action before it, unless it names its own") {
    Yard yard;
    const auto speed_of = [&](std::string_view script) { return yard.play(script).events.front().velocity.x; };
    CHECK(speed_of("run 1; jump") == Approx(9.5));
    CHECK(speed_of("walk 1; jump") == Approx(3.12));
    CHECK(speed_of("jump back") == Approx(-4.8165));
    CHECK(speed_of("run 1; jump up") == 0);
    CHECK(speed_of("run 1; wait 0.1; jump") == 0);
}

TEST_CASE("a story tells each thing once") {
    Yard yard;
    SECTION("a long push at a wall") {
        yard.block(95, 96, 3);
        const ScriptAnswer run = yard.play("run 5");
        REQUIRE(story_of(run) == "ran_into");
        CHECK(run.events[0].until == Approx(5));
        CHECK(run.events[0].explanation.decisive_reason()->event.rule == MoveRule::step_up_failed);
    }
    SECTION("a kerb") {
        yard.block(95, 100, 0.55F);
        CHECK(story_of(yard.play("run 2")) == "stepped_up stepped_down");
    }
    SECTION("a ledge holds a player, who must jump down") {
        yard.block(85, 95, 6);
        yard.run.start = spot(90, 90, 6.01F);
        const ScriptAnswer run = yard.play("run 1; jump 0.1; jump; wait");
        REQUIRE(story_of(run) == "held_at_edge jumped jump_ignored landed came_to_rest");
        CHECK(run.events[3].height == Approx(6.35).margin(0.02));
        CHECK(run.events[3].hops == 1);
        CHECK(run.events[3].obstacle->channel == Channel::terrain);
        CHECK(run.events[4].slide == Approx(end_of(run).x - run.events[3].position.frame.origin.x));
    }
    SECTION("a creature without edge_slide runs off it") {
        yard.block(85, 95, 6);
        yard.run.start = spot(90, 90, 6.01F);
        yard.run.mover.flags.edge_slide = false;
        CHECK(story_of(yard.play("run 1; wait")) == "left_ground landed came_to_rest");
    }
    SECTION("an arrow") {
        yard.block(95, 96, 3);
        make_missile(yard.run, true);
        yard.run.start = spot(90, 90, 2);
        yard.run.velocity = shot_velocity(20, 90, 0);
        const ScriptAnswer run = yard.play("wait");
        REQUIRE(story_of(run) == "launched hit landed came_to_rest");
        CHECK(run.events[1].first_hit);
        CHECK_FALSE(run.events[2].first_hit);
    }
    SECTION("the end of the world") {
        const ScriptAnswer run = yard.play("run 20; turn 90");
        CHECK(story_of(run) == "lost");
        CHECK(run.spans.size() == 1);
        CHECK(run.last_position().frame.origin.x == Approx(192).margin(0.5));
    }
}

TEST_CASE("a body that never comes to rest ends at the limit of a wait") {
    Yard yard;
    yard.run.friction = 0;
    yard.run.velocity = Vec3{1, 0, 0};
    const ScriptAnswer run = yard.play("wait");
    CHECK(run.spans[0].timed_out);
    CHECK(run.spans[0].end == Approx(Script::max_wait));
    CHECK(run.outcome.ending == RunEnding::sliding);
}

TEST_CASE("an arrow that is aimed passes through its mark") {
    Yard yard;
    make_missile(yard.run, true);
    yard.run.start = spot(90, 90, 2);
    yard.run.velocity = shot_velocity(20, 90, pitch_to_hit({30, 0, 3}, 20, true).value());
    yard.run.frames.assign(8, {30 / double{yard.run.velocity->x} / 8});
    check_near(end_of(yard.runner().run(yard.run).value()), {120, 90, 5}, 0.002);
    CHECK_FALSE(pitch_to_hit({41, 0, 0}, 20, true));  // Its range is 20 * 20 / 9.8.
}

TEST_CASE("the least power and skill onto a ledge are those of its height") {
    Yard yard;
    yard.block(94, 104, 2);
    const JumpAnswer answer = yard.jump_to(94.5F, 2);
    CHECK_FALSE(answer.can_walk);
    REQUIRE(answer.running.least_power);
    REQUIRE(answer.running.least_skill);
    for (const JumpAttempt& attempt : {*answer.running.least_power, *answer.running.least_skill}) {
        // The foot can land on the rim from a little below it, and the script then walks on.
        CHECK(*jump_height(attempt.query.performance.character, attempt.power) == Approx(1.8).margin(0.25));
        CHECK(end_of(attempt.run).z == Approx(2.005).margin(0.001));
    }

    const double skill = answer.running.least_skill->query.performance.character.jump_skill;
    CHECK(yard.jump_to(94.5F, 2, {.jump_skill = skill}).running.least_power);
    const JumpAnswer weaker = yard.jump_to(94.5F, 2, {.jump_skill = skill - 10});
    REQUIRE_FALSE(weaker.lands());
    CHECK(weaker.running.best_miss->power == 1);
    CHECK_THAT(story_of(weaker.running.best_miss->run), Catch::Contains("hit"));
}

TEST_CASE("a gap that a standing jump misses is cleared from its edge") {
    Yard yard;
    yard.block(85, 98, 8);
    yard.block(108, 118, 8);
    yard.run.start = spot(90, 90, 8.01F);
    const JumpAnswer answer = yard.jump_to(109, 8);
    CHECK_FALSE(answer.standing.least_power);
    REQUIRE(answer.running.least_power);
    CHECK(answer.running.least_power->takeoff.frame.origin.x == Approx(98).margin(0.5));
    CHECK(end_of(answer.running.least_power->run).z == Approx(8.005).margin(0.001));
}

TEST_CASE("the ground beside a goal is no landing on it") {
    Yard yard;
    yard.block(94, 96, 1);
    const JumpAnswer answer = yard.jump_to(94.1F, 1, {.exhausted = true}, 2);
    CHECK_FALSE(answer.lands());
    CHECK(glm::length(displacement(answer.running.best_miss->run.end().position, answer.goal)) < 2);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
