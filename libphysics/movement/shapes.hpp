// What each kind of shape says of the trial position (docs/model/movement.md 5).
#pragma once

#include "libphysics/movement/transition.hpp"

namespace datscope::movement {

enum class Mode : std::uint8_t {
    overlap,   ///< Does the body intersect the shape?
    support,   ///< Is anything underfoot? `collided` means yes.
    probe,     ///< Can the foot rest on it?
    landing,   ///< Where along the fall does the foot rest on it?
    walking,   ///< Step up, or slide?
    clipped,   ///< Where does the path end?
    airborne,  ///< Was anything hit?
};

/// The shapes of a ghostly pair are only asked whether they overlap.
enum class Solidity : std::uint8_t { solid, ghostly_blocking, ghostly_passable };

inline Mode mode_of(const Transition& t, Solidity solidity) {
    if (t.inquiry.kind == Kind::placement || solidity != Solidity::solid) return Mode::overlap;
    if (t.inquiry.probing_support) return Mode::support;
    if (t.inquiry.probing_down) return Mode::probe;
    if (t.inquiry.landing) return Mode::landing;
    if (t.footing.grounded) return Mode::walking;
    return t.flags.path_clipped ? Mode::clipped : Mode::airborne;
}

/// The answer of any shape that the body overlaps, in overlap mode.
inline Outcome found_overlap(const Transition& t, Solidity solidity, const Subject& subject) {
    switch (solidity) {
        case Solidity::solid: t.note(MoveRule::overlaps, {&subject}); break;
        case Solidity::ghostly_blocking: t.note(MoveRule::static_and_ethereal, {&subject}); break;
        case Solidity::ghostly_passable: t.note(MoveRule::passed_through, {&subject}); break;
    }
    return Outcome::collided;
}

/// The answer of any shape that is underfoot, in support mode.
inline Outcome found_support(const Transition& t, const Subject& subject) {
    t.note(MoveRule::found_support, {&subject});
    return Outcome::collided;
}

Outcome test_terrain(Transition& t, const CellRef& landcell);
Outcome test_walls(Transition& t, const Room& room);

// These three test the shape of `subject.object` that `subject.index` names.

/// The part has a physics BSP.
Outcome test_part(Transition& t, const Subject& subject, Solidity solidity);
Outcome test_cylsphere(Transition& t, const Subject& subject, Solidity solidity);
Outcome test_sphere(Transition& t, const Subject& subject, Solidity solidity, bool of_creature);

}  // namespace datscope::movement
