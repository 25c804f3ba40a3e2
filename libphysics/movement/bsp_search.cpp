#include "libphysics/movement/bsp_search.hpp"

#include <utility>

namespace datscope::movement {
namespace {

const BspNode& node_at(const CollisionMesh& mesh, std::int32_t index) {
    return mesh.nodes[static_cast<std::size_t>(index)];
}

}  // namespace

BspSearch::BspSearch(std::uint64_t& tests) : tests_(&tests) {
    waiting_.reserve(BspTree::max_depth + 1);
}

void BspSearch::start(bool center_counts) {
    waiting_.clear();
    waiting_.push_back({0, center_counts});
}

inline BspSearch::Branch BspSearch::descend(const CollisionMesh& mesh, const Ball& ball, double reach, Order order) {
    const double margin = reach - epsilon;
    Branch branch = waiting_.back();
    waiting_.pop_back();
    while (branch.node != BspNode::no_child) {
        ++*tests_;
        const BspNode& node = node_at(mesh, branch.node);
        if (node.is_leaf() && node.polygon_count != 0) return branch;
        if (node.is_leaf() || !meets_bounds(ball, node)) break;

        const double height = height_over(node.plane, ball.center);
        if (height >= margin) {
            branch.node = node.positive;
        } else if (height <= -margin) {
            branch.node = node.negative;
        } else {
            Branch second{node.negative, branch.center_counts && height < 0};
            branch = {node.positive, branch.center_counts && height >= 0};
            if (order == Order::near_side_first && height < 0) std::swap(branch, second);
            waiting_.push_back(second);
        }
    }
    return {BspNode::no_child, false};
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
    for (start(true); !waiting_.empty();) {
        const Branch leaf = descend(mesh, ball, ball.radius, Order::positive_first);
        if (leaf.node == BspNode::no_child) continue;
        if (const Face* face = find_in_leaf(mesh, node_at(mesh, leaf.node), ball, wanted)) return face;
    }
    return nullptr;
}

const Face* BspSearch::first_touched(const CollisionMesh& mesh, const BspNode& leaf, const Ball& ball) {
    return find_in_leaf(mesh, leaf, ball, [&](const Face& face) { return PolygonTests(mesh, face).touches(ball); });
}

Strike BspSearch::strike(const CollisionMesh& mesh, const Ball& ball, const DVec3& movement) {
    Strike result;
    find(mesh, ball, [&](const Face& face) {
        if (!PolygonTests(mesh, face).touches(ball)) return false;
        result = {&face, glm::dot(movement, wide(face.plane.normal)) < 0};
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
    for (start(center_counts); !waiting_.empty();) {
        const Branch branch = descend(mesh, ball, ball.radius, Order::positive_first);
        if (branch.node == BspNode::no_child) continue;
        const BspNode& leaf = node_at(mesh, branch.node);
        const Face* face = first_touched(mesh, leaf, ball);
        if (face != nullptr || (leaf.solid && branch.center_counts)) return {true, face};
    }
    return {};
}

bool BspSearch::escape(const CollisionMesh& mesh, const Ball& ball, double reach, bool center_counts, Escape& found) {
    for (start(center_counts);;) {
        bool caught = false;
        const Branch branch = descend(mesh, ball, reach, Order::near_side_first);
        if (branch.node != BspNode::no_child) {
            const BspNode& leaf = node_at(mesh, branch.node);
            if (leaf.solid && branch.center_counts) found.buried = true;
            const Face* face = first_touched(mesh, leaf, ball);
            if (face != nullptr) found.wall = face;
            caught = face != nullptr || found.buried;
        }
        if (waiting_.empty()) return caught;
        // Quirk: a straddled node throws away what its near side said, so a wall found there is not itself a "yes".
        if (found.wall != nullptr) return found.buried;
    }
}

}  // namespace datscope::movement
