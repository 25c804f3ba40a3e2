#include "datscope/dat/id_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"

namespace datscope {
namespace {

/// Without what clings to a pasted id.
std::string_view bare(std::string_view text) {
    constexpr std::string_view clinging = " \t\r\n,\"";
    text.remove_prefix(std::min(text.find_first_not_of(clinging), text.size()));
    return text.substr(0, text.find_last_not_of(clinging) + 1);
}

}  // namespace

Result<std::uint32_t> parse_id(std::string_view text, const std::function<bool(std::uint32_t)>& exists) {
    text = bare(text);
    const std::optional<std::uint32_t> hex = parse_hex(text);
    const std::optional<std::uint32_t> decimal = parse_decimal(text);
    if (decimal && (text.size() >= 9 || text.front() == '-')) return *decimal;
    if (!hex) {
        return failure(Cause::bad_input, fmt::format("'{}' is not an id; write one like 0x01000F69", excerpt(text)));
    }
    if (!decimal || text.size() != 8 || text.front() == '0' || !exists(*decimal)) return *hex;
    if (!exists(*hex)) return *decimal;
    return failure(Cause::bad_input, fmt::format("{} can be hex or decimal, and both exist; write 0x{:08X} or 0x{:08X}",
                                                 text, *hex, *decimal));
}

Result<LandblockId> parse_landblock(std::string_view text) {
    text = bare(text);
    const std::optional<std::uint32_t> decimal = parse_decimal(text);
    const bool is_decimal = decimal && (text.size() == 5 || text.size() >= 9 || text.front() == '-');
    const std::optional<std::uint32_t> number = is_decimal ? decimal : parse_hex(text);
    const std::size_t digits = text.size() - (lower_case(text).starts_with("0x") ? 2 : 0);
    const bool is_whole_id = digits >= 7;
    if (!number || (!is_whole_id && *number > 0xFFFF)) {
        return failure(Cause::bad_input, fmt::format("'{}' is not a landblock; write one like A9B4", excerpt(text)));
    }
    // Some programs print a landblock as 0x0000A9B4. Of landblock 0x0000 that could only be an absurd room.
    const bool is_padded = *number > 0x0FFF && *number < 0xFFFE;
    const LandblockId block(static_cast<std::uint16_t>(is_whole_id && !is_padded ? *number >> 16 : *number));
    if (!block.on_map()) {
        return failure(Cause::bad_input,
                       fmt::format("landblock {} is off the map, which ends at FEFE", to_string(block)));
    }
    return block;
}

Result<std::vector<LandblockId>> parse_landblocks(std::string_view text) {
    text = bare(text);
    const std::size_t dash = text.find('-', 1);
    const Result<LandblockId> from = parse_landblock(text.substr(0, dash));
    if (!from) return failure(from.error());
    const Result<LandblockId> to = dash == std::string_view::npos ? from : parse_landblock(text.substr(dash + 1));
    if (!to) return failure(to.error());

    std::vector<LandblockId> blocks;
    for (int x = std::min(from->x(), to->x()); x <= std::max(from->x(), to->x()); ++x) {
        for (int y = std::min(from->y(), to->y()); y <= std::max(from->y(), to->y()); ++y) {
            blocks.push_back(*LandblockId::at(x, y));
        }
    }
    return blocks;
}

}  // namespace datscope
