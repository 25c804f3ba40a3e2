// The key=value fields of one diagnostic line.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "datscope/dat/primitives.hpp"
#include "datscope/dat/problem.hpp"

namespace datscope::tools {

/// The line without the escape sequences by which a console colours it. The result is `line` itself or is in `storage`.
std::string_view without_colours(std::string_view line, std::string& storage);

/// It keeps its first failure and gives zeros afterwards, so there is one check, at the end. A key is given with its
/// "=", and must follow a space or start the text.
class LogFields {
public:
    explicit LogFields(std::string_view text) : text_(text) {}

    bool has(std::string_view key) const { return after(key).has_value(); }
    /// Fails if none of the keys is there.
    void expect(std::initializer_list<std::string_view> keys);

    /// Up to the next space. An empty key gives the first word of the text.
    std::string_view word(std::string_view key);
    std::uint32_t hex(std::string_view key);
    std::uint32_t count(std::string_view key);
    float number(std::string_view key);
    /// (x,y,z), perhaps padded with spaces.
    Vec3 vector(std::string_view key);
    /// The position of the value among `names`.
    std::size_t choice(std::string_view key, std::span<const std::string_view> names);

    Result<void> outcome() const;

private:
    std::optional<std::string_view> after(std::string_view key) const;
    void reject(std::string_view key, std::string_view expected, std::string_view found);

    std::string_view text_;
    std::optional<std::string> complaint_;
};

}  // namespace datscope::tools
