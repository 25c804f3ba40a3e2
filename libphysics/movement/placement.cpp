#include "libphysics/movement/placement.hpp"

#include <algorithm>
#include <numbers>

#include "libphysics/movement/ground.hpp"
#include "libphysics/movement/insert.hpp"
#include "libphysics/movement/substep.hpp"

namespace datscope::movement {
namespace {

bool accept_if(Transition& t, bool acceptable) {
    if (!acceptable || !t.path.trial().has_cell()) return false;
    t.path.accept();
    return true;
}

/// Objects are ignored here; BSPs push the body out, and terrain lifts it.
bool get_out_of_walls(Transition& t) {
    t.inquiry.kind = Kind::initial_placement;
    Outcome outcome = pass_over_cells(t, 3);
    if (outcome == Outcome::adjusted || outcome == Outcome::slid) outcome = pass_over_cells(t, 3);
    return accept_if(t, outcome == Outcome::ok);
}

bool try_fit(Transition& t, Sliding sliding) {
    t.findings.sliding_normal.reset();
    t.findings.contact.drop();
    if (accept_if(t, insert(t, 3) == Outcome::ok)) return true;
    if (sliding == Sliding::allowed && t.path.trial().has_cell()) {
        t.findings = {};
        t.work.touched.clear();
    }
    return false;
}

/// The samples go clockwise from north. Nothing checks the way from the centre to a sample.
bool search_ring(Transition& t, double ring_radius, double spacing) {
    constexpr double clients_pi = 3.1416;
    const double samples = 2 * std::ceil(clients_pi * ring_radius / spacing);
    for (std::int64_t i = 0; static_cast<double>(i) < samples && !t.out_of_tests(); ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / samples;
        ++t.work.tests;
        t.path.go_back();
        const DVec3 offset = steer(t, ring_radius * DVec3(std::sin(angle), std::cos(angle), 0));
        if (is_negligible(offset)) continue;
        t.path.shift(offset);
        if (try_fit(t, Sliding::allowed)) return true;
    }
    return false;
}

bool search_rings(Transition& t) {
    const bool is_tiny = t.path.radius() < 0.125;
    const double reach = is_tiny ? 2 : 4;
    const double spacing = is_tiny ? t.path.radius() : std::max<double>(t.path.radius(), 0.48F);
    // As a float, as in the client, so that a spacing of 0.1 makes 20 rings.
    const double rings = std::ceil(static_cast<float>(reach / spacing));
    for (std::int64_t ring = 1; rings > 1 && static_cast<double>(ring) <= rings && !t.out_of_tests(); ++ring) {
        ++t.work.tests;
        if (search_ring(t, static_cast<double>(ring) * reach / rings, spacing)) return true;
    }
    return false;
}

bool find_room(Transition& t, Sliding sliding) {
    t.inquiry.kind = Kind::placement;
    return try_fit(t, sliding) || (sliding == Sliding::allowed && search_rings(t));
}

/// With no ground in reach, the mover starts in the air.
void settle(Transition& t) {
    t.inquiry.kind = Kind::transition;
    t.descent.min_floor_z = landing_z;
    t.path.save();
    if (!descend(t, {t.mover.step_down_height, landing_z})) {
        t.path.restore();
        t.findings.contact.drop();
    }
    t.descent.floor.reset();
}

std::optional<Misfit> strayed(const Position& given, const Position& result) {
    constexpr double tolerance = 0.05F;
    if (result.cell != given.cell) return Misfit::changed_cell;
    // Quirk: the differences are signed, so any distance west or south passes.
    const DVec3 drift = wide(result.frame.origin) - wide(given.frame.origin);
    return drift.x < tolerance && drift.y < tolerance ? std::nullopt : std::optional(Misfit::drifted);
}

}  // namespace

PlaceResult run_placement(Transition& t, Sliding sliding) {
    t.flags.edge_slide = t.flags.path_clipped = t.flags.free_rotate = false;
    const Position given = t.path.accepted().position();
    if (!get_out_of_walls(t)) return {Misfit::in_wall, {given}};
    if (!find_room(t, sliding)) return {Misfit::no_room, {given}};
    if (t.follows_ground()) settle(t);
    if (!accept_if(t, true)) return {Misfit::no_cell, {given}};

    const MoverState state = kept_state(t);
    return {sliding == Sliding::allowed ? std::nullopt : strayed(given, state.position), state};
}

}  // namespace datscope::movement
