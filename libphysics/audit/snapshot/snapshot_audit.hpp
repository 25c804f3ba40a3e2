// A client's snapshot against what retail builds from the same DATs (docs/model/snapshots.md).
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "libphysics/audit/snapshot/pairing.hpp"
#include "libphysics/audit/snapshot/shadows.hpp"

namespace datscope {

struct SnapshotOptions {
    double max_lag_ms = default_max_lag_ms;
    /// The end of the snapshot is lost, so an object that it lacks is only a note, as is a shape of its last object.
    bool cut_off = false;
};

struct SnapshotCounts {
    std::uint64_t landblocks = 0;
    std::uint64_t loaded_landblocks = 0;
    std::uint64_t objects = 0;
    std::uint64_t server_objects = 0;
    std::uint64_t cells = 0;
    std::uint64_t poses = 0;
    std::uint64_t moving_objects = 0;
};

/// Takes the lines in any order. Of `object` and `cell` lines it keeps only a batch, and those that are wrong.
class SnapshotAudit {
public:
    static constexpr std::size_t max_shapes_per_object = 1024;

    explicit SnapshotAudit(const World& world, std::size_t batch_size = 50'000)
        : world_(world), batch_size_(batch_size) {}

    /// The client should have every solid object of these kinds.
    void add_landblock(LandblockId landblock, std::span<const ObjectKind> kinds);
    /// Lines of shapes that have the same id and landblock are one object. Fails if it gets too many shapes.
    Result<void> add(SnapshotObject object);
    void add(const SnapshotCell& cell);
    void add(const SnapshotPose& pose);

    /// Reports landblock by landblock, and then the moving objects. Call it once.
    SnapshotCounts finish(const SnapshotOptions& options, const FindingSink& report);

private:
    struct Landblock {
        std::vector<ObjectKind> loaded_kinds;
        std::vector<SnapshotObject> objects;
        std::map<std::string, SnapshotObject> shape_objects;
        std::vector<SnapshotCell> cells;
        std::vector<bool> paired;  ///< For each of retail's objects.
        bool has_new_lines = false;
    };

    Landblock& landblock_for_new_line(LandblockId id);
    void settle_batch();
    void judge(LandblockId id, Landblock& landblock, const SnapshotOptions& options, const FindingSink& report) const;

    const World& world_;
    std::size_t batch_size_;
    std::size_t new_lines_ = 0;
    std::size_t unsettled_lines_ = 0;
    std::map<LandblockId, Landblock> landblocks_;
    std::optional<std::string> last_shape_id_;  ///< Of the latest `shape` line.
    ShadowAudit shadows_;
    SnapshotCounts counts_;
};

}  // namespace datscope
