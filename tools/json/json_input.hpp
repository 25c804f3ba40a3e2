// Reading JSON as the values that we expect. nlohmann/json is behind this header because it is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "datscope/dat/problem.hpp"
#include "datscope/physics/object.hpp"

namespace datscope::tools {

inline constexpr std::size_t max_json_depth = 64;

/// A value inside the document of a `read_json`, valid until that returns. Asking for what is not there ends the
/// `read_json` with a problem that gives the value's path: "mover.spheres[0].radius: expected a number, found \"big\"".
class JsonValue {
public:
    JsonValue(const nlohmann::json& value, const nlohmann::json& root) : value_(&value), root_(&root) {}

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
    /// A member that is true or false; false if it is absent or null.
    bool flag(std::string_view key) const;
    /// In alphabetical order.
    std::vector<std::string_view> keys() const;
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
    const nlohmann::json* value_;
    const nlohmann::json* root_;
};

/// `read_json` for a `read` that returns nothing.
Result<void> visit_json(std::string_view text, const std::function<void(JsonValue)>& read);

/// Parses one JSON value and gives what `read` makes of it. Safe on any bytes.
///
///     const Result<float> radius = read_json(text, [](JsonValue sphere) { return sphere["radius"].number32(); });
template <class Read, class Made = std::invoke_result_t<Read, JsonValue>>
Result<Made> read_json(std::string_view text, const Read& read) {
    if constexpr (std::is_void_v<Made>) {
        return visit_json(text, read);
    } else {
        std::optional<Made> made;
        const Result<void> visited = visit_json(text, [&](JsonValue root) { made.emplace(read(root)); });
        if (!visited) return failure(visited.error());
        return std::move(*made);
    }
}

}  // namespace datscope::tools
