// How far surfaces may back a mover out of the ground (docs/model/movement.md 4.1).
#pragma once

namespace datscope::movement {

/// The share of a downward probe or a fall that has not yet been given back. Each surface takes a fraction of what is
/// left, so successive surfaces can only raise the mover.
struct RetreatBudget {
    /// How far below zero it may go. This is why polygons lift a mover by 1.5 times its step-up height.
    static constexpr double polygon_overdraft = 0.5;
    static constexpr double overdraft = 0.1F;

    float left = 0;

    bool affords(double fraction, double allowed_overdraft) const {
        const float after = after_spending(fraction);
        return after >= -allowed_overdraft && after < left;
    }
    void spend(double fraction) { left = after_spending(fraction); }

private:
    float after_spending(double fraction) const { return static_cast<float>((1 - fraction) * left); }
};

}  // namespace datscope::movement
