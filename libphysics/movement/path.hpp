// The three positions of a transition, and the points of the body at them (docs/model/movement.md 2.2).
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "datscope/physics/mover.hpp"
#include "libphysics/movement/vectors.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope::movement {

enum BodySphere : std::uint8_t { foot, head };

/// A position, with the loaded cell that holds it if there is one.
struct Spot {
    CellRef cell;
    Frame frame;

    bool has_cell() const { return cell.is_present(); }
    LandblockId landblock() const { return cell.id.landblock(); }
    Position position() const { return {cell.id, frame}; }
};

/// The points of the body relative to its origin, along the world's axes. Movers shift far more often than they turn.
struct TurnedBody {
    TurnedBody(const std::array<Sphere, 2>& body, const Quat& turn) : rotation(turn) {
        const Transform frame({{}, turn});
        centers = {frame.rotate_out(wide(body[foot].center)), frame.rotate_out(wide(body[head].center))};
        sole = frame.rotate_out(wide(body[foot].center) - vertical(body[foot].radius));
    }

    Quat rotation;
    std::array<DVec3, 2> centers;
    DVec3 sole;
};

/// Each point is in the coordinates of its own position's landblock.
class Path {
public:
    Path(const Mover& mover, const Spot& start)
        : body_{mover.foot, mover.head.value_or(Sphere())},
          count_(mover.head ? 2 : 1),
          trial_(start),
          trial_body_(body_, start.frame.rotation),
          at_trial_(body_),
          accepted_body_(trial_body_) {
        widen_spread(trial_body_);
        accept();
    }

    bool has_head() const { return count_ == 2; }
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

    /// A BSP works its centres out afresh from the frames, so only BSPs see a turn at once.
    DVec3 center_by_frame(BodySphere which) const { return wide(trial_.frame.origin) + trial_body_.centers[which]; }
    DVec3 accepted_center_by_frame() const { return wide(accepted_.frame.origin) + accepted_body_.centers[foot]; }

    /// Whether the body, by either kind of centre, is certainly outside a box of that landblock, seen from above.
    bool is_clear_of(const Box& box, LandblockId block) const {
        const DVec3 origin = wide(trial_.frame.origin) + block_offset(block, trial_.landblock());
        return origin.x + spread_ < box.min.x || origin.x - spread_ > box.max.x || origin.y + spread_ < box.min.y ||
               origin.y - spread_ > box.max.y;
    }

    /// The cell stays, wherever the mover now is.
    void shift(const DVec3& offset) {
        trial_.frame.origin = narrow(wide(trial_.frame.origin) + offset);
        for (Sphere& sphere : at_trial_) sphere.center = narrow(wide(sphere.center) + offset);
        sole_ = narrow(sole() + offset);
    }
    void set_trial(const Spot& spot) {
        trial_ = spot;
        turn_trial(spot.frame.rotation);
        for (const BodySphere which : {foot, head}) at_trial_[which].center = narrow(center_by_frame(which));
        sole_ = narrow(wide(trial_.frame.origin) + trial_body_.sole);
    }
    void set_trial_cell(const CellRef& cell) { trial_.cell = cell; }
    /// Quirk: these two leave the points of the body where they were.
    void turn_trial(const Quat& rotation) { turn(trial_, trial_body_, rotation); }
    void turn_accepted(const Quat& rotation) { turn(accepted_, accepted_body_, rotation); }

    /// There is one slot, not a stack.
    void save() { saved_ = trial_; }
    void restore() { set_trial(saved_); }
    void go_back() { set_trial(accepted_); }
    /// Also works the trial's points out afresh from its frame.
    void accept() {
        accepted_ = trial_;
        accepted_body_ = trial_body_;
        go_back();
        accepted_centers_ = {at_trial_[foot].center, at_trial_[head].center};
    }

private:
    void turn(Spot& spot, TurnedBody& turned, const Quat& rotation) {
        spot.frame.rotation = rotation;
        if (rotation == turned.rotation) return;
        turned = {body_, rotation};
        widen_spread(turned);
    }
    void widen_spread(const TurnedBody& turned) {
        constexpr double rounding = 0.05;  // Metres. The centres are shifted apart from the origin, in floats.
        const double reach = std::max(radius(foot), radius(head)) + rounding;
        for (const DVec3& center : turned.centers)
            spread_ = std::max({spread_, std::abs(center.x) + reach, std::abs(center.y) + reach});
    }

    std::array<Sphere, 2> body_;
    std::size_t count_;
    double spread_ = 0;  ///< How far the body has reached from its origin along x or y, in any of its turns so far.

    Spot trial_;
    TurnedBody trial_body_;
    std::array<Sphere, 2> at_trial_;
    Vec3 sole_;

    Spot accepted_;
    TurnedBody accepted_body_;
    std::array<Vec3, 2> accepted_centers_;

    Spot saved_;
};

}  // namespace datscope::movement
