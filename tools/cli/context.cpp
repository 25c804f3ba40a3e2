#include "tools/cli/context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "libdat/support/ascii.hpp"
#include "libdat/support/os.hpp"
#include "tools/cli/dat_folder.hpp"
#include "tools/formats/text_table.hpp"

namespace datscope::tools {
namespace {

namespace fs = std::filesystem;

void write_to_standard_error(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

/// Redraws one line of a terminal, but only once a run has proved long enough to need it.
class ProgressLine {
public:
    explicit ProgressLine(std::string label) : label_(std::move(label)) {}

    void operator()(std::size_t done, std::size_t total) {
        if (done < total && Clock::now() < next_) return;
        next_ = Clock::now() + interval;
        const std::string line =
            done < total ? fmt::format("{}: {} of {}", label_, with_commas(done), with_commas(total)) : "";
        if (width_ > 0 || !line.empty())
            write_to_standard_error(fmt::format("\r{:<{}}\r", line, std::max<std::size_t>(width_, 1)));
        width_ = line.size();
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds interval{200};

    std::string label_;
    Clock::time_point next_ = Clock::now() + interval;
    std::size_t width_ = 0;
};

/// A line for each problem, except that the gaps of a partial cell file, and floods of one cause, are summed up.
std::vector<std::string> complaints(const std::vector<Problem>& problems) {
    std::map<std::pair<std::optional<DatKind>, Cause>, std::vector<const Problem*>> groups;
    for (const Problem& problem : problems) groups[{problem.dat, problem.cause}].push_back(&problem);

    std::vector<std::string> lines;
    for (const auto& [key, group] : groups) {
        if (key == std::pair(std::optional(DatKind::cell), Cause::missing_record) && group.size() > 3) {
            lines.push_back(fmt::format("{}; {} more like it, as is usual in a partial cell file; datcheck lists them",
                                        to_string(*group.front()), with_commas(group.size() - 1)));
            continue;
        }
        const std::size_t shown = std::min<std::size_t>(group.size(), 50);
        for (std::size_t i = 0; i < shown; ++i) {
            lines.push_back((group[i]->severity == Severity::note ? "note: " : "") + to_string(*group[i]));
        }
        if (shown < group.size()) {
            lines.push_back(fmt::format("and {} more of {}; datcheck lists damaged records",
                                        with_commas(group.size() - shown), name_of(key.second)));
        }
    }
    return lines;
}

}  // namespace

Context::Context(std::string tool, std::vector<std::string> arguments, SharedOptions options)
    : tool_(std::move(tool)), arguments_(std::move(arguments)), options_(std::move(options)) {}

Context::~Context() = default;

fs::path Context::dat_folder() const {
    if (options_.dats) return os::to_path(*options_.dats);
    return options_.demo ? sample_folder() : default_dat_folder();
}

const World& Context::world() {
    if (!world_) world_ = std::make_unique<World>(require(DatPair::open(dat_folder())));
    return *world_;
}

std::optional<fs::path> Context::output_path() const {
    if (!options_.output || *options_.output == "-") return std::nullopt;
    if (options_.output->empty()) refuse("the name after -o is empty");
    return os::to_path(*options_.output);
}

Output& Context::out() {
    if (!output_) {
        const std::optional<fs::path> path = output_path();
        output_ = path && !options_.output_is_folder ? std::make_unique<Output>(*path) : std::make_unique<Output>();
    }
    return *output_;
}

std::string Context::output_extension() const {
    if (options_.output_is_folder) return {};
    fs::path name = os::to_path(lower_case(options_.output.value_or("")));
    if (name.extension() == ".zst") name.replace_extension();
    return os::to_utf8(name.extension());
}

fs::path Context::output_folder() const {
    const std::optional<fs::path> folder = output_path();
    if (!folder) refuse("name the folder to write into with -o DIR");
    make_folder(*folder);
    return *folder;
}

bool Context::wants_json() const {
    return options_.json || output_extension() == ".json" || output_extension() == ".jsonl";
}

unsigned Context::jobs() const {
    return options_.jobs != 0 ? options_.jobs : std::max(std::thread::hardware_concurrency(), 1U);
}

SurveyOptions Context::survey_options(std::string label) const {
    SurveyOptions survey{jobs()};
    if (os::is_terminal(stderr)) survey.progress = ProgressLine(std::move(label));
    return survey;
}

void Context::say(std::string_view message) const {
    write_to_standard_error(fmt::format("{}: {}\n", tool_, message));
}

std::vector<Problem> Context::problems_met() const {
    std::vector<Problem> problems = world_ ? world_->problems().problems() : std::vector<Problem>();
    const auto broken = std::ranges::find(problems, Cause::bad_directory, &Problem::cause);
    if (broken != problems.end()) refuse(to_string(*broken));
    return problems;
}

int Context::run(const std::function<void(Context&)>& action) {
    try {
        action(*this);
    } catch (const Refusal& refusal) {
        // A record that cannot be read counts as absent, so damage may be the true reason for the refusal.
        std::vector<Problem> damage = problems_met();
        std::erase_if(damage, [&](const Problem& problem) {
            return problem.severity != Severity::error || to_string(problem) == refusal.what();
        });
        for (const std::string& line : complaints(damage)) say(line);
        throw;
    }

    const std::vector<Problem> problems = problems_met();
    if (output_) output_->commit();
    for (const std::string& line : complaints(problems)) say(line);
    const bool damaged = std::ranges::any_of(problems, [](const Problem& p) { return p.severity != Severity::note; });
    return damaged || found_something_ ? 1 : 0;
}

}  // namespace datscope::tools
