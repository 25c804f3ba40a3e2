// OpenAC's resolve capture: one collision query on each line (docs/model/ecosystem.md 6).
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "libphysics/audit/movement/replay.hpp"

namespace datscope::tools {

struct CaptureRecord {
    std::optional<std::int64_t> tick;
    /// Its points and its plane are in the client's world frame, whatever their cells.
    RecordedMove move;
};

/// Safe on any bytes.
Result<CaptureRecord> parse_capture_record(std::string_view line);

/// The record's move with everything relative to its own landblock.
RecordedMove localise(const CaptureRecord& record, LandblockId center);

}  // namespace datscope::tools
