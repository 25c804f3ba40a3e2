// The readers of text, and what is done with the values that they give.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>

#include "datscope/dat/id_text.hpp"
#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/openac/log/log_audit.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/stored_bytes.hpp"
#include "tests/tools/ace/world_text.hpp"
#include "tools/cli/rules_option.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_input.hpp"
#include "tools/json/batch_line.hpp"

#include "tools/engine/answer_input.hpp"
#include "tools/engine/grade_report.hpp"
#include "tools/movement/run_report.hpp"
#include "tools/openac/capture.hpp"
#include "tools/openac/log_reader.hpp"
#include "tools/openac/resolve_line.hpp"
#include "tools/places/place_file.hpp"
#include "tools/snapshot/snapshot_reader.hpp"

namespace datscope::testing {
namespace {

using namespace tools;

constexpr LandblockId village(0x7F7F);

const World& hamlet() {
    static const World world(DatPair::open(source_path("examples/hamlet")).value());
    return world;
}

std::string_view as_text(ByteView input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
}

/// Every `step`th line of a file of the repository.
std::vector<Bytes> lines_of(std::string_view file, std::uint64_t step = 1) {
    TextInput input = TextInput::open(to_utf8(source_path(file))).value();
    std::vector<Bytes> lines;
    while (const std::optional<TextLine> line = input.next_line().value()) {
        if (line->number % step == 0) lines.push_back(text_bytes(line->text));
    }
    return lines;
}

void fuzz_lines(ByteView input) {
    for (const char* name : {"input", "input.zst"}) {
        TextInput text = TextInput::from_bytes(std::string(as_text(input)), name);
        // A few bytes of zstd can hold any number of lines.
        for (std::uint64_t number = 1; number <= 1000; ++number) {
            const std::optional<TextLine> line = text.next_line().value_or(std::nullopt);
            if (!line) break;
            insist(line->number == number, "lines are counted");
            insist(line->text.find('\n') == std::string_view::npos, "a line has no line end");
        }
    }
}

void fuzz_places(ByteView input) {
    const std::string_view text = as_text(input);
    for (const PlaceSetting& setting : {PlaceSetting(), {.center = village}, {.near = CellId(village, 1)}}) {
        if (const Result<PastedPlace> place = read_place(hamlet(), text, setting)) {
            insist(read_place(hamlet(), teleloc(place->position)).has_value(), "the line that we write can be read");
        }
    }
    insist(!read_places(hamlet(), text) || read_place(hamlet(), text), "the first of two places is a place");
    insist(!parse_vector(text) || !text.empty(), "a vector has numbers");
    insist(!parse_vector(text) || parse_offset(text), "a vector is an offset");
    insist(!parse_id(text, [](std::uint32_t id) { return id % 2 == 0; }) || !text.empty(), "an id has digits");
    insist(!parse_landblock(text) || parse_landblocks(text), "a landblock is a selection");
}

void fuzz_place_files(ByteView input) {
    for (const char* name : {"places.txt", "places.sql"}) {
        TextInput text = TextInput::from_bytes(std::string(as_text(input)), name);
        std::uint64_t latest = 0;
        const Result<PlaceFileTally> tally =
            for_each_place(text, hamlet(), {}, [&](const PlaceOrigin& origin, const Result<PastedPlace>&) {
                insist(origin.line > 0 && origin.line >= std::exchange(latest, origin.line),
                       "places come in the order of their lines");
            });
        insist(tally || !tally.error().message.empty(), "a failure says why");
    }
}

void fuzz_world_sql(ByteView input) {
    constexpr WorldSqlLimits within_reach{
        .rows = 1000, .name_size = 100, .size_of_names = 1000, .comparisons_by_deletes = 10'000};
    // The first bytes would tell the encoding, and how many of them are looked at depends on the size of a piece.
    const std::string text = "  " + std::string(as_text(input));
    const Result<WorldReading> world = world_of_text(text, text.size(), within_reach);
    insist(described(world) == described(world_of_text(text, 1 + text.size() % 7, within_reach)),
           "the size of the input's pieces changes nothing");
    if (!world) return insist(world.error().cause == Cause::over_limit, "only a limit ends the reading");

    const ServerRows& rows = world->rows;
    insist(std::ranges::adjacent_find(rows.weenies, std::greater_equal(), &WeenieRows::wcid) == rows.weenies.end() &&
               std::ranges::adjacent_find(rows.instances, std::greater_equal(), &InstanceRow::guid) ==
                   rows.instances.end(),
           "no key comes twice");
    for (const InstanceRow& row : rows.instances) {
        const auto& [origin, turn] = row.frame;
        for (const float number : {origin.x, origin.y, origin.z, turn.w, turn.x, turn.y, turn.z})
            insist(std::isfinite(number), "a frame is finite");
    }
    for (const SqlComplaint& complaint : world->complaints) {
        insist(complaint.source.line > 0 && !complaint.message.empty() &&
                   complaint.message.find('\n') == std::string::npos,
               "a complaint has a line, and is one");
    }
}

void fuzz_queries(ByteView input) {
    static QueryRunner runner(hamlet());
    JsonWriter json;
    UnknownKeys unknown;
    const QueryResult<void> answered = answer_line(runner, as_text(input), json, &unknown);
    insist(answered.has_value() != json.text().empty(), "a query that fails writes nothing");
}

std::vector<Bytes> query_seeds() {
    std::vector<Bytes> seeds = lines_of("examples/hamlet/queries.jsonl.zst", 41);
    std::ranges::copy(lines_of("examples/hamlet/runs.jsonl.zst", 37), std::back_inserter(seeds));
    for (Bytes& seed : seeds) {
        const std::string_view line = as_text(seed), before = R"("query":)";
        const std::size_t start = line.find(before) + before.size();
        seed = text_bytes(line.substr(start, line.find(R"(,"expect")") - start));
    }
    return seeds;
}

void fuzz_scripts(ByteView input) {
    static QueryRunner runner(hamlet());
    const Result<Script> script = parse_script(as_text(input));
    if (!script) return;
    const Result<Script> again = parse_script(to_string(*script));
    insist(again && again->actions == script->actions, "the script that we write is the same");

    constexpr std::size_t most_played = 6;  // More would only be slow.
    ScriptQuery query{{{.start = {CellId(0x7F7F002A), {{141, 39.9F, 98}}}}, 250}, *script};
    query.script.actions.resize(std::min(script->actions.size(), most_played));
    const QueryResult<ScriptAnswer> run = runner.run(query);
    insist(!run || !run_report_text(hamlet(), query, *run).empty(), "a run has a report");
}

std::vector<Bytes> script_seeds() {
    return {text_bytes("run 1; turn 180; walk 2m turning left; jump 80% forward; wait"),
            text_bytes("back for 0,5 s, then sidestep right 1\r\nturn left walking; jump up; wait until at rest")};
}

/// A case on the first line, and an engine's answer to it on the second.
void fuzz_answers(ByteView input) {
    static QueryRunner runner(hamlet());
    const std::string_view text = as_text(input);
    const std::size_t split = std::min(text.find('\n'), text.size());
    UnknownKeys unknown;
    const Result<CaseLine> line = parse_case_line(text.substr(0, split), 1, unknown);
    const std::optional<AnswerLine> answer = parse_answer_line(text.substr(split), unknown);
    if (!line || !answer) return;
    const QueryResult<ModelAnswer> model = ask_model(runner, line->asked.query);
    if (!model) return;
    const CaseVerdict verdict = judge_case(runner, line->asked, *model, answer->answer);
    if (verdict.difference) insist(!finding_of(line->asked, verdict).message.empty(), "a finding says what is wrong");
    EngineAudit audit;
    audit.add(line->asked, *model, verdict, false);
    const EngineGrade grade = std::move(audit).finish();
    insist(!GradeReport{grade, "", 1}.text().empty(), "a grade has a report");
}

std::vector<Bytes> answer_seeds() {
    constexpr std::uint64_t step = 97;
    const std::vector<Bytes> cases = lines_of("examples/hamlet/queries.jsonl.zst", step);
    const std::vector<Bytes> answers = lines_of("tests/conformance/engines/stock-ace.jsonl.zst", step);
    std::vector<Bytes> seeds;
    for (std::size_t i = 0; i < cases.size(); ++i) seeds.push_back(packed(cases[i], '\n', answers.at(i)));
    return seeds;
}

void fuzz_captures(ByteView input) {
    static Resolver resolver(hamlet());
    UnknownKeys unknown;
    const std::optional<Result<CaptureRecord>> logged = parse_resolve_line(as_text(input));
    const Result<CaptureRecord> record = logged ? *logged : parse_capture_record(as_text(input), &unknown);
    if (!record) return;
    RecordedMove move = localise(*record, LandblockId(0x7E7F));
    if (!record->has_body) move.mover = resolve_mover(hamlet(), {}).value();
    const Result<ReplayedMove> replayed = replay(resolver, move, {});
    insist(!replayed || !name_of(replayed->cause).empty(), "a cause has a name");
}

void expect_words(const Finding& finding) {
    insist(!finding.message.empty(), "a finding says what is wrong");
}

void fuzz_snapshots(ByteView input) {
    TextInput text = TextInput::from_bytes(std::string(as_text(input)));
    constexpr std::size_t small_batch = 3;
    SnapshotAudit audit(hamlet(), small_batch);
    if (const Result<SnapshotReading> reading = read_snapshot(text, audit)) {
        audit.finish({.cut_off = reading->tally.cut_off, .lines_lost = reading->has_lost_lines()}, expect_words);
    }
}

/// Runs of a few lines.
std::vector<Bytes> snapshot_seeds() {
    std::vector<Bytes> seeds;
    for (const char* name : {"everything", "terse"}) {
        const std::vector<Bytes> lines = lines_of(std::string("examples/hamlet/snapshots/") + name + ".jsonl.zst");
        for (std::size_t i = 0; i + 3 <= lines.size(); i += 50) {
            seeds.push_back(packed(lines[i], '\n', lines[i + 1], '\n', lines[i + 2], '\n'));
        }
    }
    return seeds;
}

void fuzz_logs(ByteView input) {
    TextInput text = TextInput::from_bytes(std::string(as_text(input)));
    LogAudit audit(hamlet(), {.complete = input.size() % 2 == 0}, expect_words);
    const auto reading = read_log(text, [&](std::uint64_t number, const LogLine& line) { audit.add(number, line); });
    if (reading) audit.finish(reading->tally.cut_off, reading->listing_has_gaps);
}

void use_rules(const std::string& option) {
    try {
        FileRoles files;
        insist(resolve_rules(files, option).has_value(), "an option that is not refused gives rules");
    } catch (const Refusal& refusal) {
        insist(*refusal.what() != 0, "a refusal says why");
    }
}

/// As the value of --rules, unless it would name a file, and as the content of the file that it names.
void fuzz_rules(ByteView input) {
    const std::string text(as_text(input));
    if (text != "-" && text.find_first_of("./\\") == std::string::npos) use_rules(text);

    static const std::filesystem::path file =
        std::filesystem::temp_directory_path() / ("datscope-rules-" + std::to_string(std::random_device()()) + ".json");
    std::ofstream(file, std::ios::binary) << text;
    use_rules(to_utf8(file));
    std::filesystem::remove(file);
}

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
    return {
        {"lines", fuzz_lines},
        {"places", fuzz_places, [] { return lines_of("examples/probe/spawns.txt"); }},
        {"place_files", fuzz_place_files},
        {"world_sql", fuzz_world_sql},
        {"queries", fuzz_queries, query_seeds},
        {"scripts", fuzz_scripts, script_seeds},
        {"answers", fuzz_answers, answer_seeds},
        {"captures", fuzz_captures, [] { return lines_of("examples/probe/capture.jsonl"); }},
        {"snapshots", fuzz_snapshots, snapshot_seeds},
        {"logs", fuzz_logs},
        {"rules", fuzz_rules},
    };
}

}  // namespace datscope::testing
