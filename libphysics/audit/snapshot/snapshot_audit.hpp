// A client's snapshot against what retail builds from the same DATs (docs/model/snapshots.md).
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "libphysics/audit/cause_check.hpp"
#include "libphysics/audit/snapshot/mistake_finder.hpp"
#include "libphysics/audit/snapshot/pairing.hpp"
#include "libphysics/audit/snapshot/server_lines.hpp"
#include "libphysics/audit/snapshot/shadows.hpp"

namespace datscope {

struct SnapshotOptions {
    double max_lag_ms = default_max_lag_ms;
    /// The end of the snapshot is lost, so an object that it lacks is only a note, as is a shape of its last object.
    bool cut_off = false;
    /// Some lines are unreadable, so whatever it lacks is only a note.
    bool lines_lost = false;
};

struct SnapshotCounts {
    std::uint64_t landblocks = 0;
    std::uint64_t loaded_landblocks = 0;
    std::uint64_t objects = 0;
    std::uint64_t server_objects = 0;  ///< Lines, judged or not.
    ServerLineCounts of_population;    ///< Objects. All 0 without one.
    std::uint64_t cells = 0;
    std::uint64_t poses = 0;
    std::uint64_t moving_objects = 0;

    // How many objects had each of these compared with retail's.
    std::uint64_t frames = 0;
    std::uint64_t scales = 0;
    std::uint64_t shapes = 0;
    std::uint64_t object_cells = 0;
    std::uint64_t expected = 0;  ///< Retail's solid objects that were looked for.

    // What was left alone.
    std::uint64_t without_shapes = 0;
    std::uint64_t without_cells = 0;  ///< Of those that may have a shape.
    std::uint64_t cells_under_mistake = 0;
    std::uint64_t misplaced_shapes = 0;
    std::uint64_t misplaced_cells = 0;
    std::uint64_t shapeless_strangers = 0;

    std::uint64_t unloaded_landblocks = 0;       ///< With objects, and no `landblock` line.
    std::vector<LandblockId> absent_landblocks;  ///< From the DATs.
    std::vector<LandblockId> judged_landblocks;

    // What a finding could have been about.
    /// The origins of retail's solid objects that have no line, and whose kinds their `landblock` line leaves out.
    std::multimap<std::pair<LandblockId, RecordId>, Vec3> of_other_kinds;
    std::set<CellId> rooms;
    std::set<std::string> moving_ids;

    bool has_compared_something() const {
        return frames + shapes + cells + poses + expected + of_population.judged > 0;
    }
};

/// Takes the lines in any order. Of `object` and `cell` lines it keeps only a batch, and those that are wrong.
class SnapshotAudit {
public:
    static constexpr std::size_t max_shapes_per_object = 1024;

    explicit SnapshotAudit(const World& world, std::size_t batch_size = 50'000)
        : world_(world), batch_size_(batch_size) {}

    /// Whether the lines of the server's objects need more than their kind.
    bool judges_server_lines() const { return world_.population() != nullptr; }

    /// The client should have every solid object of these kinds. The server's count only if the snapshot has any.
    void add_landblock(LandblockId landblock, std::span<const ObjectKind> kinds);
    /// Lines of shapes that have the same id and landblock are one object. Fails if it gets too many shapes.
    Result<void> add(SnapshotObject object);
    void add(const SnapshotCell& cell);
    void add(const SnapshotPose& pose);

    /// False if it has no object, cell or pose, and there is no object whose absence it could prove.
    bool has_something_to_judge(const SnapshotOptions& options) const;

    /// Reports any mistake that runs through the whole, then landblock by landblock, and then the moving objects. Call
    /// it once.
    SnapshotCounts finish(const SnapshotOptions& options, const FindingSink& report);

private:
    struct Landblock {
        std::vector<ObjectKind> loaded_kinds;
        std::vector<SnapshotObject> objects;
        std::map<std::string, SnapshotObject> shape_objects;
        std::vector<SnapshotObject> server_lines;
        std::vector<SnapshotCell> cells;
        std::vector<Witnessed> seen;  ///< For each of retail's objects.
        bool has_new_lines = false;
        bool has_objects = false;
    };

    Landblock& landblock_for_new_line(LandblockId id);
    void settle_batch();
    void count_values(const SnapshotObject& object);
    void undo_mistakes(const FindingSink& report);
    void judge(LandblockId id, Landblock& landblock, const SnapshotOptions& options, const FindingSink& report);
    void weigh_causes(LandblockId id, const Landblock& landblock, const SnapshotOptions& options,
                      CauseCheck& causes) const;

    const World& world_;
    std::size_t batch_size_;
    std::size_t new_lines_ = 0;
    std::size_t unsettled_lines_ = 0;
    std::map<LandblockId, Landblock> landblocks_;
    std::optional<std::string> last_shape_id_;  ///< Of the latest `shape` line.
    ShadowAudit shadows_;
    MistakeFinder mistakes_;
    SnapshotCounts counts_;
};

}  // namespace datscope
