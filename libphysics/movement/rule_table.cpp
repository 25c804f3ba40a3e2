#include "libphysics/movement/rule_table.hpp"

#include <array>

namespace datscope::movement {
namespace {

using enum Weight;

struct Row {
    MoveRule rule;
    RuleFacts facts;
};

constexpr auto rows = std::to_array<Row>({
    {MoveRule::entry_unknown,
     {"entry_unknown", "6.2", ruling,
      "the cell is restricted by a house that the client does not know, which keeps every player out"}},
    {MoveRule::entry_refused,
     {"entry_refused", "6.2", ruling, "the cell is restricted by a house that refuses the player"}},
    {MoveRule::deep_water,
     {"deep_water", "5.5", ruling, "the whole landblock is water, which is a wall at any height"}},
    {MoveRule::terrain_too_steep,
     {"terrain_too_steep", "5.5", routine,
      "the terrain is too steep to give a walker contact: its normal's z is {0:.3f}, below {1:.3f}"}},
    {MoveRule::lifted_by_terrain, {"lifted_by_terrain", "5.5", routine, "lifted out of the terrain by {0:.3f}"}},
    {MoveRule::outside_every_cell,
     {"outside_every_cell", "7.1", response, "the foot's centre is in no cell that the files hold"}},
    {MoveRule::overlaps, {"overlaps", "5.1", objection, "the body would overlap it"}},
    {MoveRule::static_and_ethereal,
     {"static_and_ethereal", "6.4", ruling, "it is ethereal but also static, so it blocks outright, with no slide"}},
    {MoveRule::passed_through,
     {"passed_through", "6.4", aside, "touched and reported, but it does not block this mover"}},
    {MoveRule::foot_struck, {"foot_struck", "4.3", routine, "the foot ran into it, and tries to step up"}},
    {MoveRule::head_struck, {"head_struck", "5.2", objection, "the head ran into it"}},
    {MoveRule::touched_from_behind,
     {"touched_from_behind", "5.2", objection,
      "the body touched a polygon without moving into its front, which counts as a hit on its back"}},
    {MoveRule::too_high_to_step,
     {"too_high_to_step", "5.4", objection,
      "too high to step onto: it takes {0:.3f}, and the step-up height is {1:.3f}"}},
    {MoveRule::hit_in_flight,
     {"hit_in_flight", "4.4", objection, "the foot hit it in flight, and looks for ground along its path"}},
    {MoveRule::path_clipped, {"path_clipped", "5.2", ruling, "the path ends at its first hit"}},
    {MoveRule::settled, {"settled", "4.1", routine, "the foot settled on it"}},
    {MoveRule::cannot_settle, {"cannot_settle", "4.1", objection, "the foot is too deep in it to be lifted onto it"}},
    {MoveRule::found_support, {"found_support", "7.5", routine, "it is underfoot, and gives support"}},
    {MoveRule::pushed_out, {"pushed_out", "8.4", response, "pushed out of it by {0:.3f}"}},
    {MoveRule::buried, {"buried", "8.4", ruling, "the body is in solid space, and 20 pushes did not free it"}},
    {MoveRule::stepped_up, {"stepped_up", "7.4", aside, "stepped up onto it, by {0:.3f}"}},
    {MoveRule::step_up_failed,
     {"step_up_failed", "7.4", objection,
      "the foot ran into it, and found no room to step up: its top is {0:.3f} above the feet, and the step-up height "
      "is {1:.3f}"}},
    {MoveRule::slid, {"slid", "4.2", response, "slid along it"}},
    {MoveRule::slide_too_short,
     {"slide_too_short", "4.2", response,
      "the slide would be {0:.3f} long, and one shorter than {1:.3f} counts as a collision"}},
    {MoveRule::slide_opposed,
     {"slide_opposed", "4.2", response, "it faces the ground, so there is no line to slide along"}},
    {MoveRule::backed_off,
     {"backed_off", "4.2", response, "it has no normal to slide along, so the mover went back half way"}},
    {MoveRule::landed, {"landed", "7.2", ruling, "landed on it"}},
    {MoveRule::landing_refused, {"landing_refused", "7.2", response, "found nowhere to land"}},
    {MoveRule::no_ground, {"no_ground", "7.2", response, "no ground to step down to within {1:.3f}"}},
    {MoveRule::ground_too_steep,
     {"ground_too_steep", "7.3", ruling, "too steep to stand on: its normal's z is {0:.3f}, below {1:.3f}"}},
    {MoveRule::half_radius,
     {"half_radius", "7.5", ruling,
      "no support within half the foot's radius: its centre would be {0:.3f} past the rim, and {1:.3f} is allowed"}},
    {MoveRule::left_ground, {"left_ground", "7.2", response, "left the ground"}},
    {MoveRule::cliff_slide, {"cliff_slide", "7.2", response, "turned along the line where the steep slope begins"}},
    {MoveRule::edge_slide, {"edge_slide", "7.2", objection, "edge_slide turns the mover along the rim of this floor"}},
    {MoveRule::edge_stop,
     {"edge_stop", "7.2", objection,
      "edge_slide keeps the mover from leaving the ground, and there is no rim to follow"}},
    {MoveRule::bent_by_slope,
     {"bent_by_slope", "7.6", response,
      "a mover on the ground has its step bent into the ground's plane, and what that loses is not made up"}},
    {MoveRule::steered_by_wall,
     {"steered_by_wall", "7.6", response, "steered by the sliding normal, which lasts from a hit into the next move"}},
    {MoveRule::nothing_left,
     {"nothing_left", "8.2", response, "too little is left of the sub-step to try, which ends the move"}},
    {MoveRule::out_of_attempts,
     {"out_of_attempts", "7.2", response,
      "three attempts found no position that suits everything, so the sub-step is undone"}},
    {MoveRule::stalled, {"stalled", "7.7", response, "a falling mover made no progress, which ends the move"}},
    {MoveRule::wedged,
     {"wedged", "7.7", ruling, "stuck in a fall three times running, so the mover is given an imaginary floor"}},
});

constexpr bool is_in_order_of_rules() {
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (static_cast<std::size_t>(rows[i].rule) != i) return false;
    }
    return true;
}
static_assert(is_in_order_of_rules());

}  // namespace

RuleFacts facts_of(MoveRule rule) {
    return rows.at(static_cast<std::size_t>(rule)).facts;
}

}  // namespace datscope::movement
