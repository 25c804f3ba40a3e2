// The three positions of a transition, and the points of the body at them (docs/model/movement.md 2.2).
#pragma once

#include <array>
#include <span>

#include "datscope/physics/mover.hpp"
#include "libphysics/movement/vectors.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope::movement {

enum BodySphere : std::uint8_t { foot, head };

/// A position, with the loaded cell that holds it if there is one.
struct Spot {
    CellRef cell;
    Transform frame;

    bool has_cell() const { return cell.is_present(); }
    LandblockId landblock() const { return cell.id.landblock(); }
    Position position() const { return {cell.id, frame.frame()}; }
};

/// Each point is in the coordinates of its own position's landblock.
class Path {
public:
    Path(const Mover& mover, const Spot& start)
        : body_{mover.foot, mover.head.value_or(Sphere())}, count_(mover.head ? 2 : 1), at_trial_(body_) {
        set_trial(start);
        accept();
    }

    bool has_head() const { return count_ == 2; }
    /// Relative to the mover's origin.
    const Sphere& body(BodySphere which) const { return body_[which]; }
    double radius(BodySphere which = foot) const { return body_[which].radius; }

    /// The last position known to be good.
    const Spot& accepted() const { return accepted_; }
    DVec3 accepted_center(BodySphere which = foot) const { return wide(accepted_centers_[which]); }

    /// The position under test.
    const Spot& trial() const { return trial_; }
    std::span<const Sphere> trial_spheres() const { return {at_trial_.data(), count_}; }
    DVec3 center(BodySphere which = foot) const { return wide(at_trial_[which].center); }
    /// The lowest point of the foot, in the mover's own sense of down.
    DVec3 sole() const { return wide(sole_); }
    DVec3 travel(BodySphere which = foot) const {
        return block_offset(accepted_.landblock(), trial_.landblock()) + center(which) - accepted_center(which);
    }

    /// The cell stays, wherever the mover now is.
    void shift(const DVec3& offset) {
        trial_.frame.set_origin(narrow(wide(trial_.frame.origin()) + offset));
        for (std::size_t i = 0; i < count_; ++i) at_trial_[i].center = narrow(wide(at_trial_[i].center) + offset);
        sole_ = narrow(sole() + offset);
    }
    void set_trial(const Spot& spot) {
        trial_ = spot;
        for (std::size_t i = 0; i < count_; ++i) at_trial_[i].center = narrow(spot.frame.out(wide(body_[i].center)));
        sole_ = narrow(spot.frame.out(wide(body_[foot].center) - vertical(radius())));
    }
    void set_trial_cell(const CellRef& cell) { trial_.cell = cell; }
    /// Quirk: these two leave the points of the body where they were.
    void turn_trial(const Quat& rotation) { turn(trial_, rotation); }
    void turn_accepted(const Quat& rotation) { turn(accepted_, rotation); }

    /// There is one slot, not a stack.
    void save() { saved_ = trial_; }
    void restore() { set_trial(saved_); }
    void go_back() { set_trial(accepted_); }
    /// Also works the trial's points out afresh from its frame.
    void accept() {
        accepted_ = trial_;
        go_back();
        for (std::size_t i = 0; i < count_; ++i) accepted_centers_[i] = at_trial_[i].center;
    }

private:
    static void turn(Spot& spot, const Quat& rotation) {
        if (rotation != spot.frame.rotation()) spot.frame = Transform({spot.frame.origin(), rotation});
    }

    std::array<Sphere, 2> body_;
    std::size_t count_;
    Spot accepted_;
    Spot trial_;
    Spot saved_;
    std::array<Vec3, 2> accepted_centers_;
    std::array<Sphere, 2> at_trial_;
    Vec3 sole_;
};

}  // namespace datscope::movement
