// Following a log's streaming centre, and telling a stale transform from a change of it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "datscope/dat/ids.hpp"

namespace datscope {

struct CenterChange {
    std::uint64_t line = 0;
    std::optional<LandblockId> from;  ///< Nothing for the first centre.
    LandblockId to;
    bool by_player = false;  ///< The player's own position shows it, and not only a stored transform.
};

/// Whose transform a line shows: an EnvCell's, or else an entity's.
struct TransformOwner {
    CellId cell;
    std::uint32_t entity = 0;

    friend auto operator<=>(const TransformOwner&, const TransformOwner&) = default;
};

struct StaleTransform {
    std::uint64_t line = 0;  ///< The first that shows it.
    LandblockId stored_at;
    LandblockId used_at;
};

/// A stored transform that implies another centre is taken for a change of centre, unless the centre is given or the
/// player's position before and after shows that it has not moved. Then the transform is stale.
class CenterTracker {
public:
    static constexpr std::size_t max_changes = 100'000;

    explicit CenterTracker(std::optional<LandblockId> given) : given_(given) {}

    /// The player has changed cell. `walked_on`: from the cell of its previous change, and not by a teleport.
    void player_moved(std::uint64_t line, LandblockId implied, bool walked_on);
    void transform_seen(std::uint64_t line, TransformOwner owner, LandblockId implied);
    /// A line that shows both centres by itself.
    void stale_transform_seen(TransformOwner owner, const StaleTransform& transform);

    std::optional<LandblockId> current() const { return given_ ? given_ : latest_; }
    /// The first `max_changes`. With a given centre, these are what the player's positions say.
    const std::vector<CenterChange>& changes() const { return changes_; }
    std::size_t change_count() const { return change_count_; }
    const std::map<TransformOwner, StaleTransform>& stale() const { return stale_; }

private:
    void change_to(std::uint64_t line, LandblockId center, bool by_player);

    std::optional<LandblockId> given_;
    std::optional<LandblockId> players_;  ///< The centre at the player's latest change of cell.
    std::optional<LandblockId> latest_;
    std::vector<CenterChange> changes_;
    std::size_t change_count_ = 0;
    std::size_t settled_changes_ = 0;  ///< Those made since then may yet be taken back.
    std::map<TransformOwner, StaleTransform> suspects_;
    std::map<TransformOwner, StaleTransform> stale_;
};

}  // namespace datscope
