#include "libphysics/audit/log/center_tracker.hpp"

namespace datscope {

std::optional<LandblockId> CenterTracker::current() const {
    return given_ || changes_.empty() ? given_ : changes_.back().to;
}

void CenterTracker::change_to(std::uint64_t line, LandblockId center, bool by_player) {
    if (changes_.empty()) {
        changes_.push_back({line, std::nullopt, center, by_player});
    } else if (changes_.back().to != center) {
        changes_.push_back({line, changes_.back().to, center, by_player});
    } else if (by_player) {
        changes_.back().by_player = true;
    }
}

void CenterTracker::player_moved(std::uint64_t line, LandblockId implied, bool walked_on) {
    if (walked_on && players_ == implied) {
        changes_.resize(settled_changes_);
        stale_.merge(suspects_);
    }
    suspects_.clear();
    change_to(line, implied, true);
    settled_changes_ = changes_.size();
    players_ = implied;
}

void CenterTracker::transform_seen(std::uint64_t line, TransformOwner owner, LandblockId implied) {
    if (given_) {
        if (implied != given_) stale_.try_emplace(owner, StaleTransform{line, implied, *given_});
        return;
    }
    if (players_ && implied != players_) suspects_.try_emplace(owner, StaleTransform{line, implied, *players_});
    change_to(line, implied, false);
}

void CenterTracker::stale_transform_seen(TransformOwner owner, const StaleTransform& transform) {
    stale_.try_emplace(owner, transform);
    if (!given_) change_to(transform.line, transform.used_at, false);
}

}  // namespace datscope
