// Small things that every reader of text needs. None depends on the locale.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "libdat/support/ascii.hpp"

namespace datscope::tools {

/// Any bytes, with U+FFFD for each sequence that is not UTF-8.
std::string valid_utf8(std::string bytes);

/// The start of a user's text, fit for a one-line message: valid UTF-8, no control characters, "..." where it is cut.
std::string excerpt(std::string_view text);

/// Hex digits, with or without 0x, that fit 32 bits.
std::optional<std::uint32_t> parse_hex(std::string_view text);

/// Decimal digits that fit 32 bits. A negative number is an id that has been read as signed.
std::optional<std::uint32_t> parse_decimal(std::string_view text);

/// A decimal number, perhaps with a sign or an exponent, that is finite in 32 bits.
std::optional<float> parse_float(std::string_view text);

}  // namespace datscope::tools
