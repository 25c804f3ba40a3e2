#include "tools/engine/answer_input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"
#include "tools/json/query_input.hpp"

namespace datscope::tools {
namespace {

AnswerValue read_value(AnswerKey key, JsonValue json) {
    switch (key) {
        case AnswerKey::position:
        case AnswerKey::velocity:
        case AnswerKey::collision_normal: return json.vector();
        case AnswerKey::result:
        case AnswerKey::water: return lower_case(json.string());
        case AnswerKey::height:
        case AnswerKey::steps:
        case AnswerKey::water_depth: return json.number32();
        case AnswerKey::plane: return Plane{json["normal"].vector(), json["d"].number32()};
        case AnswerKey::cell: return json.id() == 0 ? AnswerValue() : CellId(json.id());
        case AnswerKey::rotation: return json.rotation();
        case AnswerKey::cells:
        case AnswerKey::hit_objects: break;
        default: return json.boolean();
    }
    std::vector<std::uint32_t> ids;
    for (const JsonValue id : json.items()) ids.push_back(id.id());
    std::ranges::sort(ids);
    return ids;
}

/// At the top of an answer, "steps" is the list of a walk, and in a frame it is a count.
Moment read_moment(JsonValue json, bool is_top) {
    if (json.is_array() && !is_top) return {{{AnswerKey::position, json.vector()}}};
    Moment moment;
    for (std::size_t index = 0; index < answer_key_count; ++index) {
        const auto key = static_cast<AnswerKey>(index);
        if (key == AnswerKey::steps && is_top) continue;
        if (const std::optional<JsonValue> value = json.find(name_of(key))) {
            moment.set(key, read_value(key, *value));
        } else if (json.has(name_of(key)) &&
                   (key == AnswerKey::collision_normal || (key == AnswerKey::cell && is_top))) {
            moment.set(key, {});
        }
    }
    if (json.flag("lost")) moment.set(AnswerKey::result, std::string(name_of(MoveStatus::lost)));
    json.pass_over({"explanation"});
    return moment;
}

Transcript read_transcript(JsonValue json) {
    Transcript transcript{{read_moment(json, true)}};
    if (json.has("start")) {
        const std::optional<JsonValue> start = json.find("start");
        transcript.moments.front() = start ? read_moment(*start, false) : Moment();
        transcript.moments.front().set(AnswerKey::fits, start.has_value());
    }
    const std::optional<JsonValue> steps = json.find("steps");
    const std::optional<JsonValue> frames = json.find("frames");
    transcript.has_moves = steps || frames;
    if (transcript.has_moves) {
        for (const JsonValue move : (steps ? *steps : *frames).items())
            transcript.moments.push_back(read_moment(move, false));
    }
    json.pass_over({"misfit", "would_fit", "start_explanation", "events", "trace", "damage", "name"});
    return transcript;
}

SlipSet read_slips(JsonValue list) {
    SlipSet slips;
    for (const JsonValue name : list.items()) {
        const auto known = std::ranges::find(known_slips(), name.string(), &KnownSlip::name);
        if (known != known_slips().end()) slips.set(static_cast<std::size_t>(known - known_slips().begin()));
    }
    return slips;
}

/// 7, 7.0 and "7" are one id.
std::string id_of(JsonValue json) {
    const std::optional<JsonValue> id = json.find("id");
    if (!id) return "";
    return id->is_string() ? std::string(id->string()) : id->is_number() ? fmt::format("{}", id->number()) : id->json();
}

CaseLine read_case(JsonValue root, std::uint64_t line) {
    constexpr std::array ops{"ground", "cells", "place", "walk", "run"};
    constexpr std::size_t longest_name = 1024;
    const JsonValue given = root.has("op") ? root : root.find("query").value_or(root);
    QueryLine query = read_query_line(given);
    EngineCase asked{fmt::format("line {}", line), ops.at(query.query.index()), line, std::move(query.query)};
    if (const std::optional<JsonValue> name = root.find("name")) {
        asked.name = name->is_string() ? std::string(name->string()) : name->json();
        if (asked.name.size() > longest_name)
            name->reject(fmt::format("it has more than {} bytes", longest_name), Cause::over_limit);
        if (const std::size_t slash = asked.name.find('/'); slash != std::string::npos)
            asked.family = asked.name.substr(0, slash);
    }
    if (const std::optional<JsonValue> expected = root.find("expect")) asked.expected = read_transcript(*expected);
    if (const std::optional<JsonValue> slips = root.find("corrected")) asked.slips = read_slips(*slips);
    return {std::move(asked), id_of(query.id.empty() ? root : given)};
}

/// A line that is not JSON, and yet is meant as an answer: it is cut short, say, or has a bare NaN. Skipping it would
/// pair the next answer with its case.
bool is_broken_answer(std::string_view text) {
    const std::string lower = lower_case(text.substr(std::min(text.find_first_not_of(" \t"), text.size())));
    constexpr std::array keys{"\"steps\"", "\"frames\"", "\"start\"", "\"fits\"", "\"cell\"", "\"position\""};
    return lower.starts_with('{') &&
           std::ranges::any_of(keys, [&](const char* key) { return lower.find(key) != std::string::npos; });
}

std::optional<std::string> error_of(JsonValue json) {
    const std::optional<JsonValue> error = json.find("error");
    if (!error || error->json() == "false" || error->json() == "\"\"") return std::nullopt;
    return "answers with an error: " + excerpt(error->is_string() ? std::string(error->string()) : error->json());
}

/// Nothing if it is a line of a structured log.
std::optional<AnswerLine> read_answer(JsonValue root) {
    AnswerLine line{{}, id_of(root)};
    EngineAnswer& answer = line.answer;
    answer.is_unsupported = root.flag("unsupported");
    answer.failure = error_of(root);
    if (answer.is_unsupported || answer.failure) {
        root.pass_over_the_rest();
        const bool is_logged =
            root.has("level") || root.has("severity") || root.has("log_level") || root.has("timestamp");
        return is_logged && line.id.empty() ? std::nullopt : std::optional(line);
    }
    answer.transcript = read_transcript(root);
    if (answer.transcript.has_moves || !answer.transcript.moments.front().values.empty()) return line;
    if (line.id.empty() && root.json() != "{}") {
        root.pass_over_the_rest();
        return std::nullopt;
    }
    answer.failure = "answers with none of the keys of an answer";
    return line;
}

}  // namespace

Result<CaseLine> parse_case_line(std::string_view text, std::uint64_t line, UnknownKeys& unknown) {
    return read_json(text, [&](JsonValue root) { return read_case(root, line); }, &unknown);
}

std::optional<AnswerLine> parse_answer_line(std::string_view text, UnknownKeys& unknown) {
    std::optional<AnswerLine> line;
    bool is_json = false;
    const auto read = [&](JsonValue root) {
        is_json = true;
        if (!root.is_object()) return;
        line = {{}, id_of(root)};  // This much is kept if the rest is rejected.
        line = read_answer(root);
    };
    const Result<void> sound = visit_json(text, read, &unknown);
    if (!sound && (is_json || is_broken_answer(text))) {
        if (!line) line.emplace();
        line->answer.failure = "gives an answer that cannot be read: " + sound.error().message;
    }
    return line;
}

}  // namespace datscope::tools
