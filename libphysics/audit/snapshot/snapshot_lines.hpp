// What the lines of a snapshot say (docs/model/snapshots.md 1). The reader has taken the streaming centre out of every
// position, so each is relative to its own landblock; `center` is kept only to explain a stale frame.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "datscope/physics/object.hpp"

namespace datscope {

/// An `object` line, or the `shape` lines of one id.
struct SnapshotObject {
    std::string id;
    std::uint64_t line = 0;
    LandblockId landblock;
    LandblockId center;
    std::optional<ObjectKind> kind;
    bool from_shapes = false;  ///< It has at least one shape, and no model or frame.
    RecordId model;
    Frame frame;
    std::optional<float> scale;
    std::optional<std::vector<Shape>> shapes;
    std::optional<std::vector<CellId>> cells;
    std::uint32_t guid = 0;  ///< Of a server's object, if the line tells it.
};

struct SnapshotCell {
    CellId cell;
    std::uint64_t line = 0;
    LandblockId center;
    Frame frame;
};

struct SnapshotPose {
    std::string id;
    std::uint64_t line = 0;
    std::optional<LandblockId> landblock;  ///< What the two frames are relative to, if the snapshot says.
    double time_ms = 0;
    Frame body;
    Frame shadow;
    std::optional<float> viewer_distance;
};

}  // namespace datscope
