// datprobe replay
#include "libphysics/audit/movement/replay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "datscope/dat/id_text.hpp"
#include "datscope/physics/query.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/place_options.hpp"
#include "tools/datprobe/commands.hpp"
#include "tools/datprobe/replay_report.hpp"
#include "tools/io/text_input.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/json_input.hpp"
#include "tools/openac/capture.hpp"

namespace datscope::tools {
namespace {

/// A file of another kind would otherwise give a complaint for each of its lines.
constexpr std::uint64_t max_complaints = 20;
/// A capture has thirty records a second, and one fault can make them all differ.
constexpr std::uint64_t max_differences_drawn = 500;

struct ReplayCommandOptions {
    std::string file;
    std::optional<std::string> center;
    std::optional<std::string> setup;
    std::optional<double> tolerance;
    bool explain_all = false;
    bool trace = false;
};

RecordedMove with_body(RecordedMove move, const Mover& body) {
    move.mover.foot = body.foot;
    move.mover.head = body.head;
    return move;
}

/// Runs the records of one capture, and keeps the counts.
class Replayer {
public:
    Replayer(Context& context, const ReplayCommandOptions& options)
        : context_(&context),
          cells_(context.world()),
          resolver_(context.world()),
          center_(resolve_center(options.center)) {
        if (options.tolerance && *options.tolerance < 0)
            refuse("--tolerance is a distance in metres, and cannot be negative");
        settings_ = {options.tolerance.value_or(settings_.tolerance), options.trace};
        summary.center_given = center_.has_value();
        summary.tolerance = settings_.tolerance;
        resolver_.set_admission([](std::uint32_t /*house*/) { return Admission::admitted; });

        const World& world = context.world();
        if (options.setup) {
            const auto exists = [&](std::uint32_t id) { return world.model(RecordId(id)) != nullptr; };
            body_ = require(resolve_mover(world, {.setup = RecordId(require(parse_id(*options.setup, exists)))}));
        } else if (const Result<Mover> player = resolve_mover(world, {})) {
            player_ = *player;
        }
    }

    /// Nothing if the client agrees with retail.
    Result<std::optional<ReplayDifference>> run(const TextLine& line) {
        const Result<CaptureRecord> record = parse_capture_record(line.text);
        if (!record) return failure(record.error());
        const Result<LandblockId> center = center_for(record->move.start.position, line.number);
        if (!center) return failure(center.error());

        RecordedMove move = localise(*record, *center);
        if (body_) move = with_body(move, *body_);
        Result<ReplayedMove> replayed = replay(resolver_, move, settings_);
        if (!replayed) return failure(replayed.error());
        count_record(*center, line.number);
        if (replayed->disagreements.empty()) return std::nullopt;

        if (summary.different++ == 0) summary.first_different_line = line.number;
        return ReplayDifference{line.number, record->tick, *center, move, std::move(*replayed), agrees_as_player(move)};
    }

    ReplaySummary summary;

private:
    /// It is inferred for each record, because a client moves its centre and a file can hold several runs.
    Result<LandblockId> center_for(const Position& start, std::uint64_t line) {
        cells_.release_if_large();
        if (!cells_.find(start.cell).is_present()) {
            return failure(Cause::missing_record, fmt::format("the DATs have no cell {}", to_string(start.cell)));
        }
        const std::optional<LandblockId> inferred = infer_center(cells_, start.frame.origin, start.cell);
        if (center_ && inferred && inferred != center_ && !std::exchange(doubted_center_, true)) {
            context_->say(fmt::format("warning: line {} fits the centre {}, not {}; leave out --center to infer it",
                                      line, to_string(*inferred), to_string(*center_)));
        }
        if (center_ || inferred) return center_ ? *center_ : *inferred;
        return failure(Cause::bad_input, fmt::format("under no centre is {} near cell {}",
                                                     point_text(start.frame.origin), to_string(start.cell)));
    }

    void count_record(LandblockId center, std::uint64_t line) {
        ++summary.replayed;
        const auto use = std::ranges::find(summary.centers, center, &CenterUse::center);
        ++(use != summary.centers.end() ? *use : summary.centers.emplace_back(CenterUse{center, line})).records;
    }

    bool agrees_as_player(const RecordedMove& move) {
        if (!player_ || !move.mover.flags.player) return false;
        const Result<ReplayedMove> again = replay(resolver_, with_body(move, *player_), {settings_.tolerance});
        return again && again->disagreements.empty();
    }

    Context* context_;
    CellLocator cells_;
    Resolver resolver_;
    ReplayOptions settings_;
    std::optional<LandblockId> center_;
    std::optional<Mover> body_;    ///< From --setup.
    std::optional<Mover> player_;  ///< Without it, the body to try when the recorded one gives a difference.
    bool doubted_center_ = false;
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
    TextInput input = require(TextInput::open(options.file));
    Replayer replayer(context, options);
    ReplaySummary& summary = replayer.summary;
    const bool all_in_full = options.explain_all || options.trace;
    const auto read = [&](const TextLine& line) -> Result<void> {
        const Result<std::optional<ReplayDifference>> outcome = replayer.run(line);
        if (outcome && *outcome) tell_difference(report, **outcome, summary.different, all_in_full);
        if (outcome) return {};
        const bool is_cut_off = line.unterminated && summary.replayed > 0 && !visit_json(line.text, [](JsonValue) {});
        return is_cut_off ? failure(Cause::truncated, {}) : failure(outcome.error());
    };
    report.begin_list("differences");
    require(input.for_each_line(read, [&](const BadLine& line) {
        if (line.cut_off)
            return context.say(fmt::format("note: {} is cut off, and was left out", input.where(line.number)));
        if (++summary.skipped <= max_complaints)
            context.say(fmt::format("{}: {}", input.where(line.number), to_string(line.problem)));
    }));
    report.end_list();

    if (summary.skipped > max_complaints)
        context.say(fmt::format("{} skipped in all", counted(summary.skipped, "line")));
    if (summary.replayed == 0) {
        refuse(
            fmt::format("{} has no record to replay; give a file that OpenAC wrote to ACDREAM_CAPTURE_RESOLVE, and the "
                        "DATs that it used",
                        input.name()));
    }
    if (summary.different > 0 || summary.skipped > 0) context.found_something();
    finish_replay(report, summary, all_in_full);
}

}  // namespace

void add_replay_command(Command& tool) {
    Command command = tool.subcommand("replay", "Run an OpenAC resolve capture through the retail model");
    auto& options = command.action(run_replay);
    command.required("FILE", "FILE", options.file, "The capture, one JSON record on each line; - is standard input");
    command.option("--center", "LB", options.center,
                   "The client's streaming centre, instead of inferring it for each record");
    command.option("--setup", "ID", options.setup, "Use this Setup's spheres, not the recorded radius and height");
    command.option("--tolerance", "METRES", options.tolerance, "How far apart two positions may be (default 0.01)");
    command.flag("--explain-all", options.explain_all, "Explain every difference in full, not only the first");
    command.flag("--trace", options.trace, "Show every sub-step of each move that differs");
    command.reads_dats();
    command.writes_output_or_scene();
    command.offers_json();
    command.examples(
        {R"(echo '{"input":{"cellId":2139029548,"currentPos":{"x":329.4,"y":78.4,"z":98},)"
         R"("targetPos":{"x":329.4,"y":78.8,"z":98},"sphereRadius":0.48,"sphereHeight":1.835,"stepUpHeight":0.6,)"
         R"("stepDownHeight":1.5,"isOnGround":true,"moverFlags":768},"result":{"cellId":2139029548,)"
         R"("position":{"x":329.4,"y":78.8,"z":98},"isOnGround":true}}' > capture.jsonl)",
         "datprobe replay --demo capture.jsonl", "datprobe replay --demo capture.jsonl --center 7E7F -o report.json"});
}

}  // namespace datscope::tools
