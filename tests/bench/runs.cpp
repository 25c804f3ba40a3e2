// What it costs to run in circles through the sample world's village, as rows of a Markdown table:
//
//     bench_runs examples/hamlet
//
// Loading the landblocks is not timed.
#include <fmt/core.h>

#include <ctime>
#include <exception>

#include "datscope/physics/script.hpp"
#include "libdat/support/text.hpp"
#include "tools/io/process.hpp"
#include "tools/io/refusal.hpp"

namespace {

using namespace datscope;
using namespace datscope::tools;

/// CPU milliseconds, as the mean over a second.
template <class Query>
double cost_of(QueryRunner& runner, const Query& query) {
    if (require(runner.run(query)).is_lost()) refuse("the runner is lost, so this is not the sample world");
    const std::clock_t start = std::clock();
    int times = 0;
    for (; std::clock() - start < CLOCKS_PER_SEC; ++times) require(runner.run(query));
    return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / times;
}

void measure(const std::filesystem::path& folder) {
    const World world(require(DatPair::open(folder)));
    QueryRunner runner(world);
    const auto circling = [&](std::string_view script) {
        return ScriptQuery{{{.start = {CellId(0x7F7F002A), {{141, 39.9F, 98}}}}, 250}, require(parse_script(script))};
    };
    const auto print_row = [](std::string_view work, double minute, double ten_minutes) {
        fmt::print("| {} | {:.1f} | {:.1f} | {:.1f} |\n", work, minute, ten_minutes, ten_minutes / minute);
    };
    const ScriptQuery minute = circling("run 60 turning right");
    const ScriptQuery ten_minutes = circling("run 600 turning right");
    const auto frames_of = [&](const ScriptQuery& script) {
        RunQuery run = require(runner.run(script)).query;
        run.explain = Explain::nothing;
        return run;
    };
    print_row("A `run` query", cost_of(runner, frames_of(minute)), cost_of(runner, frames_of(ten_minutes)));
    print_row("A script, with its story and at three rates", cost_of(runner, minute), cost_of(runner, ten_minutes));
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> arguments = os::arguments(argc, argv);
        if (arguments.size() != 1) refuse("give the folder of the sample world");
        measure(to_path(arguments.front()));
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "bench_runs: %s\n", error.what());
        return 2;
    }
}
