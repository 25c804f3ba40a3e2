#include "tools/json/json_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

using Json = nlohmann::json;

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

JsonValue JsonValue::operator[](std::string_view key) const {
    if (!is_object()) expected("an object");
    const auto member = value_->find(key);
    if (member == value_->end()) reject(fmt::format("\"{}\" is missing", key));
    return {*member, *root_};
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    if (!is_object()) expected("an object");
    const auto member = value_->find(key);
    if (member == value_->end() || member->is_null()) return std::nullopt;
    return JsonValue(*member, *root_);
}

bool JsonValue::has(std::string_view key) const {
    if (!is_object()) expected("an object");
    return value_->contains(key);
}

bool JsonValue::flag(std::string_view key) const {
    const std::optional<JsonValue> member = find(key);
    return member && member->boolean();
}

std::vector<std::string_view> JsonValue::keys() const {
    if (!is_object()) expected("an object");
    std::vector<std::string_view> keys;
    for (auto member = value_->begin(); member != value_->end(); ++member) keys.emplace_back(member.key());
    return keys;
}

std::vector<JsonValue> JsonValue::items() const {
    if (!is_array()) expected("an array");
    std::vector<JsonValue> items;
    items.reserve(value_->size());
    for (const Json& item : *value_) items.emplace_back(item, *root_);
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
    const auto component = [&](std::size_t index) { return JsonValue((*value_)[index], *root_).number32(); };
    return {component(0), component(1), component(2)};
}

Quat JsonValue::rotation() const {
    if (!is_object()) expected(R"(a rotation, {"w","x","y","z"})");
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
    std::string path = path_to(*value_, *root_).value_or("");
    if (path.starts_with('.')) path.erase(0, 1);
    throw Rejection{{cause, path.empty() ? std::string(complaint) : fmt::format("{}: {}", path, complaint)}};
}

void JsonValue::expected(std::string_view what) const {
    reject(fmt::format("expected {}, found {}", what, excerpt(json())));
}

Result<void> visit_json(std::string_view text, const std::function<void(JsonValue)>& read) {
    if (nests_too_deep(text)) {
        return failure(Cause::over_limit, fmt::format("the JSON is nested more than {} levels deep", max_json_depth));
    }
    // The parser would take it for the end, and drop the rest unseen.
    if (text.find('\0') != std::string_view::npos) return failure(Cause::bad_input, "not JSON: it has a zero byte");
    try {
        const Json root = Json::parse(text.data(), text.data() + text.size());
        read(JsonValue(root, root));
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
