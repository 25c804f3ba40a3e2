// How many transitions the library makes in a CPU second, on the walks of a world's queries:
//
//     bench_transitions examples/hamlet
//
// A transition is one placement or one move. Reading the queries and loading the landblocks are not timed.
#include <fmt/core.h>

#include <ctime>
#include <exception>
#include <vector>

#include "libdat/support/text.hpp"
#include "tests/support/walks.hpp"
#include "tools/io/process.hpp"
#include "tools/io/refusal.hpp"

namespace {

using namespace datscope;
using namespace datscope::tools;

constexpr double least_seconds = 2;

/// Gives the number of transitions.
std::uint64_t run_all(QueryRunner& runner, const std::vector<WalkQuery>& walks) {
    std::uint64_t transitions = 0;
    for (const WalkQuery& walk : walks) {
        transitions += require(runner.run(walk)).steps.size() + (walk.airborne ? 0 : 1);
    }
    return transitions;
}

void measure(const std::filesystem::path& folder) {
    const World world(require(DatPair::open(folder)));
    const std::vector<WalkQuery> walks = testing::read_walks(folder);
    QueryRunner runner(world);
    run_all(runner, walks);

    const std::clock_t start = std::clock();
    std::uint64_t transitions = 0;
    double seconds = 0;
    while (seconds < least_seconds) {
        transitions += run_all(runner, walks);
        seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    fmt::print("{:.0f} transitions per CPU second\n", static_cast<double>(transitions) / seconds);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> arguments = os::arguments(argc, argv);
        if (arguments.size() != 1) refuse("give the folder of a world that has a queries.jsonl.zst");
        measure(to_path(arguments.front()));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_transitions: %s\n", error.what());
        return 2;
    }
}
