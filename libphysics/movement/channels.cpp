#include "libphysics/movement/channels.hpp"

#include "datscope/physics/population.hpp"
#include "libphysics/movement/shapes.hpp"

namespace datscope::movement {
namespace {

/// Points from the landcell to the side on which the mover is.
DVec3 barrier_normal(const Spot& mover, CellId landcell) {
    constexpr double half = landcell_size / 2;
    const DVec3 center(landcell_size * landcell.column() + half, landcell_size * landcell.row() + half, 0);
    const DVec3 away = wide(mover.frame.origin) + block_offset(landcell.landblock(), mover.landblock()) - center;
    if (away.y < -half) return {0, -1, 0};
    if (away.y > half) return {0, 1, 0};
    return {away.x < -half ? -1 : 1, 0, 0};
}

/// It runs in every mode, so it also stops a player who only overlaps the cell, or is inside it already.
Outcome test_restriction(Transition& t, const CellRef& cell) {
    const std::uint32_t house = cell.restriction();
    if (house == 0 || !t.flags.player || t.flags.bypasses_restrictions) return Outcome::ok;
    const Admission admission = t.surroundings.admission(house);
    if (admission == Admission::admitted) return Outcome::ok;

    std::optional<DVec3> normal;
    if (admission == Admission::refused && cell.room == nullptr) {
        normal = barrier_normal(t.path.accepted(), cell.id);
        t.findings.record_normal(*normal);
    }
    const Subject subject{.channel = Channel::restriction, .cell = cell.id, .guid = house};
    t.note(admission == Admission::refused ? MoveRule::entry_refused : MoveRule::entry_unknown, {&subject, normal});
    return Outcome::collided;
}

Outcome as_environment(Transition& t, Outcome outcome) {
    if (outcome != Outcome::ok && !t.footing.grounded) t.findings.hit_environment = true;
    return outcome;
}

/// Only the first part of a building is solid.
Outcome test_building(Transition& t, const CellRef& landcell) {
    const PlacedBuilding* building = landcell.building();
    if (building == nullptr || building->object.source != ShapeSource::bsp) return Outcome::ok;
    if (t.surroundings.is_left_out(building->object)) return Outcome::ok;

    // A plain flag, as in the client: a step up that the shell starts runs with it set until a nested test clears it.
    t.inquiry.in_building_test = true;
    const Outcome outcome = test_part(t, {Channel::building, landcell.id, &building->object}, Solidity::solid);
    t.inquiry.in_building_test = false;
    return as_environment(t, outcome);
}

std::size_t shape_count(const Object& object) {
    switch (object.source) {
        case ShapeSource::bsp: return object.parts.size();
        case ShapeSource::cylsphere: return object.model->cylspheres().size();
        case ShapeSource::sphere: return object.model->spheres().size();
        case ShapeSource::none: break;
    }
    return 0;
}

Outcome test_shape(Transition& t, const Subject& subject, const Target& target, Solidity solidity) {
    const Object& object = *subject.object;
    if (object.source == ShapeSource::cylsphere) return test_cylsphere(t, subject, solidity);
    if (object.source == ShapeSource::sphere) return test_sphere(t, subject, solidity, target.is_creature());
    return object.parts[subject.index].mesh->physics ? test_part(t, subject, solidity) : Outcome::ok;
}

/// Whether it is new there.
bool add_to_touched(Transition& t, std::uint32_t guid) {
    std::vector<std::uint32_t>& touched = t.work.touched;
    t.work.tests += touched.size();
    if (std::ranges::find(touched, guid) != touched.end()) return false;
    touched.push_back(guid);
    return true;
}

/// What it means that one of the object's shapes answered `raw`, which is not `ok`.
Outcome judge_hit(Transition& t, const Inclusion& included, const Subject& subject, Outcome raw) {
    if (included.branch == InclusionBranch::ground_probe) return raw;
    if (included.verdict == Verdict::blocks_as_environment) return as_environment(t, raw);

    const bool is_new = add_to_touched(t, subject.guid);
    if ((subject.object->state & physics_state::ignore_collisions) == 0) t.findings.hit_heeding_object = true;
    if (included.verdict == Verdict::blocks) {
        if (is_new) t.findings.last_blocker = subject.guid;
        return raw;
    }
    // Whatever the shape did to the trial position stands, so a forgiven creature still deflects a walker.
    if (!included.overlap_only) t.note(MoveRule::passed_through, {&subject});
    t.findings.collision_normal.reset();
    return Outcome::ok;
}

Outcome test_object(Transition& t, CellId cell, const Object& object, const Target& target) {
    const std::size_t count = shape_count(object);
    t.work.tests += 1 + count;
    if (count == 0 || t.path.is_clear_of(object.extent, object.landblock())) return Outcome::ok;
    const Inclusion included = inclusion(t.mover, target, t.inquiry.probing_down);
    if (included.verdict == Verdict::ignored) return Outcome::ok;

    const Solidity ghostly =
        included.verdict == Verdict::reported ? Solidity::ghostly_passable : Solidity::ghostly_blocking;
    const Solidity solidity = included.overlap_only ? ghostly : Solidity::solid;
    Subject subject{.channel = Channel::objects, .cell = cell, .object = &object, .guid = target.guid};
    for (; subject.index < count; ++subject.index) {
        if (t.out_of_tests()) return Outcome::collided;
        const Outcome raw = test_shape(t, subject, target, solidity);
        if (raw != Outcome::ok) return judge_hit(t, included, subject, raw);
    }
    return Outcome::ok;
}

Outcome test_objects(Transition& t, const CellRef& cell) {
    if (t.inquiry.kind == Kind::initial_placement) return Outcome::ok;
    for (const Object* object : t.surroundings.world_objects_in(cell)) {
        if (t.surroundings.is_left_out(*object)) continue;
        const Outcome outcome = test_object(t, cell.id, *object, target_of(*object));
        if (outcome != Outcome::ok) return outcome;
    }
    if (t.surroundings.server_object_count() == 0) return Outcome::ok;
    for (const auto& [id, listed] : t.surroundings.server_objects_in(cell.id)) {
        const Outcome outcome = test_object(t, cell.id, listed->object, listed->target);
        if (outcome != Outcome::ok) return outcome;
    }
    return Outcome::ok;
}

Outcome test_structure(Transition& t, const CellRef& cell) {
    if (cell.room != nullptr) return as_environment(t, test_walls(t, *cell.room));
    const Outcome outcome = test_terrain(t, cell);
    return outcome == Outcome::ok ? test_building(t, cell) : outcome;
}

}  // namespace

Outcome test_cell(Transition& t, const CellRef& cell) {
    ++t.work.tests;
    if (t.out_of_tests()) return Outcome::collided;
    Outcome outcome = test_restriction(t, cell);
    if (outcome == Outcome::ok) outcome = test_structure(t, cell);
    return outcome == Outcome::ok ? test_objects(t, cell) : outcome;
}

}  // namespace datscope::movement
