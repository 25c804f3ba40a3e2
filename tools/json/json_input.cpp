#include "tools/json/json_input.hpp"

#include <fmt/core.h>

#include <utf8.h>
#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"

namespace datscope::tools {

using Json = nlohmann::json;

struct JsonDocument {
    struct Question {
        const Json* object;
        std::string_view key;  ///< Empty for all of its keys.
        const Json* member;    ///< Null if it has no such key.

        friend bool operator<(const Question& a, const Question& b) { return std::less<>()(a.object, b.object); }
    };

    const Json root;
    std::vector<Question> questions{};
};

namespace {

/// Carries a problem from a JsonValue to its `visit_json`.
struct Rejection {
    Problem problem;
};

/// Searched for only when there is a complaint, so that sound input pays nothing for paths.
std::optional<std::string> path_to(const Json& wanted, const Json& from) {
    if (&from == &wanted) return "";
    if (!from.is_structured()) return std::nullopt;
    std::size_t index = 0;
    for (auto child = from.begin(); child != from.end(); ++child, ++index) {
        if (const std::optional<std::string> rest = path_to(wanted, *child)) {
            return (from.is_array() ? fmt::format("[{}]", index) : "." + excerpt(child.key())) + *rest;
        }
    }
    return std::nullopt;
}

/// `questions` are sorted. `path` leads to `value`, and is put back as it was.
void find_unknown_keys(const Json& value, std::span<const JsonDocument::Question> questions, std::string& path,
                       UnknownKeys& unknown) {
    using Question = JsonDocument::Question;
    const std::size_t path_size = path.size();
    if (value.is_array()) {
        path += "[]";
        for (const Json& item : value) {
            if (item.is_structured()) find_unknown_keys(item, questions, path, unknown);
        }
        return path.resize(path_size);
    }
    const auto [first, last] = std::equal_range(questions.begin(), questions.end(), Question{&value, {}, nullptr});
    const std::span<const Question> asked(first, last);
    if (asked.empty()) return;
    const bool takes_any_key = std::ranges::any_of(asked, &std::string_view::empty, &Question::key);
    for (auto child = value.begin(); child != value.end(); ++child) {
        const bool is_known = takes_any_key || std::ranges::find(asked, &*child, &Question::member) != asked.end();
        if (is_known && !child->is_structured()) continue;
        path.append(path.empty() ? "" : ".").append(excerpt(child.key()));
        if (is_known) {
            find_unknown_keys(*child, questions, path, unknown);
        } else {
            // A misspelt key stands for one that is absent, so those go first.
            std::vector<std::string_view> known;
            for (const Question& question : asked)
                known.insert(question.member == nullptr ? known.begin() : known.end(), question.key);
            unknown.add(path, child.key(), known);
        }
        path.resize(path_size);
    }
}

bool nests_too_deep(std::string_view text) {
    std::size_t depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char next = text[at];
        if (next == '"') {
            in_string = !in_string;
        } else if (in_string) {
            if (next == '\\') ++at;
        } else if (next == '[' || next == '{') {
            if (++depth > max_json_depth) return true;
        } else if ((next == ']' || next == '}') && depth > 0) {
            --depth;
        }
    }
    return false;
}

/// `stop` is the offset of the byte that the parser could not take.
std::string syntax_complaint(std::string_view text, std::size_t stop) {
    const std::size_t first = std::min(text.find_first_not_of(" \t"), text.size());
    const std::string_view trimmed = text.substr(first, text.find_last_not_of(" \t") + 1 - first);
    if (trimmed == "{" || trimmed == "[") {
        return "not JSON by itself, as if spread over several lines; write each record on one line, as `jq -c` does";
    }
    if (const auto invalid = static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
        invalid <= stop && stop < text.size()) {
        return fmt::format(
            "not UTF-8: byte 0x{:02X} after '{}' is of another encoding, such as Windows-1252; save the file as UTF-8",
            static_cast<unsigned char>(text[invalid]),
            excerpt(text.substr(invalid - std::min<std::size_t>(invalid, 20), std::min<std::size_t>(invalid, 20))));
    }
    if (stop >= text.size()) return "not JSON: it ends before its value does";
    const std::string_view before = text.substr(0, stop);
    const std::size_t line_start = before.rfind('\n') + 1;
    std::string where = fmt::format("column {}", stop - line_start + 1);
    if (line_start != 0) where = fmt::format("line {}, {}", std::ranges::count(before, '\n') + 1, where);

    // Python and printf write these bare, though JSON has no such words. The parser takes the n of "nan" for a null's.
    const std::string word = lower_case(text.substr(before.ends_with('n') ? stop - 1 : stop, 3));
    constexpr std::size_t context = 20;
    return fmt::format("{} at {}, near '{}'", word == "nan" || word == "inf" ? "not a finite number" : "not JSON",
                       where, excerpt(text.substr(std::max(line_start, stop - std::min(stop, context)))));
}

}  // namespace

bool JsonValue::is_null() const {
    return value_->is_null();
}

bool JsonValue::is_string() const {
    return value_->is_string();
}

bool JsonValue::is_number() const {
    return value_->is_number();
}

bool JsonValue::is_array() const {
    return value_->is_array();
}

bool JsonValue::is_object() const {
    return value_->is_object();
}

const Json* JsonValue::member(std::string_view key) const {
    if (is_array() && value_ == &document_->root)
        reject("expected an object, found an array; write each of its items on a line of its own");
    if (!is_object()) expected("an object");
    const auto exact = value_->find(key);
    const Json* found = exact == value_->end() ? nullptr : &*exact;
    for (auto other = value_->begin(); exact == value_->end() && other != value_->end(); ++other) {
        if (!same_name(other.key(), key)) continue;
        if (found != nullptr) reject(fmt::format("\"{}\" is there in two spellings; keep one", key));
        found = &*other;
    }
    document_->questions.push_back({value_, key, found});
    return found;
}

JsonValue JsonValue::operator[](std::string_view key) const {
    if (const Json* found = member(key)) return {*found, *document_};
    constexpr std::size_t slip = 2;
    for (auto other = value_->begin(); other != value_->end() && key.size() > slip + 1; ++other) {
        if (name_distance(other.key(), key) <= slip)
            reject(fmt::format("\"{}\" is missing; is \"{}\" meant for it?", key, excerpt(other.key())));
    }
    reject(fmt::format("\"{}\" is missing", key));
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    const Json* found = member(key);
    if (found == nullptr || found->is_null()) return std::nullopt;
    return JsonValue(*found, *document_);
}

bool JsonValue::has(std::string_view key) const {
    return member(key) != nullptr;
}

bool JsonValue::has_object(std::string_view key) const {
    const Json* found = member(key);
    document_->questions.pop_back();
    return found != nullptr && found->is_object();
}

bool JsonValue::flag(std::string_view key) const {
    const std::optional<JsonValue> found = find(key);
    return found && found->boolean();
}

void JsonValue::pass_over(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) member(key);
}

void JsonValue::pass_over_the_rest() const {
    document_->questions.push_back({value_, {}, nullptr});
}

void JsonValue::reject_keys_but(std::initializer_list<std::string_view> known) const {
    std::vector<const Json*> members;
    for (const std::string_view key : known) members.push_back(member(key));
    for (auto child = value_->begin(); child != value_->end(); ++child) {
        if (std::ranges::find(members, &*child) != members.end()) continue;
        reject(fmt::format("unknown key \"{}\"; use {} or {}", excerpt(child.key()),
                           joined(std::span(known).first(known.size() - 1), ", "), std::rbegin(known)[0]));
    }
}

std::vector<JsonValue> JsonValue::items() const {
    if (!is_array()) expected("an array");
    std::vector<JsonValue> items;
    items.reserve(value_->size());
    for (const Json& item : *value_) items.emplace_back(item, *document_);
    return items;
}

std::string_view JsonValue::string() const {
    if (!is_string()) expected("a string");
    return value_->get_ref<const std::string&>();
}

bool JsonValue::boolean() const {
    if (!value_->is_boolean()) expected("true or false");
    return value_->get<bool>();
}

double JsonValue::number() const {
    if (!is_number()) expected("a finite number");
    return value_->get<double>();
}

float JsonValue::number32() const {
    const auto narrowed = static_cast<float>(number());
    if (!std::isfinite(narrowed)) expected("a number that is finite in 32 bits");
    return narrowed;
}

std::int64_t JsonValue::integer() const {
    constexpr double limit = 0x1p63;
    if (!is_number() || std::abs(number()) >= limit || std::trunc(number()) != number()) expected("a whole number");
    return value_->get<std::int64_t>();
}

std::uint32_t JsonValue::id() const {
    if (is_string()) {
        if (const std::optional<std::uint32_t> value = parse_hex(string())) return *value;
    } else if (is_number()) {
        const std::int64_t value = integer();
        if (value >= std::numeric_limits<std::int32_t>::min() && value <= std::numeric_limits<std::uint32_t>::max()) {
            return static_cast<std::uint32_t>(value);
        }
    }
    expected("a 32-bit id such as \"0xA9B40032\"");
}

LandblockId JsonValue::landblock() const {
    if (is_number()) {
        const std::uint32_t value = id();
        return value <= 0xFFFF ? LandblockId(static_cast<std::uint16_t>(value)) : LandblockId::of(RecordId(value));
    }
    if (!is_string()) expected("a landblock such as \"0xA9B4\"");
    const Result<LandblockId> parsed = parse_landblock(string());
    if (!parsed) reject(parsed.error().message);
    return *parsed;
}

ObjectKind JsonValue::object_kind() const {
    const std::string name = lower_case(string());
    for (const ObjectKind kind : dat_object_kinds) {
        if (name == name_of(kind)) return kind;
    }
    if (name != name_of(ObjectKind::server)) expected("building, static, interior, scenery or server");
    return ObjectKind::server;
}

Vec3 JsonValue::vector() const {
    if (is_object()) return {(*this)["x"].number32(), (*this)["y"].number32(), (*this)["z"].number32()};
    if (!is_array() || value_->size() != 3) expected("three numbers, [x,y,z]");
    const auto component = [&](std::size_t index) { return JsonValue((*value_)[index], *document_).number32(); };
    return {component(0), component(1), component(2)};
}

Quat JsonValue::rotation() const {
    if (!is_object()) expected(R"(a rotation, {"w","x","y","z"})");
    pass_over({"is_identity"});  // As .NET writes a quaternion.
    return {(*this)["w"].number32(), (*this)["x"].number32(), (*this)["y"].number32(), (*this)["z"].number32()};
}

Frame JsonValue::frame() const {
    const std::optional<JsonValue> turn = find("rotation");
    return {(*this)["origin"].vector(), turn ? turn->rotation() : Quat()};
}

std::string JsonValue::json() const {
    return value_->dump();
}

void JsonValue::reject(std::string_view complaint, Cause cause) const {
    std::string path = path_to(*value_, document_->root).value_or("");
    if (path.starts_with('.')) path.erase(0, 1);
    throw Rejection{{cause, path.empty() ? std::string(complaint) : fmt::format("{}: {}", path, complaint)}};
}

void JsonValue::expected(std::string_view what) const {
    reject(fmt::format("expected {}, found {}", what, excerpt(json())));
}

Result<void> visit_json(std::string_view text, const std::function<void(JsonValue)>& read, UnknownKeys* unknown) {
    if (nests_too_deep(text)) {
        return failure(Cause::over_limit, fmt::format("the JSON is nested more than {} levels deep", max_json_depth));
    }
    // The parser would take it for the end, and drop the rest unseen.
    if (text.find('\0') != std::string_view::npos) return failure(Cause::bad_input, "not JSON: it has a zero byte");
    try {
        JsonDocument document{Json::parse(text.data(), text.data() + text.size())};
        read(JsonValue(document.root, document));
        if (unknown == nullptr) return {};
        std::ranges::sort(document.questions,
                          [](const auto& a, const auto& b) { return a.object == b.object ? a.key < b.key : a < b; });
        std::string path;
        find_unknown_keys(document.root, document.questions, path, *unknown);
        return {};
    } catch (const Json::parse_error& error) {
        return failure(Cause::bad_input, syntax_complaint(text, error.byte - 1));
    } catch (const Json::out_of_range&) {
        return failure(Cause::bad_input, "not a finite number: one of the numbers is too large for 64 bits");
    } catch (const Rejection& rejection) {
        return failure(rejection.problem);
    }
}

}  // namespace datscope::tools
