#include "libphysics/geometry/point_index.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <limits>

namespace datscope {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

}  // namespace

struct PointIndex::Search {
    DVec3 point;
    double radius;
    const Accept& accept;
    std::optional<Found> best;

    bool could_improve(double distance) const { return best ? distance < best->distance : distance <= radius; }
};

PointIndex::PointIndex(std::span<const GroupedPoint> points) : slots_(points.size()) {
    nodes_.reserve(points.size());
    for (const GroupedPoint& point : points) nodes_.push_back({point, nodes_.size()});
    std::ranges::sort(nodes_, {}, &Node::group);
    for (std::size_t begin = 0; begin < nodes_.size();) {
        const Range group = range_of(nodes_[begin].group);
        build(group);
        begin = group.end;
    }
    for (std::size_t slot = 0; slot < nodes_.size(); ++slot) slots_[nodes_[slot].index] = slot;
}

PointIndex::Range PointIndex::range_of(std::uint64_t group) const {
    const auto [first, last] = std::ranges::equal_range(nodes_, group, {}, &Node::group);
    return {static_cast<std::size_t>(first - nodes_.begin()), static_cast<std::size_t>(last - nodes_.begin())};
}

void PointIndex::build(Range range) {
    if (range.empty()) return;
    const std::span<Node> nodes = std::span(nodes_).subspan(range.begin, range.end - range.begin);
    DVec3 min(infinity);
    DVec3 max(-infinity);
    for (const Node& node : nodes) {
        min = glm::min(min, node.point);
        max = glm::max(max, node.point);
    }
    const DVec3 size = max - min;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    // The index makes the order total, so that every standard library builds the same tree.
    std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(range.root() - range.begin), {},
                             [axis](const Node& node) { return std::pair(node.point[axis], node.index); });
    build(range.lower());
    build(range.upper());
    fit_bounds(range);
}

void PointIndex::fit_bounds(Range range) {
    Node& root = nodes_[range.root()];
    root.min = root.removed ? DVec3(infinity) : root.point;
    root.max = root.removed ? DVec3(-infinity) : root.point;
    for (const Range half : {range.lower(), range.upper()}) {
        if (half.empty()) continue;
        root.min = glm::min(root.min, nodes_[half.root()].min);
        root.max = glm::max(root.max, nodes_[half.root()].max);
    }
}

void PointIndex::fit_bounds_down_to(Range range, std::size_t slot) {
    if (slot != range.root()) fit_bounds_down_to(slot < range.root() ? range.lower() : range.upper(), slot);
    fit_bounds(range);
}

void PointIndex::remove(std::size_t index) {
    const std::size_t slot = slots_[index];
    nodes_[slot].removed = true;
    fit_bounds_down_to(range_of(nodes_[slot].group), slot);
}

double PointIndex::distance_to(Range range, const DVec3& point) const {
    if (range.empty()) return infinity;
    const Node& root = nodes_[range.root()];
    return glm::length(glm::max(glm::max(root.min - point, point - root.max), DVec3(0)));
}

void PointIndex::search(Range range, Search& search_state) const {
    if (!search_state.could_improve(distance_to(range, search_state.point))) return;
    const Node& root = nodes_[range.root()];
    const double distance = glm::distance(root.point, search_state.point);
    if (!root.removed && search_state.could_improve(distance) && search_state.accept(root.index)) {
        search_state.best = {root.index, distance};
    }
    const bool upper_first =
        distance_to(range.upper(), search_state.point) < distance_to(range.lower(), search_state.point);
    search(upper_first ? range.upper() : range.lower(), search_state);
    search(upper_first ? range.lower() : range.upper(), search_state);
}

std::optional<PointIndex::Found> PointIndex::nearest(const GroupedPoint& query, double radius,
                                                     const Accept& accept) const {
    Search search_state{query.point, radius, accept, std::nullopt};
    search(range_of(query.group), search_state);
    return search_state.best;
}

// Two points that are each other's nearest are a pair whatever else happens. Following nearest neighbours from any
// point ends at two such, and the rest of the chain stays valid, so each point costs only a few searches.
std::vector<std::pair<std::size_t, std::size_t>> pair_nearest_first(
    std::span<const GroupedPoint> left, std::span<const GroupedPoint> right, double radius,
    const std::function<bool(std::size_t left_index, std::size_t right_index)>& fits) {
    const std::array sides{left, right};
    std::array indexes{PointIndex(left), PointIndex(right)};
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    std::vector<bool> paired(left.size());
    std::vector<PointIndex::Found> chain;  // From the left and from the right by turns.

    for (std::size_t start = 0; start < left.size(); ++start) {
        if (!paired[start]) chain.push_back({start, infinity});
        while (!chain.empty()) {
            const std::size_t side = (chain.size() - 1) % 2;
            const PointIndex::Found tip = chain.back();
            const auto next = indexes[1 - side].nearest(sides[side][tip.index], radius, [&](std::size_t other) {
                return side == 0 ? fits(tip.index, other) : fits(other, tip.index);
            });
            if (next && next->distance < tip.distance) {
                chain.push_back(*next);
                continue;
            }
            chain.pop_back();
            indexes[side].remove(tip.index);
            if (chain.empty()) break;
            const std::size_t partner = chain.back().index;
            chain.pop_back();
            indexes[1 - side].remove(partner);
            pairs.push_back(side == 0 ? std::pair(tip.index, partner) : std::pair(partner, tip.index));
            paired[pairs.back().first] = true;
        }
    }
    return pairs;
}

}  // namespace datscope
