// OpenAC's resolve capture: one collision query on each line (docs/model/ecosystem.md 6).
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "libphysics/audit/movement/replay.hpp"
#include "tools/json/unknown_keys.hpp"

namespace datscope::tools {

struct CaptureRecord {
    std::optional<std::int64_t> tick;
    /// Its points and its plane are in the client's world frame, whatever their cells.
    RecordedMove move;
    std::optional<std::uint32_t> entity{};  ///< The mover's.
    bool has_body = true;                   ///< If not, the mover's spheres and step heights are not recorded.
    std::optional<std::uint32_t>
        hit_server_object;  ///< The guid of what it hit, if it names that and it is not of the DATs.
};

/// Safe on any bytes.
Result<CaptureRecord> parse_capture_record(std::string_view line, UnknownKeys* unknown = nullptr);

/// The record's move with everything relative to its own landblock.
RecordedMove localise(const CaptureRecord& record, LandblockId center);

}  // namespace datscope::tools
