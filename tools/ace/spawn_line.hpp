// The line that ACE logs when it cannot spawn something (docs/model/server.md 6).
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace datscope::tools {

struct SpawnLine {
    std::uint32_t guid = 0;
    std::uint32_t wcid = 0;
    std::string_view place;  ///< Within the text that was read.
};

/// Nothing unless the text has "spawn 0xGUID:NAME [WCID - TYPE] at PLACE".
std::optional<SpawnLine> read_spawn_line(std::string_view text);

}  // namespace datscope::tools
