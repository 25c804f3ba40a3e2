// The rules of docs/model/motion.md 1 to 4 that the expected files do not cover.
#include <cmath>

#include "datscope/physics/player_speeds.hpp"
#include "tests/libphysics/movement/stage.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::testing;

std::vector<double> steps_of(MotionClock& clock, double seconds) {
    const MotionClock::Steps steps = clock.frame(seconds);
    return {steps.begin(), steps.end()};
}

void check_steps(MotionClock& clock, double seconds, const std::vector<double>& expected) {
    CHECK_THAT(steps_of(clock, seconds), Catch::Approx(expected).margin(1e-12));
}

StepResult step(Stage& stage, MovingBody& body, double seconds, const Controls& controls = {}) {
    const Result<StepResult> taken = take_step(stage.resolver, body, controls, seconds);
    REQUIRE(taken);
    return *taken;
}

MovingBody standing(Stage& stage, const Mover& mover = human()) {
    return {mover, stage.stand(mover, spot(12, 12))};
}

MovingBody bolt(const Position& position, const Vec3& velocity, bool gravity = false) {
    const std::array<Sphere, 1> ball{{{{}, 0.1F}}};
    MovingBody body{make_mover(ball, 0, 0, {.missile = true, .gravity = gravity}), {position}};
    body.align_path = true;
    launch(body, velocity);
    return body;
}

const Vec3& origin_of(const MovingBody& body) {
    return body.state.position.frame.origin;
}

TEST_CASE("the clock cuts long frames, keeps a small remainder and loses what is past two seconds") {
    MotionClock clock;
    check_steps(clock, 0.02, {});
    check_steps(clock, 0.02, {0.04});
    check_steps(clock, 0.41, {0.2, 0.2});
    check_steps(clock, 0.02, {});
    check_steps(clock, 0.02, {0.05});
    check_steps(clock, 0.25, {0.2, 0.05});
    check_steps(clock, 2.5, {});
    check_steps(clock, 0.2, {0.2});
    check_steps(clock, 2, std::vector<double>(10, 0.2));
}

TEST_CASE("a frame of a thirtieth of a second is a step, give or take a millionth") {
    MotionClock clock;
    check_steps(clock, 0.033333, {0.033333});
    check_steps(clock, 0.033332, {});
    for (const auto& [rate, expected] : {std::pair(30, 30U), {60, 30U}, {75, 25U}, {100, 25U}, {20, 20U}}) {
        MotionClock steady;
        std::size_t steps = 0;
        for (int frame = 0; frame < rate; ++frame) steps += steady.frame(1.0 / rate).size();
        CHECK(steps == expected);
    }
}

TEST_CASE("a step of 0.2 s follows the parabola, and a dropped body hangs for its first") {
    Stage stage;
    MovingBody body{human(), {spot(12, 12, 20)}};
    CHECK_FALSE(step(stage, body, 0.2).move);
    check_near(origin_of(body), {12, 12, 20});
    check_near(body.state.velocity, {0, 0, -1.96F});
    step(stage, body, 0.2);
    check_near(origin_of(body), {12, 12, 20 - 1.96F * 0.2F - 4.9F * 0.04F});
}

TEST_CASE("a sled stops dead when slow, and on level ground has its own friction") {
    Stage stage;
    Mover sled = human();
    sled.bounce.sledding = true;
    const auto speed_after = [&](float speed) {
        MovingBody body = standing(stage, sled);
        body.friction = 0.5F;
        launch(body, {speed, 0, 0});
        return step(stage, body, 0.1).velocity.x;
    };
    CHECK(speed_after(1.24F) == 0);
    CHECK(speed_after(1.26F) == Approx(1.26 * std::pow(0.5, 0.1)));
    CHECK(speed_after(8) == Approx(8 * std::pow(0.5, 0.1)));
}

TEST_CASE("a sled glides only on a slope of over ten degrees, and at 2.5 m/s or more") {
    Mover sled = human();
    sled.bounce.sledding = true;
    const auto kept = [&](int rise, float speed) {  // Of 2 m in 24 each, so 2 is 9.5 degrees and 3 is 14.
        WorldBuilder made;
        made.land(test_block, [&](int column, int /*row*/) { return rise * column; });
        Stage stage(made);
        MovingBody body{sled, stage.stand(sled, spot(12, 12, static_cast<float>(rise) + 0.1F))};
        launch(body, {0, speed, 0});
        return step(stage, body, 0.1).velocity.y / speed;
    };
    CHECK(kept(3, 2.5F) == Approx(std::pow(0.8, 0.1)));
    CHECK(kept(3, 2.4F) == Approx(std::pow(0.05, 0.1)));
    CHECK(kept(2, 2.5F) == Approx(std::pow(0.05, 0.1)));
}

TEST_CASE("a sled faces the level part of its velocity, and stays upright") {
    Stage stage;
    MovingBody body{human(), {spot(12, 12, 10)}};
    body.mover.bounce.sledding = true;
    launch(body, {-3, -3, 4});
    step(stage, body, 0.1);
    check_near(Transform(body.state.position.frame).y_axis(), {-0.7071F, -0.7071F, 0});
}

TEST_CASE("align_path pitches about x along the flight, with no roll") {
    Stage stage;
    MovingBody body = bolt(spot(12, 12, 10), {3, 0, 4});
    step(stage, body, 0.1);
    const Transform frame(body.state.position.frame);
    check_near(frame.y_axis(), {0.6F, 0, 0.8F});
    check_near(frame.x_axis(), {0, -1, 0});

    launch(body, {0, 0, -5});
    step(stage, body, 0.1);
    check_near(Transform(body.state.position.frame).y_axis(), {0, 0, -1});
}

TEST_CASE("a missile whose only hit is to land becomes an ordinary body") {
    Stage stage;
    // In contact but not on walkable ground, as at the foot of a cliff, so the terrain does not count as a hit.
    MovingBody body = bolt(spot(12, 12, 0.1F), {1, 0, 0});
    body.state.contact = Contact{{{0, 0, 1}, 0}, Resolver::level_ground_cell};
    const StepResult landing = step(stage, body, 0.1);
    REQUIRE(body.state.on_walkable);
    REQUIRE_FALSE(landing.move->hit_environment);
    CHECK(landing.first_hit);
    CHECK_FALSE(body.mover.flags.missile);
    CHECK_FALSE(body.align_path);
}

TEST_CASE("an object that ignores collisions stops a missile without ending its flight") {
    const std::uint32_t state = GENERATE(0U, physics_state::ignore_collisions);
    Stage stage;
    stage.add(Sphere{{}, 1}, spot(14, 12, 5), {}, state);
    MovingBody body = bolt(spot(12, 12, 5), {10, 0, 0});
    const StepResult hit = step(stage, body, 0.2);
    REQUIRE(hit.move->touched.size() == 1);
    CHECK(hit.first_hit == (state == 0));
}

TEST_CASE("a body that flies out of every cell is lost") {
    Stage stage;
    MovingBody body = bolt(spot(23, 12, 5), {20, 0, 0});
    CHECK(step(stage, body, 0.2).is_lost());
    check_near(origin_of(body), {27, 12, 5});
}

TEST_CASE("elasticity counts as at most 0.1 and at least 0") {
    const auto [given, rebound] = GENERATE(std::pair(0.8F, 1.0F), std::pair(-1.0F, 0.0F), std::pair(0.05F, 0.5F));
    Stage stage;
    MovingBody body{human({}), {spot(12, 12, 0.5F)}};
    body.mover.bounce.elasticity = given;
    launch(body, {0, 0, -10});
    step(stage, body, 0.1);
    check_near(body.state.velocity, {0, 0, rebound});
}

TEST_CASE("a jump needs gravity and walkable ground, and no velocity is over 50") {
    Stage stage;
    MovingBody weightless = standing(stage, human({}));
    CHECK_FALSE(jump(weightless, {}, 5));
    MovingBody body = standing(stage);
    REQUIRE(jump(body, {.takeoff = {0, 60, 7}}, 80));
    check_near(body.state.velocity, {0, 30, 40});
    CHECK(body.state.contact);
    CHECK_FALSE(jump(body, {}, 5));
}

TEST_CASE("a step that makes no sense is refused, and leaves the body as it was") {
    Stage stage;
    MovingBody body = standing(stage);
    CHECK_FALSE(take_step(stage.resolver, body, {}, -0.1));
    CHECK_FALSE(take_step(stage.resolver, body, {}, 0.21));
    CHECK_FALSE(take_step(stage.resolver, body, {.own = {NAN, 0, 0}}, 0.1));
    CHECK_FALSE(take_step(stage.resolver, body, {.turn = INFINITY}, 0.1));
    body.friction = 1.5F;
    CHECK_FALSE(take_step(stage.resolver, body, {.own = {1, 0, 0}}, 0.1));
    check_near(origin_of(body), {12, 12, 0.005F});
}

TEST_CASE("the run rate follows skill, load and stamina") {
    CHECK(run_rate({.run_skill = 110}) == Approx(1.975806).margin(1e-6));
    CHECK(run_rate({.run_skill = 800}) == 4.5);
    CHECK(run_rate({.run_skill = 801}) == Approx(1 + 2.75 * 801 / 1001));
    CHECK(run_rate({.run_skill = 200, .load = 1}) == 2.375);
    CHECK(run_rate({.run_skill = 200, .load = 1.5}) == 1.6875);
    CHECK(run_rate({.run_skill = 200, .load = 3}) == 1);
    CHECK(run_rate({.run_skill = 800, .exhausted = true}) == 1);
    CHECK(load_of(15'000, 100) == 1);
    CHECK(load_of(15'000, 100, 1) == Approx(150.0 / 180));
    CHECK(load_of(15'000, 100, 9) == 0.5);
}

TEST_CASE("a jump's speed is the recorded one, and its height has a least") {
    CHECK(*jump_speed({.jump_skill = 75}, 0.5086846) == Approx(3.5456367).margin(1e-6));
    CHECK(*jump_height({.jump_skill = 1300}, 1) == Approx(11.15));
    CHECK(*jump_height({.jump_skill = 1300, .load = 1.5}, 0.5) == Approx(11.15 / 4));
    CHECK(*jump_height({}, 0.001) == 0.35);
    CHECK(*jump_height({.jump_skill = 1300, .exhausted = true}, 1) == 0.35);
    CHECK_FALSE(jump_speed({.load = 2}, 1));
}

TEST_CASE("keys give the speeds of the table, and only the take-off is held to a run's") {
    const Character runner{.run_skill = 200};  // A rate of 2.375.
    const auto check_keys = [&](const HeldKeys& keys, const Vec3& own, const Vec3& takeoff) {
        check_near(controls_of(runner, keys).own, own);
        check_near(controls_of(runner, keys).takeoff, takeoff);
    };
    check_keys({.forward = 1}, {0, 9.5F, 0}, {0, 9.5F, 0});
    check_keys({.forward = 1, .walking = true}, {0, 2.6F, 0}, {0, 3.12F, 0});
    check_keys({.forward = -1}, {0, -4.01375F, 0}, {0, -4.8165F, 0});
    check_keys({.forward = -1, .walking = true}, {0, -1.69F, 0}, {0, -2.028F, 0});
    check_keys({.right = -1, .walking = true}, {-1.56F, 0, 0}, {-1.56F, 0, 0});
    check_keys({.forward = 1, .right = 1}, {3.705F, 9.5F, 0}, {3.4518F, 8.8507F, 0});
    CHECK(controls_of({.run_skill = 400}, {.right = 1}).own.x == 3.75F);
    CHECK(controls_of(runner, {.clockwise = 1}).turn == Approx(128.92).margin(0.005));
    CHECK(controls_of(runner, {.clockwise = -1, .walking = true}).turn == Approx(-85.94).margin(0.005));
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
