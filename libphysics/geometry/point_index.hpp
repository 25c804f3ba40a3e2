// Finding the nearest of many points, in a time that does not depend on how they crowd together.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "datscope/physics/geometry.hpp"

namespace datscope {

/// Only points of one group are ever compared.
struct GroupedPoint {
    std::uint64_t group = 0;
    DVec3 point{0};
};

/// A k-d tree for each group. A point is named by its position in the list that the index was made from.
class PointIndex {
public:
    struct Found {
        std::size_t index;
        double distance;
    };
    using Accept = std::function<bool(std::size_t index)>;

    explicit PointIndex(std::span<const GroupedPoint> points);

    /// The nearest point within `radius` that `accept` takes. Ties fall the same way on every platform.
    std::optional<Found> nearest(const GroupedPoint& query, double radius, const Accept& accept) const;
    void remove(std::size_t index);

private:
    /// The node in the middle of a range is the root of that range.
    struct Node : GroupedPoint {
        std::size_t index = 0;
        bool removed = false;
        DVec3 min{0};  ///< Around the points that are left in its range; inside out if there are none.
        DVec3 max{0};
    };
    struct Range {
        std::size_t begin;
        std::size_t end;

        bool empty() const { return begin == end; }
        std::size_t root() const { return begin + (end - begin) / 2; }
        Range lower() const { return {begin, root()}; }
        Range upper() const { return {root() + 1, end}; }
    };
    struct Search;

    Range range_of(std::uint64_t group) const;
    void build(Range range);
    void fit_bounds(Range range);
    void fit_bounds_down_to(Range range, std::size_t slot);
    double distance_to(Range range, const DVec3& point) const;
    void search(Range range, Search& search_state) const;

    std::vector<Node> nodes_;
    std::vector<std::size_t> slots_;  ///< Where each point is in `nodes_`.
};

/// Pairs points of `left` with points of `right` that are within `radius` and that `fits` allows, the nearest pair
/// first, using each point once.
std::vector<std::pair<std::size_t, std::size_t>> pair_nearest_first(
    std::span<const GroupedPoint> left, std::span<const GroupedPoint> right, double radius,
    const std::function<bool(std::size_t left_index, std::size_t right_index)>& fits);

}  // namespace datscope
