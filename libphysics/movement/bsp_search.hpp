// The five searches of a physics BSP (docs/model/movement.md 3.3). Everything is in the space of the mesh.
#pragma once

#include <cstdint>
#include <vector>

#include "libphysics/movement/polygon_tests.hpp"
#include "libphysics/movement/retreat_budget.hpp"
#include "libphysics/movement/rounding.hpp"

namespace datscope::movement {

inline bool meets_bounds(const Ball& ball, const BspNode& node) {
    // A PORT node stores no sphere, so it rules nothing out.
    return squared(ball.center - wide(node.sphere.center)) - squared(ball.radius + node.sphere.radius) < epsilon ||
           node.tag == BspTag::PORT;
}

/// Which polygons count as ground just now.
struct GroundRule {
    DVec3 up;
    double min_normal_z = 0;

    bool accepts(const Face& face) const { return glm::dot(wide(face.plane.normal), up) > min_normal_z; }
};

struct Strike {
    const Face* face = nullptr;  ///< The one struck, else the last one touched.
    bool struck = false;         ///< The ball moves into the front of `face`; otherwise it only grazes it.
};

struct Overlap {
    bool found = false;
    const Face* face = nullptr;  ///< Null if it is the ball's centre that lies in solid space.
};

/// What the escape searches of one round share.
struct Escape {
    bool buried = false;
    const Face* wall = nullptr;
};

/// Trees can be thousands of levels deep, so the searches keep their own stack. One never runs inside another.
///
/// `center_counts` says whether a centre in solid space is an overlap. It is not for a building near its own rooms,
/// since its shell is solid where they are.
class BspSearch {
public:
    /// `tests` is raised for each node and polygon corner looked at.
    explicit BspSearch(std::uint64_t& tests);

    Strike strike(const CollisionMesh& mesh, const Ball& ball, const DVec3& movement);
    /// Backs the ball along `movement` onto each piece of ground that the budget affords, and gives the last of them.
    const Face* settle(const CollisionMesh& mesh, Ball& ball, const DVec3& movement, const GroundRule& ground,
                       RetreatBudget& budget);
    /// Ground that touches the ball and holds it within half its radius.
    const Face* support(const CollisionMesh& mesh, const Ball& ball, const GroundRule& ground);
    Overlap overlap(const CollisionMesh& mesh, const Ball& ball, bool center_counts);
    /// Whether the ball is caught. `reach` stands in for its radius at the splitting planes only.
    bool escape(const CollisionMesh& mesh, const Ball& ball, double reach, bool center_counts, Escape& found);

    /// A mover that has slid along a face moves exactly parallel to it, so rounding decides whether it strikes it.
    Rounding rounding;

private:
    struct Branch {
        std::int32_t node;
        bool center_counts;
    };
    enum class Order : bool { positive_first, near_side_first };

    /// Goes down every branch that the ball reaches, until `at_end(leaf, center_counts)` returns true. The leaf is null
    /// where a branch ends in anything but a leaf with polygons.
    template <Order order, class AtEnd>
    void traverse(const CollisionMesh& mesh, const Ball& ball, double reach, bool center_counts, const AtEnd& at_end);
    /// The first polygon that the leaf offers and `wanted` accepts.
    template <class Wanted>
    const Face* find_in_leaf(const CollisionMesh& mesh, const BspNode& leaf, const Ball& ball, const Wanted& wanted);
    /// The same over the whole tree.
    template <class Wanted>
    const Face* find(const CollisionMesh& mesh, const Ball& ball, const Wanted& wanted);
    const Face* first_touched(const CollisionMesh& mesh, const BspNode& leaf, const Ball& ball);

    std::vector<Branch> waiting_;  ///< The second child of each straddled node above.
    std::uint64_t* tests_;
};

}  // namespace datscope::movement
