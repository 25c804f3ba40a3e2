// datprobe replay
#include <fmt/core.h>

#include "tools/datprobe/commands.hpp"
#include "tools/datprobe/replayer.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/json_input.hpp"
#include "tools/openac/resolve_line.hpp"

namespace datscope::tools {
namespace {

/// A file of another kind would otherwise give a complaint for each of its lines.
constexpr std::uint64_t max_complaints = 20;
/// A capture has thirty records a second, and one fault can make them all differ.
constexpr std::uint64_t max_differences_drawn = 500;

/// The lines of a capture, or the [resolve] lines of a log. Which it is shows only at the end, so the complaints wait.
class RecordLines {
public:
    explicit RecordLines(ReplaySummary& summary) : summary_(summary) {}

    Result<std::optional<CaptureRecord>> parse(const TextLine& line) {
        if (std::optional<Result<CaptureRecord>> move = parse_resolve_line(line.text)) {
            is_log_ = true;
            return *move || !line.unterminated ? std::move(*move) : failure(Cause::truncated, {});
        }
        Result<CaptureRecord> record = parse_capture_record(line.text, &summary_.unknown_keys);
        if (record) return record;
        if (!line.text.substr(line.text.find_first_not_of(" \t")).starts_with('{')) {
            prose_.add({line.number, record.error()});
            return std::nullopt;
        }
        const bool is_cut_off = line.unterminated && summary_.replayed > 0 && !visit_json(line.text, [](JsonValue) {});
        return is_cut_off ? failure(Cause::truncated, {}) : failure(record.error());
    }

    void complain(const BadLine& line) {
        if (line.cut_off) summary_.cut_off_line = line.number;
        if (!line.cut_off) bad_.add(line);
    }

    void finish(Context& context, const TextInput& input) {
        summary_.other_lines = is_log_ ? prose_.count : 0;
        summary_.skipped = bad_.count + prose_.count - summary_.other_lines;
        if (!is_log_) bad_.first.merge(prose_.first);
        // Of a file of another kind, the first line says all there is to say.
        std::uint64_t left = summary_.replayed > 0 ? max_complaints : 1;
        const std::uint64_t shown = std::min(left, summary_.skipped);
        for (const auto& [number, problem] : bad_.first) {
            if (left-- == 0) break;
            context.say(fmt::format("{}: {}", input.where(number), to_string(problem)));
        }
        if (summary_.skipped > shown) context.say(fmt::format("{} skipped in all", counted(summary_.skipped, "line")));
        if (summary_.cut_off_line)
            context.say(fmt::format("note: {} is cut off, and was left out", input.where(*summary_.cut_off_line)));
    }

private:
    struct Complaints {
        void add(const BadLine& line) {
            if (++count <= max_complaints) first.emplace(line.number, line.problem);
        }

        std::uint64_t count = 0;
        std::map<std::uint64_t, Problem> first;
    };

    ReplaySummary& summary_;
    Complaints bad_;
    Complaints prose_;  ///< No fault in a log.
    bool is_log_ = false;
};

/// `number` counts the differences from 1.
void tell_difference(Report& report, const ReplayDifference& difference, std::uint64_t number, bool all_in_full) {
    const auto text = [&] {
        if (number == 1) return "First difference, " + difference_text(difference) + "\n";
        return all_in_full ? difference_text(difference) + "\n" : difference_line(difference);
    };
    const auto draw = [&](WalkScene& scene) {
        if (number <= max_differences_drawn) add_difference(scene, difference);
        if (number == 1) scene.open_at_last_note();
    };
    report.tell({text, [&](JsonWriter& json) { json.value(difference); }, draw});
}

void finish_replay(Report& report, const ReplaySummary& summary, bool all_in_full) {
    const auto draw = [&](WalkScene& scene) {
        if (summary.different > max_differences_drawn) {
            scene.leave_out(
                fmt::format("the differences after the first {}; text and JSON have them all", max_differences_drawn));
        }
        scene.add_note({.group = "The capture", .title = "Summary", .text = summary_text(summary)});
        if (summary.different == 0) scene.open_at_last_note();
    };
    report.finish({[&] { return (summary.different > 1 && !all_in_full ? "\n" : "") + summary_text(summary); },
                   [&](JsonWriter& json) { write_summary_fields(json, summary); }, draw});
}

void run_replay(Context& context, const ReplayCommandOptions& options) {
    Report report(context, "replay");
    TextInput input = context.input(options.file);
    Replayer replayer(context, options);
    ReplaySummary& summary = replayer.summary;
    RecordLines lines(summary);
    const bool all_in_full = options.explain_all || options.trace;
    const auto read = [&](const TextLine& line) -> Result<void> {
        const Result<std::optional<CaptureRecord>> record = lines.parse(line);
        if (!record || !*record) return record.map([](const auto&) {});
        return replayer.run(**record, line.number).map([&](const std::optional<ReplayDifference>& difference) {
            if (difference) tell_difference(report, *difference, summary.different, all_in_full);
        });
    };
    report.begin_list("differences");
    const Result<void> whole = input.for_each_line(read, [&](const BadLine& line) { lines.complain(line); });
    report.end_list();
    lines.finish(context, input);
    require(whole);

    if (summary.replayed == 0) {
        refuse(
            fmt::format("{} has no record to replay{}; give a file that OpenAC wrote to ACDREAM_CAPTURE_RESOLVE or a "
                        "log made with ACDREAM_PROBE_RESOLVE=1, and the DATs that it used",
                        input.name(), summary.of_other_movers > 0 ? " of that --entity" : ""));
    }
    if (summary.different > 0 || summary.skipped > 0) context.found_something();
    summary.coverage = coverage_of(summary, context.world());
    context.hold_to(summary.coverage);
    finish_replay(report, summary, all_in_full);
}

}  // namespace

void add_replay_command(Command& tool) {
    Command command = tool.subcommand("replay", "Run the moves of an OpenAC capture or log through the retail model");
    auto& options = command.action(run_replay);
    command.required("FILE", "FILE", options.file,
                     "A resolve capture, or a log with [resolve] lines; - is standard input");
    command.option("--center", "LB", options.center,
                   "The client's streaming centre, instead of inferring it for each record");
    command.option("--setup", "ID", options.setup,
                   "Use this Setup's spheres, not the recorded radius and height; for a log, instead of the player's");
    command.option("--entity", "ID", options.entity, "Only the moves of this mover");
    command.option("--tolerance", "METRES", options.tolerance, "How far apart two positions may be (default 0.01)");
    command.flag("--explain-all", options.explain_all, "Explain every difference in full, not only the first");
    command.flag("--trace", options.trace, "Show every sub-step of each move that differs");
    command.builds_world();
    command.writes_output_or_scene();
    command.offers_json();
    command.offers_strict();
    command.examples(
        {R"(echo '{"input":{"cellId":2139029548,"currentPos":{"x":329.4,"y":78.4,"z":98},)"
         R"("targetPos":{"x":329.4,"y":78.8,"z":98},"sphereRadius":0.48,"sphereHeight":1.835,"stepUpHeight":0.6,)"
         R"("stepDownHeight":1.5,"isOnGround":true,"moverFlags":768},"result":{"cellId":2139029548,)"
         R"("position":{"x":329.4,"y":78.8,"z":98},"isOnGround":true}}' > capture.jsonl)",
         "datprobe replay --demo capture.jsonl", "datprobe replay --demo capture.jsonl --center 7E7F -o report.json"});
}

}  // namespace datscope::tools
