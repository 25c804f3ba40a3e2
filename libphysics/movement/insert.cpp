#include "libphysics/movement/insert.hpp"

#include <utility>

#include "libphysics/movement/channels.hpp"
#include "libphysics/movement/ground.hpp"
#include "libphysics/movement/responses.hpp"

namespace datscope::movement {
namespace {

Outcome test_and_forget_slides(Transition& t, const CellRef& cell) {
    const Outcome outcome = test_cell(t, cell);
    if (outcome == Outcome::slid) t.findings.contact.drop();
    return outcome;
}

/// It is the same cell each time, even if a step up has changed the trial's.
Outcome test_own_cell(Transition& t, int tries) {
    const CellRef cell = t.path.trial().cell;
    Outcome outcome = Outcome::adjusted;
    for (int i = 0; i < tries && outcome != Outcome::ok && outcome != Outcome::collided; ++i) {
        outcome = test_and_forget_slides(t, cell);
    }
    return outcome;
}

Outcome test_neighbours(Transition& t, CellRef home) {
    // Quirk: a step up refills the list under this loop, which goes on at the next index of the new one.
    for (std::size_t i = 0; i < t.work.cells.size(); ++i) {
        const CellRef cell = t.work.cells[i];
        if (!cell.is_present() || (home.is_present() && cell.id == home.id)) continue;
        const Outcome outcome = test_and_forget_slides(t, cell);
        if (outcome != Outcome::ok) return outcome;
    }
    return Outcome::ok;
}

/// The foot is in no present cell: beyond the loaded world, or outside every room.
Outcome leave_cells(Transition& t) {
    const Position position = t.path.trial().position();
    t.path.set_trial_cell({position.cell});
    t.note(MoveRule::outside_every_cell);
    if (t.inquiry.probing_down) return Outcome::collided;
    if (position.cell.is_indoor()) return Outcome::ok;

    const std::optional<OutdoorPoint> outside = normalise_outdoors(position.cell.landblock(), position.frame.origin);
    if (!outside) return Outcome::collided;
    t.path.set_trial({{outside->cell}, {outside->point, position.frame.rotation}});
    return Outcome::ok;
}

Outcome enter_cell(Transition& t, const CellRef& cell) {
    const LandblockId from = t.path.trial().landblock();
    // Quirk: a room of another landblock is entered without converting the coordinates.
    if (cell.room == nullptr && cell.id.landblock() != from) t.path.shift(block_offset(cell.id.landblock(), from));
    t.path.set_trial_cell(cell);
    return Outcome::ok;
}

Outcome finish_landing(Transition& t, int attempts) {
    t.inquiry.landing = false;
    Findings& findings = t.findings;
    const bool stands =
        findings.contact.valid && is_supported(t, landing_z) && insert_as_placement(t, attempts) == Outcome::ok;
    t.descent.floor.reset();
    if (stands) {
        t.note(MoveRule::landed, {&findings.ground, findings.contact.normal()});
        return Outcome::ok;
    }
    t.path.restore();
    t.note(MoveRule::landing_refused, {.normal = t.descent.obstacle_normal});
    findings.contact.drop();
    if (findings.last_contact.valid) {
        t.stop_mover();
        findings.last_contact.valid = false;
    } else {
        findings.record_normal(t.descent.obstacle_normal);
    }
    return Outcome::collided;
}

Outcome answer_back_face(Transition& t) {
    const BackFace face = *std::exchange(t.back_face, std::nullopt);
    t.note(MoveRule::touched_from_behind, {&face.subject, face.normal});
    return face.sphere == foot ? climb(t, face.normal, face.subject) : slide(t, face.normal, foot, face.subject);
}

/// A resting foot does not touch the polygon under it, so on a BSP floor this holds for every sub-step of a walk.
bool must_follow_ground(const Transition& t) {
    return !t.findings.contact.valid && t.footing.grounded && !t.inquiry.probing_down && t.path.trial().has_cell() &&
           t.follows_ground();
}

Attempt attempt(Transition& t, int attempts) {
    const Outcome outcome = pass_over_cells(t, attempts);
    if (outcome != Outcome::ok) {
        t.back_face.reset();
        return outcome == Outcome::collided ? Attempt::answer(outcome) : Attempt::again(outcome);
    }
    if (t.inquiry.landing) return Attempt::answer(finish_landing(t, attempts));
    if (t.back_face && !t.inquiry.probing_down && !t.inquiry.climbing) return Attempt::again(answer_back_face(t));
    return must_follow_ground(t) ? follow_ground(t) : Attempt::answer(Outcome::ok);
}

}  // namespace

CellRef search_cells(Transition& t) {
    CellList& cells = t.work.cells;
    const CellId start = t.path.trial().cell.id;
    const std::span<const Sphere> spheres = t.path.trial_spheres();
    const std::array ends{spheres.front(), spheres.back()};
    std::optional<LatestSearch>& latest = t.latest_search;
    if (!latest || latest->start != start || latest->spheres != ends) {
        latest = {start, ends, t.surroundings.search(t.path.trial().cell, spheres, cells)};
        t.work.tests += cells.portal_tests + cells.size();
    }
    t.inquiry.near_interior = cells.met_interior || latest->containing.room != nullptr;
    return latest->containing;
}

Outcome pass_over_cells(Transition& t, int tries) {
    if (!t.path.trial().has_cell()) return Outcome::collided;
    if (const Outcome outcome = test_own_cell(t, tries); outcome != Outcome::ok) return outcome;
    // Where the model divides by zero, the client goes on with a position that is nowhere. We refuse that position.
    if (!is_within(t.path.trial().frame.origin, Resolver::max_coordinate)) return Outcome::collided;

    const CellRef containing = search_cells(t);
    if (const Outcome outcome = test_neighbours(t, t.path.trial().cell); outcome != Outcome::ok) return outcome;
    // Quirk: this is the cell from before any step up that a neighbour started.
    return containing.is_present() ? enter_cell(t, containing) : leave_cells(t);
}

Outcome insert(Transition& t, int attempts) {
    if (!t.path.trial().has_cell()) return Outcome::ok;  // Unloaded space does not block.
    Attempt last = Attempt::again(Outcome::ok);
    for (int i = 0; i < attempts && !last.is_final; ++i) last = attempt(t, attempts);
    return last.outcome;
}

Outcome insert_as_placement(Transition& t, int attempts) {
    const Kind kind = std::exchange(t.inquiry.kind, Kind::placement);
    const Outcome outcome = insert(t, attempts);
    t.inquiry.kind = kind;
    return outcome;
}

}  // namespace datscope::movement
