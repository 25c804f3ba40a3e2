#include "tools/cli/context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iterator>
#include <map>
#include <thread>
#include <tuple>

#include "libdat/support/text.hpp"
#include "tools/cli/dat_folder.hpp"
#include "tools/io/last_resorts.hpp"
#include "tools/io/process.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/printable.hpp"
#include "tools/scene/page.hpp"

namespace datscope::tools {
namespace {

namespace fs = std::filesystem;

void write_to_standard_error(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

std::string line_of(std::string_view tool, std::string_view message) {
    return fmt::format("{}: {}\n", tool, printable_line(message));
}

std::string rewritten_text(const DatFile& file) {
    return fmt::format("{} was changed while it was being read; run the command again", to_utf8(file.path()));
}

/// "sql" for "../world/sql/".
std::string last_name_of(const std::string& given) {
    const fs::path path = to_path(given);
    return to_utf8((path.has_filename() ? path : path.parent_path()).filename());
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

/// A line for each of these problems of one cause. Those that miss the same thing share one.
std::vector<std::string> lines_of(const std::vector<const Problem*>& group) {
    constexpr std::size_t most_lines = 50;
    const Cause cause = group.front()->cause;
    const bool names_absence = cause == Cause::missing_record || cause == Cause::missing_cell_struct;
    std::map<std::string_view, std::size_t> referrers;
    std::vector<const Problem*> distinct;
    for (const Problem* problem : group) {
        if (!names_absence || ++referrers[problem->message] == 1) distinct.push_back(problem);
    }

    std::vector<std::string> lines;
    for (const Problem* problem : first_of(distinct, most_lines)) {
        lines.push_back((problem->severity == Severity::note ? "note: " : "") + to_string(*problem));
        if (const std::size_t count = referrers[problem->message]; count > 1) {
            lines.back() += fmt::format("; {} records name it, and datcheck lists them", with_commas(count));
        }
    }
    if (distinct.size() > most_lines) {
        lines.push_back(fmt::format("and {} more of {}; datcheck lists damaged records",
                                    with_commas(distinct.size() - most_lines), name_of(cause)));
    }
    return lines;
}

/// The problems as lines of text. The gaps of a partial cell file, and floods of one cause, are summed up.
std::vector<std::string> complaints(const std::vector<Problem>& problems) {
    using Kind = std::tuple<std::optional<DatKind>, Cause, Severity>;
    constexpr Kind gap{DatKind::cell, Cause::missing_record, Severity::warning};
    std::map<Kind, std::vector<const Problem*>> groups;
    for (const Problem& problem : problems) groups[{problem.dat, problem.cause, problem.severity}].push_back(&problem);

    std::vector<std::string> lines;
    for (const auto& [kind, group] : groups) {
        if (kind == gap && group.size() > 3) {
            lines.push_back(fmt::format("{}; {} more like it, as is usual in a partial cell file; datcheck lists them",
                                        to_string(*group.front()), with_commas(group.size() - 1)));
        } else {
            std::ranges::move(lines_of(group), std::back_inserter(lines));
        }
    }
    return lines;
}

}  // namespace

std::string path_argument(const std::string& given, const char* stand_in) {
    const std::string path = given.substr(0, given.find_last_not_of("\\/") + 1);
    const bool is_plain = !path.empty() && path.find_first_of("\"$`%!") == std::string::npos &&
                          path.find("\\\\") == std::string::npos && path.find("\xE2\x80") == std::string::npos &&
                          printable_line(path) == path;
    return is_plain ? fmt::format("\"{}\"", path) : stand_in;
}

Context::Context(std::string tool, std::vector<std::string> arguments, SharedOptions options)
    : tool_(std::move(tool)), arguments_(std::move(arguments)), options_(std::move(options)) {}

Context::~Context() = default;

std::vector<std::string> Context::portable_command() const {
    constexpr std::array<std::string_view, 6> local{"-o", "--output", "--dats", "--dat-dir", "-j", "--jobs"};
    std::vector<std::string> command{tool_};
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
        const std::string_view argument = arguments_[i];
        const std::string_view name = argument.substr(0, argument.starts_with("--") ? argument.find('=') : 2);
        if (name == "--server" || name == "--against") {
            const bool is_apart = name == argument && i + 1 < arguments_.size();
            command.emplace_back(name);
            command.push_back(last_name_of(is_apart ? arguments_[++i] : arguments_[i].substr(argument.find('=') + 1)));
        } else if (std::ranges::find(local, name) == local.end()) {
            command.emplace_back(argument);
        } else if (name == argument) {
            ++i;  // Its value.
        }
    }
    return command;
}

std::string Context::scene_title() const {
    return joined(portable_command(), " ", [](const std::string& word) {
        std::error_code not_a_path;
        const bool is_path = word.find_first_of("/\\") != std::string::npos && exists(to_path(word), not_a_path);
        return is_path ? last_name_of(word) : word;
    });
}

const fs::path& Context::dat_folder() {
    if (dat_folder_) return *dat_folder_;
    if (options_.dats && options_.dats->empty()) refuse("the name after --dats is empty");
    if (options_.dats) return dat_folder_.emplace(to_path(*options_.dats));
    return dat_folder_.emplace(options_.demo ? sample_folder() : default_dat_folder([this](const std::string& note) {
        say("note: " + note);
    }));
}

std::string Context::dats_option() const {
    std::vector<std::string> words;
    if (names_dats()) words.push_back(options_.dats ? "--dats " + path_argument(*options_.dats, "FOLDER") : "--demo");
    for (const std::string& path : options_.server.paths) words.push_back("--server " + path_argument(path, "PATH"));
    if (server_) {
        const ServerSetting& setting = server_->setting;
        if (setting.doors_open) words.emplace_back(*setting.doors_open ? "--open all" : "--close all");
        for (const auto& [guid, open] : setting.door_open)
            words.push_back(fmt::format("{} 0x{:08X}", open ? "--open" : "--close", guid));
        if (!setting.creatures) words.emplace_back("--no-creatures");
    }
    return joined(words, " ");
}

Result<DatPair> Context::open_dats(const fs::path& folder, const std::optional<fs::path>& lender) {
    Result<DatPair> dats = DatPair::open(folder);
    if (!dats && lender) {
        if (const std::optional<CompletedPair> completed = complete_pair(folder, *lender)) {
            say(fmt::format("note: {} has only one of the two files, so the other is {}", to_utf8(folder),
                            to_utf8(completed->dats.file(completed->lent).path())));
            dats = completed->dats;
        }
    }
    if (!dats) return dats;
    for (const DatFile& file : {dats->portal, dats->cell}) {
        files_.reads(to_utf8(file.path()), "a DAT that is read");
        if (const std::optional<os::FileStamp> stamp = os::stamp_of(file.path()))
            opened_dats_.emplace_back(file, *stamp);
        os::end_if_unreadable(file.bytes(), line_of(tool_, rewritten_text(file)));
    }
    return dats;
}

void Context::require_dats_unchanged() const {
    for (const auto& [file, stamp] : opened_dats_) {
        const std::optional<os::FileStamp> now = os::stamp_of(file.path());
        if (now && stamp.is_rewritten_as(*now)) refuse(rewritten_text(file));
    }
}

const World& Context::world() {
    // The DATs come first, since they fail at once and the server's SQL takes time.
    return world_ ? *world_ : make_world(require(open_dats(dat_folder(), lender_)));
}

const World& Context::make_world(DatPair dats) {
    world_ = std::make_unique<World>(std::move(dats), server().setting);
    return *world_;
}

const LoadedServer& Context::server(bool reports_complaints) {
    if (server_) return *server_;
    server_ = load_server(*this, options_.server);
    ServerSetting& setting = server_->setting;
    if (opens_doors_ && setting.population && !setting.doors_open) setting.doors_open = true;
    if (!reports_complaints) tell_sql_complaints(*this, *server_);
    return *server_;
}

TextInput Context::input(const std::string& name) {
    TextInput opened = require(TextInput::open(name));
    files_.reads(name, "the input");
    return opened;
}

void Context::check_outputs() {
    const std::optional<fs::path> path = options_.output_kind == OutputKind::folder ? std::nullopt : output_path();
    if (path) refuse_foreign_format(*path);
    files_.writes(path ? to_utf8(*path) : "-", path ? "-o" : "standard output");
    if (const std::optional<std::string>& name = options_.findings.write_accept) {
        refuse_foreign_format(to_path(*name));
        files_.writes(*name == "-" ? "./-" : *name, "--write-accept");
    }
    if (options_.findings.accept) files_.reads(*options_.findings.accept, "--accept", "--write-accept");
}

FoundEntity Context::entity(std::string_view text) {
    FoundEntity found = require_entity(world(), text);
    for (const std::string& note : found.notes) say(note);
    return found;
}

std::optional<fs::path> Context::output_path() const {
    if (!options_.output || *options_.output == "-") return std::nullopt;
    if (options_.output->empty()) refuse("the name after -o is empty");
    return to_path(*options_.output);
}

Output& Context::out() {
    if (!output_) {
        const std::optional<fs::path> path = output_path();
        output_ = path && options_.output_kind != OutputKind::folder ? std::make_unique<Output>(*path)
                                                                     : std::make_unique<Output>();
    }
    return *output_;
}

std::string Context::output_extension() const {
    if (options_.output_kind == OutputKind::folder) return {};
    fs::path name = to_path(lower_case(options_.output.value_or("")));
    if (name.extension() == ".zst") name.replace_extension();
    return to_utf8(name.extension());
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

ReportForm Context::report_form() const {
    const std::string ending = options_.output_kind == OutputKind::file_or_scene ? output_extension() : "";
    const bool is_page = ending == ".html" || ending == ".htm";

    if (is_page && viewer_template().empty()) {
        refuse(
            "this build has no viewer, so it cannot write .html; install Node.js 18 or later, run 'npm ci --prefix "
            "tools/viewer' in the source folder and build again, or write X.glb instead");
    }
    if (!is_page && ending != ".glb") return wants_json() ? ReportForm::json : ReportForm::text;
    if (wants_json()) refuse("--json does not go with a scene; leave it out, or name the file X.json");
    return is_page ? ReportForm::page : ReportForm::glb;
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
    write_to_standard_error(line_of(tool_, message));
}

std::vector<Problem> Context::problems_met() const {
    std::vector<Problem> problems = world_ ? world_->problems().problems() : std::vector<Problem>();
    const auto broken = std::ranges::find(problems, Cause::bad_directory, &Problem::cause);
    if (broken != problems.end()) refuse(to_string(*broken));
    std::erase_if(problems, [&](const Problem& problem) {
        return problem.cause == told_as_findings_ || discounted_.contains(to_string(problem));
    });
    return problems;
}

void Context::discount(const std::vector<Problem>& problems) {
    for (const Problem& problem : problems) discounted_.insert(to_string(problem));
}

int Context::run(const std::function<void(Context&)>& action) {
    check_outputs();
    try {
        action(*this);
    } catch (const Refusal& refusal) {
        require_dats_unchanged();
        // A record that cannot be read counts as absent, so damage may be the true reason for the refusal.
        std::vector<Problem> damage = problems_met();
        std::erase_if(damage, [&](const Problem& problem) {
            return problem.severity != Severity::error || to_string(problem) == refusal.what();
        });
        for (const std::string& line : complaints(damage)) say(line);
        throw;
    }

    require_dats_unchanged();
    const std::vector<Problem> problems = problems_met();
    if (output_) output_->commit();
    for (const std::string& line : complaints(problems)) say(line);
    const bool damaged = std::ranges::any_of(problems, [](const Problem& p) { return p.severity != Severity::note; });
    return damaged || found_something_ ? 1 : 0;
}

}  // namespace datscope::tools
