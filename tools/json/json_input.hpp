// Reading JSON as the values that we expect. nlohmann/json is behind this header because it is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "datscope/dat/problem.hpp"
#include "datscope/physics/object.hpp"
#include "tools/json/unknown_keys.hpp"

namespace datscope::tools {

inline constexpr std::size_t max_json_depth = 64;

struct JsonDocument;

/// A value inside the document of a `read_json`, valid until that returns. Asking for what is not there ends the
/// `read_json` with a problem that gives the value's path: "mover.spheres[0].radius: expected a number, found \"big\"".
///
/// Keys match as `same_name` has it. Those that a reader asks for are the known ones, and must outlast the `read_json`.
class JsonValue {
public:
    JsonValue(const nlohmann::json& value, JsonDocument& document) : value_(&value), document_(&document) {}

    bool is_null() const;
    bool is_string() const;
    bool is_number() const;
    bool is_array() const;
    bool is_object() const;

    /// A member that must be there.
    JsonValue operator[](std::string_view key) const;
    /// Nothing if the member is absent or null.
    std::optional<JsonValue> find(std::string_view key) const;
    /// Whether the member is there, even as null.
    bool has(std::string_view key) const;
    /// Whether the member is there as an object. Asking does not make its key a known one.
    bool has_object(std::string_view key) const;
    /// A member that is true or false; false if it is absent or null.
    bool flag(std::string_view key) const;
    /// These keys are known, though they are not read.
    void pass_over(std::initializer_list<std::string_view> keys) const;
    /// No key of this object counts as unknown.
    void pass_over_the_rest() const;
    /// For a file in which a key that is overlooked would do harm.
    void reject_keys_but(std::initializer_list<std::string_view> known) const;
    std::vector<JsonValue> items() const;

    std::string_view string() const;
    bool boolean() const;
    /// Always finite.
    double number() const;
    /// Finite in 32 bits too.
    float number32() const;
    std::int64_t integer() const;
    /// Hex digits in a string, with or without 0x, or a number; a negative one is the same 32 bits.
    std::uint32_t id() const;
    /// "0xA9B4", 43444, or any id within the landblock.
    LandblockId landblock() const;
    /// In any letter case.
    ObjectKind object_kind() const;
    /// [x,y,z] or {"x","y","z"}
    Vec3 vector() const;
    /// {"w","x","y","z"}
    Quat rotation() const;
    /// {"origin","rotation"}. Without a rotation it is the identity.
    Frame frame() const;

    /// The value as compact JSON.
    std::string json() const;

    /// Ends the `read_json` with this value's path and `complaint`.
    [[noreturn]] void reject(std::string_view complaint, Cause cause = Cause::bad_input) const;
    /// As `reject`, with "expected `what`, found" and the value.
    [[noreturn]] void expected(std::string_view what) const;

private:
    /// Null if it is absent.
    const nlohmann::json* member(std::string_view key) const;

    const nlohmann::json* value_;
    JsonDocument* document_;
};

/// `read_json` for a `read` that returns nothing.
Result<void> visit_json(std::string_view text, const std::function<void(JsonValue)>& read,
                        UnknownKeys* unknown = nullptr);

/// Parses one JSON value and gives what `read` makes of it. Safe on any bytes. If it succeeds, the keys that `read` did
/// not ask for, in the objects that it looked into, are added to `unknown`.
///
///     const Result<float> radius = read_json(text, [](JsonValue sphere) { return sphere["radius"].number32(); });
template <class Read, class Made = std::invoke_result_t<Read, JsonValue>>
Result<Made> read_json(std::string_view text, const Read& read, UnknownKeys* unknown = nullptr) {
    if constexpr (std::is_void_v<Made>) {
        return visit_json(text, read, unknown);
    } else {
        std::optional<Made> made;
        const Result<void> visited = visit_json(text, [&](JsonValue root) { made.emplace(read(root)); }, unknown);
        if (!visited) return failure(visited.error());
        return std::move(*made);
    }
}

}  // namespace datscope::tools
