// Finding a vertex or polygon by its stored id.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace datscope {

/// In retail data an id equals its position, and the client uses the position. Editors and their readers go by the
/// stored id, so we do too. Of equal ids the first counts.
class IdIndex {
public:
    template <class Items>
    explicit IdIndex(const Items& items) : count_(items.size()) {
        std::size_t in_place = 0;
        while (in_place < count_ && items[in_place].id == in_place) ++in_place;
        if (in_place == count_) return;
        by_id_.reserve(count_);
        for (std::size_t i = 0; i < count_; ++i) by_id_.emplace_back(items[i].id, static_cast<std::uint32_t>(i));
        std::sort(by_id_.begin(), by_id_.end());
    }

    std::optional<std::uint32_t> position_of(std::uint32_t id) const {
        if (by_id_.empty()) return id < count_ ? std::optional(id) : std::nullopt;
        const auto found = std::lower_bound(by_id_.begin(), by_id_.end(), IdAndPosition(id, 0));
        return found != by_id_.end() && found->first == id ? std::optional(found->second) : std::nullopt;
    }

private:
    using IdAndPosition = std::pair<std::uint32_t, std::uint32_t>;

    std::size_t count_;
    std::vector<IdAndPosition> by_id_;  ///< Empty while every id is its position.
};

}  // namespace datscope
