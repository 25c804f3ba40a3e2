// OpenAC's diagnostic lines, among any other text (docs/model/ecosystem.md 5).
#pragma once

#include <array>
#include <functional>

#include "libphysics/openac/log/log_audit.hpp"
#include "tools/io/line_tally.hpp"

namespace datscope::tools {

enum class LogTag : std::uint8_t {
    entity_source,
    bsp_test,
    cyl_test,
    resolve_bldg,
    cell_cache,
    indoor_bsp,
    cell_transit
};

struct LogTagInfo {
    LogTag tag;
    std::string_view name;       ///< Without its brackets.
    std::string_view first_key;  ///< What follows the tag, which tells such a line from prose that mentions it.
    std::string_view variable;   ///< Set to 1, it makes the client print such lines.
    std::string_view checks;     ///< What cannot be checked without them.
};

/// In the order of the enum.
inline constexpr std::array<LogTagInfo, 7> log_tags{{
    {LogTag::entity_source, "entity-source", "id=", "ACDREAM_PROBE_BUILDING", "which shapes each object has"},
    {LogTag::bsp_test, "bsp-test", "obj=", "ACDREAM_PROBE_BUILDING", "the place and scale of BSPs"},
    {LogTag::cyl_test, "cyl-test", "obj=", "ACDREAM_PROBE_BUILDING", "the place and size of cylinders"},
    {LogTag::resolve_bldg, "resolve-bldg", "obj=", "ACDREAM_PROBE_BUILDING", "hits on unlisted objects"},
    {LogTag::cell_cache, "cell-cache", "envCellId=", "ACDREAM_PROBE_CELL_CACHE", "rooms' polygon counts"},
    {LogTag::indoor_bsp, "indoor-bsp", "cell=", "ACDREAM_PROBE_INDOOR_BSP", "stuck cell ids and walls passed"},
    {LogTag::cell_transit, "cell-transit", "0x", "ACDREAM_PROBE_CELL", "the player's cell and the centre"},
}};

struct LogReading {
    LineTally tally;
    std::array<std::uint64_t, log_tags.size()> read{};  ///< How many lines of each tag.
    NameCounts unread_tags;
    std::uint64_t untagged_lines = 0;  ///< Other text.
    bool listing_has_gaps = false;     ///< An unreadable line may have been an [entity-source] line.

    std::uint64_t resolve_lines() const;
};

/// Such a line is a whole move, which `datprobe replay` judges.
inline constexpr std::string_view resolve_tag = "resolve";

using LogLineSink = std::function<void(std::uint64_t line_number, const LogLine&)>;

/// Safe on any bytes. Fails only if the input has no diagnostic line that can be read, and `add` was never called.
Result<LogReading> read_log(TextInput& input, const LogLineSink& add);

}  // namespace datscope::tools
