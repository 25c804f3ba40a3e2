#include "libphysics/openac/log/center_tracker.hpp"

#include <algorithm>

namespace datscope {

void CenterTracker::change_to(std::uint64_t line, LandblockId center, bool by_player) {
    if (latest_ != center && ++change_count_ <= max_changes) changes_.push_back({line, latest_, center});
    if (by_player && change_count_ <= max_changes) changes_.back().by_player = true;
    latest_ = center;
}

void CenterTracker::player_moved(std::uint64_t line, LandblockId implied, bool walked_on) {
    if (walked_on && players_ == implied) {
        change_count_ = settled_changes_;
        changes_.resize(std::min(change_count_, max_changes));
        latest_ = implied;
        stale_.merge(suspects_);
    }
    suspects_.clear();
    change_to(line, implied, true);
    settled_changes_ = change_count_;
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
