// What must hold for any walk, tried on the sample world's walks and on seeded variations of them.
#include <numeric>
#include <random>
#include <thread>

#include "libphysics/query/run_player.hpp"
#include "libphysics/query/walk.hpp"
#include "tests/libphysics/allocations.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/walks.hpp"
#include "tools/json/query_output.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::tools;

struct Sample {
    World world{require(DatPair::open(testing::source_path("examples/hamlet")))};
    std::vector<WalkQuery> walks = testing::read_walks(testing::source_path("examples/hamlet"));

    /// Adds, for every fourth walk, one with the same start and offsets at random.
    Sample() {
        std::mt19937 random(1);
        const auto within = [&](float reach) { return reach * (static_cast<float>(random() % 2001) / 1000 - 1); };
        for (std::size_t i = 0, count = walks.size(); i < count; i += 4) {
            WalkQuery varied = walks[i];
            for (Vec3& offset : varied.offsets) offset = {within(2), within(2), within(0.5F)};
            walks.push_back(std::move(varied));
        }
    }

    WalkAnswer run(QueryRunner& runner, std::size_t index, Explain explain) const {
        WalkQuery walk = walks[index];
        walk.explain = explain;
        return require(runner.run(walk));
    }

    std::vector<std::string> answers(Explain explain = Explain::nothing) const {
        QueryRunner runner(world);
        std::vector<std::string> all(walks.size());
        for (std::size_t i = 0; i < walks.size(); ++i) all[i] = testing::answer_text(run(runner, i, explain));
        return all;
    }
};

void check_same(const std::vector<std::string>& found, const std::vector<std::string>& expected) {
    REQUIRE(expected.size() > 3000);
    for (std::size_t i = 0; i < expected.size(); ++i) REQUIRE(found.at(i) == expected[i]);
}

TEST_CASE("answers depend neither on the order of the queries nor on the number of threads") {
    const std::vector<std::string> expected = Sample().answers();
    const std::size_t thread_count = GENERATE(1U, 4U);

    const Sample sample;  // Its landblocks are not loaded yet, so the threads race for them.
    std::vector<std::size_t> order(sample.walks.size());
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::mt19937(2));
    std::vector<std::string> found(order.size());
    std::vector<std::thread> threads(thread_count);
    for (std::size_t first = 0; first < thread_count; ++first) {
        threads[first] = std::thread([&, first] {
            QueryRunner runner(sample.world);
            for (std::size_t i = first; i < order.size(); i += thread_count)
                found[order[i]] = testing::answer_text(sample.run(runner, order[i], Explain::nothing));
        });
    }
    for (std::thread& thread : threads) thread.join();
    check_same(found, expected);
}

TEST_CASE("a walk gives the same answer with and without an observer") {
    const Sample sample;
    check_same(sample.answers(Explain::trace), sample.answers());
}

TEST_CASE("every move that is held back, and every start that does not fit, has a reason") {
    const Sample sample;
    QueryRunner runner(sample.world);
    for (std::size_t index = 0; index < sample.walks.size(); ++index) {
        const WalkAnswer answer = sample.run(runner, index, Explain::reasons);
        INFO(JsonWriter().value(sample.walks[index]).take_text());
        if (answer.start.misfit == Misfit::in_wall || answer.start.misfit == Misfit::no_room) {
            REQUIRE(answer.start_explanation.decisive);
        }
        for (std::size_t i = 0; i < answer.steps.size(); ++i) {
            const MoveResult& step = answer.steps[i];
            const bool held_back =
                step.status == MoveStatus::refused || step.collision_normal || answer.explanations[i].undone > 0;
            if (held_back) REQUIRE(answer.explanations[i].decisive);
        }
    }
}

TEST_CASE("a transition allocates nothing once its cells are loaded") {
    const Sample sample;
    Resolver resolver(sample.world);
    const std::uint64_t at_first = testing::allocations();
    std::uint64_t transitions = 0;
    std::uint64_t allocated = 0;
    for (const WalkQuery& walk : sample.walks) {
        // This loads the cells, and leaves the query's objects with the resolver.
        const WalkAnswer answer = require(run_walk(sample.world, resolver, walk));
        const std::uint64_t before = testing::allocations();
        if (!walk.airborne)
            require(resolver.place(answer.mover, walk.start, walk.slide ? Sliding::allowed : Sliding::forbidden));
        MoverState state = answer.start.state;
        for (std::size_t i = 0; i < answer.steps.size(); ++i, ++transitions) {
            state = require(resolver.move_by(answer.mover, state, walk.offsets[i])).state;
        }
        allocated += testing::allocations() - before;
    }
    CHECK(testing::allocations() > at_first);  // The counter does count.
    CHECK(transitions > 15'000);
    CHECK(allocated == 0);
}

TEST_CASE("a step allocates nothing once its cells are loaded, and being explained changes no run") {
    const World world(require(DatPair::open(testing::source_path("examples/hamlet"))));
    Resolver resolver(world);
    std::uint64_t steps = 0;
    std::uint64_t allocated = 0;
    for (RunQuery run : testing::read_queries<RunQuery>(testing::source_path("examples/hamlet/runs.jsonl.zst"))) {
        run.explain = Explain::trace;
        // This loads the cells, and leaves the query's objects with the resolver.
        const RunAnswer answer = require(run_frames(world, resolver, run));
        const std::uint64_t before = testing::allocations();
        MovingBody body{answer.mover, answer.start.state, run.friction, run.align_path, run.mover.scale};
        MotionClock clock;
        for (const RunFrame& frame : first_of(run.frames, answer.frames.size())) {
            if (frame.launch) launch(body, *frame.launch);
            if (frame.jump) jump(body, frame.controls, *frame.jump);
            for (const double seconds : clock.frame(frame.seconds)) {
                require(take_step(resolver, body, frame.controls, seconds));
                ++steps;
            }
        }
        allocated += testing::allocations() - before;
        REQUIRE(body.state.position.frame == answer.end().position.frame);
    }
    CHECK(steps == 18'258);
    CHECK(allocated == 0);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
