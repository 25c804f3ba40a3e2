// The most recently used landblocks, up to a size.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "datscope/dat/ids.hpp"

namespace datscope {

/// One stage of the landblocks. What is dropped from it lives on for as long as somebody holds it.
template <class Stage>
class LandblockCache {
public:
    using Pointer = std::shared_ptr<const Stage>;

    /// `size_of` estimates a stage's bytes.
    LandblockCache(std::size_t max_bytes, std::size_t (*size_of)(const Stage&))
        : max_bytes_(max_bytes), size_of_(size_of) {}

    /// `build` runs without the lock. Two threads may both build a landblock; they get the same, and one is kept.
    template <class Build>
    Pointer get(LandblockId id, const Build& build) {
        {
            const std::scoped_lock lock(mutex_);
            if (Pointer found = use(id)) return found;
        }
        Pointer built = std::make_shared<const Stage>(build());
        const std::size_t bytes = size_of_(*built);

        std::list<Item> evicted;  // Freed after the lock is given up.
        const std::scoped_lock lock(mutex_);
        if (Pointer found = use(id)) return found;
        items_.push_front({id, built, bytes});
        positions_[id.value()] = items_.begin();
        bytes_ += bytes;
        while (bytes_ > max_bytes_ && items_.size() > 1) {
            bytes_ -= items_.back().bytes;
            positions_.erase(items_.back().id.value());
            evicted.splice(evicted.end(), items_, std::prev(items_.end()));
        }
        return built;
    }

private:
    struct Item {
        LandblockId id;
        Pointer stage;
        std::size_t bytes;
    };

    Pointer use(LandblockId id) {
        const auto found = positions_.find(id.value());
        if (found == positions_.end()) return nullptr;
        items_.splice(items_.begin(), items_, found->second);
        return found->second->stage;
    }

    std::size_t max_bytes_;
    std::size_t (*size_of_)(const Stage&);
    std::mutex mutex_;
    std::list<Item> items_;  ///< The most recently used first.
    std::unordered_map<std::uint16_t, typename std::list<Item>::iterator> positions_;
    std::size_t bytes_ = 0;
};

}  // namespace datscope
