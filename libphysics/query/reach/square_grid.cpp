#include "libphysics/query/reach/square_grid.hpp"

#include <algorithm>
#include <cmath>

namespace datscope {

SquareGrid::SquareGrid(const DVec3& origin, double spacing, const Mover& mover)
    : origin_(origin),
      spacing_(spacing),
      same_height_(std::clamp<double>(0.9 * mover.step_up_height, 0.1 * mover.foot.radius, mover.foot.radius)) {}

glm::ivec2 SquareGrid::square_of(const DVec3& point) const {
    const auto line = [&](double metres) {
        return static_cast<int>(std::clamp(std::floor(metres / spacing_ + 0.5), -1e9, 1e9));
    };
    return {line(point.x - origin_.x), line(point.y - origin_.y)};
}

std::uint64_t SquareGrid::key_of(const DVec3& point) const {
    const glm::ivec2 square = square_of(point);
    return std::uint64_t{static_cast<std::uint32_t>(square.x)} << 32 | static_cast<std::uint32_t>(square.y);
}

std::optional<std::uint32_t> SquareGrid::find(const DVec3& point, CellId cell) const {
    const auto square = latest_.find(key_of(point));
    for (std::uint32_t at = square == latest_.end() ? 0 : square->second; at != 0; at = entries_[at - 1].earlier) {
        const Entry& entry = entries_[at - 1];
        if ((!cell || entry.cell == cell) && std::abs(entry.height - point.z) <= same_height_) return entry.id;
    }
    return std::nullopt;
}

void SquareGrid::add(const DVec3& point, CellId cell, std::uint32_t id) {
    std::uint32_t& latest = latest_[key_of(point)];
    entries_.push_back({cell, static_cast<float>(point.z), id, latest});
    latest = static_cast<std::uint32_t>(entries_.size());
}

}  // namespace datscope
