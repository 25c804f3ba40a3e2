// Which of retail's objects each of a snapshot's stands for (docs/model/snapshots.md 2).
#pragma once

#include <span>
#include <vector>

#include "libphysics/audit/snapshot/snapshot_lines.hpp"

namespace datscope {

/// How far from its place an object is still taken for a misplaced one, in metres.
inline constexpr double misplaced_reach = 5;

enum class Pass : std::uint8_t {
    none,
    same_place,
    duplicate,
    shifted,  ///< By whole landblocks.
    near,
    shifted_copy,  ///< Left over, but whole landblocks away from an object that another line has.
};

struct Pair {
    Pass pass = Pass::none;
    std::size_t object = 0;
    DVec3 shift{0};  ///< The client's position less retail's, for the two shifted passes.
};

/// What a snapshot has of one of retail's objects.
struct Witnessed {
    bool paired = false;
    // Which of these its line gives, and has right:
    bool frame = false;
    bool shapes = false;
    bool cells = false;
};

/// Retail's objects of one landblock, as far as a snapshot has used them.
struct RetailObjects {
    std::span<const Object> objects;
    std::vector<Witnessed>& seen;
    std::span<const ObjectKind> loaded_kinds;  ///< Those of which the client should have every solid object.

    /// Whether it is a fault if no line has that object.
    bool is_expected(std::size_t index) const;
};

/// The same origin, rotation and scale, as far as the line gives them.
bool has_same_pose(const SnapshotObject& line, const Object& object);

/// Pairs and removes the lines that are right about the only object that they can mean. No later line can change
/// that, so a long snapshot need not be kept.
void settle_faithful_lines(RetailObjects retail, std::vector<SnapshotObject>& lines);

/// One pair for each line. It takes about n log n, however many objects of one model there are.
std::vector<Pair> pair_lines(RetailObjects retail, std::span<const SnapshotObject> lines);

/// By which an object line is looked up among the origins of its model, and a shape among the shapes of its sort.
std::uint64_t group_of(RecordId model);
std::uint64_t group_of(const Shape& shape);

/// The middle of the origins of some shapes: where an object that is known only by its shapes lies.
DVec3 middle_of(std::span<const Shape> shapes);

}  // namespace datscope
