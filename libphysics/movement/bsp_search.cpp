#include "libphysics/movement/bsp_search.hpp"

#include <utility>

namespace datscope::movement {

BspSearch::BspSearch(std::uint64_t& tests) : tests_(&tests) {
    waiting_.reserve(BspTree::max_depth + 1);
}

template <BspSearch::Order order, class AtEnd>
void BspSearch::traverse(const CollisionMesh& mesh, const Ball& ball, double reach, bool center_counts,
                         const AtEnd& at_end) {
    const double margin = reach - epsilon;
    waiting_.clear();
    for (Branch branch{0, center_counts};; ++*tests_) {
        const BspNode* node =
            branch.node == BspNode::no_child ? nullptr : &mesh.nodes[static_cast<std::size_t>(branch.node)];
        if (node == nullptr || node->is_leaf() || !meets_bounds(ball, *node)) {
            const bool has_polygons = node != nullptr && node->is_leaf() && node->polygon_count != 0;
            if (at_end(has_polygons ? node : nullptr, branch.center_counts) || waiting_.empty()) return;
            branch = waiting_.back();
            waiting_.pop_back();
            continue;
        }
        const double height = height_over(node->plane, ball.center);
        if (height >= margin) {
            branch.node = node->positive;
        } else if (height <= -margin) {
            branch.node = node->negative;
        } else {
            Branch second{node->negative, branch.center_counts && height < 0};
            branch = {node->positive, branch.center_counts && height >= 0};
            if (order == Order::near_side_first && height < 0) std::swap(branch, second);
            waiting_.push_back(second);
        }
    }
}

template <class Wanted>
const Face* BspSearch::find_in_leaf(const CollisionMesh& mesh, const BspNode& leaf, const Ball& ball,
                                    const Wanted& wanted) {
    if (!meets_bounds(ball, leaf)) return nullptr;
    for (const std::uint32_t index : mesh.faces_of(leaf)) {
        const Face& face = mesh.faces[index];
        *tests_ += 1U + face.corner_count;
        if (wanted(face)) return &face;
    }
    return nullptr;
}

template <class Wanted>
const Face* BspSearch::find(const CollisionMesh& mesh, const Ball& ball, const Wanted& wanted) {
    const Face* found = nullptr;
    traverse<Order::positive_first>(mesh, ball, ball.radius, false, [&](const BspNode* leaf, bool /*center_counts*/) {
        if (leaf != nullptr) found = find_in_leaf(mesh, *leaf, ball, wanted);
        return found != nullptr;
    });
    return found;
}

const Face* BspSearch::first_touched(const CollisionMesh& mesh, const BspNode& leaf, const Ball& ball) {
    return find_in_leaf(mesh, leaf, ball, [&](const Face& face) { return PolygonTests(mesh, face).touches(ball); });
}

Strike BspSearch::strike(const CollisionMesh& mesh, const Ball& ball, const DVec3& movement) {
    Strike result;
    find(mesh, ball, [&](const Face& face) {
        if (!PolygonTests(mesh, face).touches(ball)) return false;
        result = {&face, glm::dot(movement, wide(face.plane.normal)) < rounding.next()};
        return result.struck;
    });
    return result;
}

const Face* BspSearch::settle(const CollisionMesh& mesh, Ball& ball, const DVec3& movement, const GroundRule& ground,
                              RetreatBudget& budget) {
    const Face* last = nullptr;
    // The search goes on to the end, and sees the ball wherever it has been moved to.
    find(mesh, ball, [&](const Face& face) {
        if (!ground.accepts(face) || !PolygonTests(mesh, face).touches(ball)) return false;
        const double approach = glm::dot(movement, wide(face.plane.normal));
        if (std::abs(approach) <= epsilon) return false;

        const double height = height_over(face.plane, ball.center);
        const double fraction = ((approach < 0 ? height : -height) - ball.radius) / approach;
        if (budget.affords(fraction, RetreatBudget::polygon_overdraft)) {
            budget.spend(fraction);
            ball.center -= fraction * movement;
            last = &face;
        }
        return false;
    });
    return last;
}

const Face* BspSearch::support(const CollisionMesh& mesh, const Ball& ball, const GroundRule& ground) {
    return find(mesh, ball, [&](const Face& face) {
        const PolygonTests polygon(mesh, face);
        return ground.accepts(face) && polygon.touches(ball) && polygon.holds(ball.center, ball.radius / 2, ground.up);
    });
}

Overlap BspSearch::overlap(const CollisionMesh& mesh, const Ball& ball, bool center_counts) {
    Overlap result;
    traverse<Order::positive_first>(mesh, ball, ball.radius, center_counts, [&](const BspNode* leaf, bool counts) {
        if (leaf == nullptr) return false;
        result.face = first_touched(mesh, *leaf, ball);
        result.found = result.face != nullptr || (leaf->solid && counts);
        return result.found;
    });
    return result;
}

bool BspSearch::escape(const CollisionMesh& mesh, const Ball& ball, double reach, bool center_counts, Escape& found) {
    bool caught = false;
    traverse<Order::near_side_first>(mesh, ball, reach, center_counts, [&](const BspNode* leaf, bool counts) {
        const Face* face = leaf != nullptr ? first_touched(mesh, *leaf, ball) : nullptr;
        if (face != nullptr) found.wall = face;
        if (leaf != nullptr && leaf->solid && counts) found.buried = true;
        // Quirk: a straddled node throws away what its near side said, so a wall found there is not itself a "yes".
        const bool cut_short = found.wall != nullptr && !waiting_.empty();
        caught = cut_short ? found.buried : face != nullptr || (leaf != nullptr && found.buried);
        return cut_short;
    });
    return caught;
}

}  // namespace datscope::movement
