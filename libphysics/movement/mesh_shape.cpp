// A room's walls or an object's part against the mover (docs/model/movement.md 5.2).
#include <utility>

#include "libphysics/movement/responses.hpp"
#include "libphysics/movement/shapes.hpp"

namespace datscope::movement {
namespace {

/// The mover, brought into the space of one mesh.
class MeshTest {
public:
    MeshTest(Transition& t, const PlacedMesh& placed, const Subject& subject)
        : t_(t), placed_(placed), subject_(subject), foot_(placed.bring_in(t.path, foot)) {
        if (t.path.has_head()) head_ = placed.bring_in(t.path, head);
    }

    bool meets_root() const {
        const BspNode& root = mesh().nodes.front();
        return meets_bounds(foot_, root) || (head_ && meets_bounds(*head_, root));
    }

    Outcome run(Solidity solidity) {
        if (t_.inquiry.kind == Kind::initial_placement) return push_out();
        switch (mode_of(t_, solidity)) {
            case Mode::overlap: return overlap(solidity);
            case Mode::support: return support();
            case Mode::probe:
                return rest(-placed_.up() * (t_.descent.probe_depth * t_.descent.budget.left / placed_.scale));
            case Mode::landing: return rest(movement());
            case Mode::walking: return walk();
            case Mode::clipped: return clip();
            case Mode::airborne: break;
        }
        return fly();
    }

private:
    const CollisionMesh& mesh() const { return *placed_.mesh; }
    BspSearch& search() const { return t_.work.bsp; }
    GroundRule ground_rule() const { return {placed_.up(), t_.descent.min_floor_z}; }
    /// A building's shell is solid where its rooms are.
    bool center_counts() const { return !(t_.inquiry.in_building_test && t_.inquiry.near_interior); }
    DVec3 start_center() const {
        return placed_.bring_in(t_.path.accepted_center_by_frame(), t_.path.accepted().landblock());
    }
    /// The foot's, which serves for the head as well.
    DVec3 movement() const { return foot_.center - start_center(); }
    void shift_foot_to(const DVec3& center) {
        t_.path.shift(placed_.frame->rotate_out(center - foot_.center) * placed_.scale);
    }
    void note(MoveRule rule, const Face& face) const {
        const Subject polygon = subject_.at(&face);
        t_.note(rule, {&polygon, placed_.world_normal(face)});
    }

    Outcome overlap(Solidity solidity) const {
        Overlap result = search().overlap(mesh(), foot_, center_counts());
        if (!result.found && head_) result = search().overlap(mesh(), *head_, center_counts());
        return result.found ? found_overlap(t_, solidity, subject_.at(result.face)) : Outcome::ok;
    }

    Outcome support() const {
        const Face* face = search().support(mesh(), foot_, ground_rule());
        return face != nullptr ? found_support(t_, subject_.at(face)) : Outcome::ok;
    }

    Outcome rest(const DVec3& fall) {
        Ball settled = foot_;
        const Face* face = search().settle(mesh(), settled, fall, ground_rule(), t_.descent.budget);
        if (face == nullptr) return Outcome::ok;

        shift_foot_to(settled.center);
        t_.descent.floor = Floor{placed_, subject_.at(face), settled};
        t_.findings.take_contact({contact_plane(*face), t_.path.trial().cell.id}, subject_.at(face));
        note(MoveRule::settled, *face);
        return Outcome::adjusted;
    }

    /// Quirk: the plane is scaled about the landblock's corner and not the part's origin, so that of a scaled part has
    /// the right slope in the wrong place.
    Plane contact_plane(const Face& face) const {
        const DVec3 point = placed_.frame->out(wide(face.plane.normal) * -double{face.plane.d}) +
                            block_offset(t_.path.trial().landblock(), placed_.landblock);
        Plane plane = plane_through(point, placed_.world_normal(face));
        plane.d = static_cast<float>(plane.d * placed_.scale);
        return plane;
    }

    Outcome walk() {
        const DVec3 moved = movement();
        const Strike low = search().strike(mesh(), foot_, moved);
        if (low.struck) return climb(t_, placed_.world_normal(*low.face), subject_.at(low.face));
        if (!head_) return Outcome::ok;

        const Strike high = search().strike(mesh(), *head_, moved);
        if (high.struck) {
            note(MoveRule::head_struck, *high.face);
            return slide(t_, placed_.world_normal(*high.face), foot, subject_.at(high.face));
        }
        if (const Face* grazed = high.face != nullptr ? high.face : low.face) {
            t_.back_face = {-placed_.world_normal(*grazed), high.face != nullptr ? head : foot, subject_.at(grazed)};
        }
        return Outcome::ok;
    }

    Outcome fly() {
        const DVec3 moved = movement();
        if (const Face* face = search().strike(mesh(), foot_, moved).face) {
            return begin_landing(t_, placed_.world_normal(*face), subject_.at(face));
        }
        const Face* face = head_ ? search().strike(mesh(), *head_, moved).face : nullptr;
        if (face == nullptr) return Outcome::ok;
        t_.findings.record_normal(placed_.world_normal(*face));
        note(MoveRule::head_struck, *face);
        return Outcome::collided;
    }

    /// The head is not tested.
    Outcome clip() {
        const Face* face = search().strike(mesh(), foot_, movement()).face;
        if (face == nullptr) return Outcome::ok;

        note(MoveRule::path_clipped, *face);
        if (t_.flags.perfect_clip) {
            const std::optional<DVec3> free = last_free_center(*face);
            if (!free) return Outcome::collided;
            shift_foot_to(*free);
        }
        t_.findings.record_normal(placed_.world_normal(*face));
        return t_.flags.perfect_clip ? Outcome::adjusted : Outcome::collided;
    }

    /// When a foot that leaves `start` comes to rest against the polygon's plane, as a share of `moved`.
    double time_of_contact(const Face& face, const DVec3& start, const DVec3& moved) const {
        const double height = height_over(face.plane, start);
        const double approach = glm::dot(moved, wide(face.plane.normal));
        if (std::abs(height) < foot_.radius) return 1;
        if (std::abs(approach) < epsilon) return 0;
        return ((height > 0 ? foot_.radius : -foot_.radius) - height) / approach;
    }

    /// Backs the foot out of one plane after another, and then halves what is in doubt. Nothing if the planes use up
    /// the tries.
    std::optional<DVec3> last_free_center(const Face& first) const {
        constexpr double close_enough = 0.02;
        const DVec3 start = start_center();
        const DVec3 moved = movement();
        const auto strike_at = [&](double time) {
            return search().strike(mesh(), {start + time * moved, foot_.radius}, moved);
        };
        double free = 0;
        double hit = 1;
        int tries = 15;

        for (double time = time_of_contact(first, start, moved); time != 1;) {
            const Strike strike = strike_at(time);
            if (!strike.struck) {
                free = time;
                break;
            }
            hit = time;
            if (--tries == 0) return std::nullopt;
            time = time_of_contact(*strike.face, start, moved);
        }
        do {
            const double middle = (free + hit) / 2;
            (strike_at(middle).struck ? hit : free) = middle;
        } while (hit - free >= close_enough && --tries > 0);
        return start + free * moved;
    }

    Outcome push_out() {
        constexpr int rounds = 20;
        DVec3 pushed(0);
        double reach = foot_.radius;
        const Face* last_wall = nullptr;
        Escape found;
        for (int round = 0; round < rounds; ++round) {
            const std::optional<DVec3> caught = caught_center(pushed, reach, found);
            if (!caught && round == 0) return Outcome::ok;
            if (!caught) {
                // Quirk: the push is not scaled back.
                t_.path.shift(placed_.frame->rotate_out(pushed));
                const Subject wall = subject_.at(last_wall);
                t_.note(MoveRule::pushed_out, {&wall, placed_.frame->rotate_out(pushed), glm::length(pushed)});
                return Outcome::adjusted;
            }
            if (found.wall == nullptr) {
                reach *= 2;
                continue;
            }
            const double height = height_over(found.wall->plane, *caught);
            const bool to_the_back = center_counts() && found.buried != (height <= 0);
            pushed += ((to_the_back ? -reach : reach) - height) * wide(found.wall->plane.normal);
            last_wall = std::exchange(found.wall, nullptr);
            reach = foot_.radius;
        }
        const Subject wall = subject_.at(last_wall);
        t_.note(MoveRule::buried, {&wall});
        return Outcome::collided;
    }

    /// The centre of the first body sphere that is still caught after being pushed so far.
    std::optional<DVec3> caught_center(const DVec3& pushed, double reach, Escape& found) const {
        found.buried = false;
        for (const std::optional<Ball>& sphere : {std::optional(foot_), head_}) {
            if (!sphere) continue;
            const Ball ball{sphere->center + pushed, sphere->radius};
            if (search().escape(mesh(), ball, reach, center_counts(), found)) return ball.center;
        }
        return std::nullopt;
    }

    Transition& t_;
    const PlacedMesh& placed_;
    const Subject& subject_;
    Ball foot_;
    std::optional<Ball> head_;
};

}  // namespace

Outcome test_walls(Transition& t, const Room& room) {
    const PlacedMesh placed{&room.shape->physics, &room.frame, room.id.landblock()};
    return MeshTest(t, placed, {Channel::walls, room.id}).run(Solidity::solid);
}

Outcome test_part(Transition& t, const Subject& subject, Solidity solidity) {
    const Part& part = subject.object->parts[subject.index];
    const PlacedMesh placed{&*part.mesh->physics, &part.frame, subject.object->landblock(), part.scale.z};
    MeshTest test(t, placed, subject);
    return test.meets_root() ? test.run(solidity) : Outcome::ok;
}

}  // namespace datscope::movement
