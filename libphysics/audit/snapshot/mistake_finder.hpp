// Finding that one mistake accounts for many lines of a snapshot, and undoing it so that other faults can be seen.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "datscope/physics/landblock.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/audit/snapshot/mistakes.hpp"
#include "libphysics/audit/snapshot/pairing.hpp"

namespace datscope {

/// The unsettled lines of one landblock.
struct SuspectLines {
    const LandblockObjects& block;
    std::vector<SnapshotObject>& objects;
    std::vector<SnapshotCell>& cells;
};

/// First show it what is right and `weigh` the rest, for all landblocks; then `conclude`; then `undo` in each.
///
/// A mistake is taken to have been made in one sort of frame, such as the statics' own or the shapes of scenery, only
/// if no frame of that sort is right that it would have changed.
class MistakeFinder {
public:
    void see_right(const LandblockStructure& block, const Object& object, const Witnessed& seen);
    void see_right(const Room& room);
    void weigh(const SuspectLines& lines);
    void conclude();
    /// Gives the number of objects whose `cells` it took away, since they may only follow from the mistake.
    std::uint64_t undo(const SuspectLines& lines);
    /// One finding for each kind of mistake that was undone.
    void report(const FindingSink& sink);

    /// A sort of frame: the objects' own by kind, then their shapes' by kind, then the rooms'.
    using Sort = std::size_t;
    static constexpr Sort room_sort = 2 * dat_object_kinds.size();

private:
    struct Evidence {
        std::uint64_t explained = 0;
        bool is_contradicted = false;
    };
    struct Undone {
        const Mistake* mistake = nullptr;
        std::array<std::uint64_t, room_sort + 1> frames{};
        std::uint64_t lines = 0;
        Finding example;
    };

    void contradict(Sort sort, const std::function<bool(const Mistake&)>& would_show);
    void see_right(Sort sort, const Frame& frame, const Frame* room);
    void see_right(const Object& object, const Shape& shape, const Frame* room);
    void count_undone(const Mistake& mistake, Sort sort, bool is_new_line, const std::function<Finding()>& example);

    std::array<std::vector<Evidence>, room_sort + 1> evidence_ = no_evidence();  ///< For each mistake.
    std::array<std::optional<std::size_t>, room_sort + 1> made_;
    std::uint64_t wrong_frames_ = 0;  ///< Of objects and rooms, explained or not.
    std::map<FindingKind, Undone> undone_;

    static std::array<std::vector<Evidence>, room_sort + 1> no_evidence();
};

}  // namespace datscope
