#include "libphysics/audit/engine/slips.hpp"

#include <algorithm>
#include <array>

namespace datscope {
namespace {

constexpr auto slip_table = std::to_array<KnownSlip>({
    {"edge_slide_order", "movement.md 7.2",
     "At a rim or a cliff, restore the position before you slide, not after, or the slide is lost."},
    {"viewer_terrain", "movement.md 5.5",
     "Leave a camera that is above the terrain alone, also when its move began outdoors."},
    {"clip_search", "movement.md 5.2",
     "In a perfect_clip mover's search for its last free point, keep a time that strikes as the upper bound and one "
     "that does not as the lower."},
    {"normals_normalised", "movement.md 2.4", "Store the collision normal and the sliding normal as unit vectors."},
    {"box_block_clip", "world.md 8",
     "List an object in every landcell that its part boxes reach, across landblock borders too."},
    {"support_corner", "movement.md 3.1",
     "When the centre is outside one edge of a polygon, go on to the later edges and corners before you refuse "
     "support."},
    {"clip_side", "movement.md 5.2",
     "In a perfect_clip mover's search for its last free point, take the side of the plane from where the mover "
     "starts, not from the move's length."},
    {"steep_terrain_ok", "movement.md 5.5",
     "For a walker on terrain that is too steep, answer ok with no contact, not adjusted."},
    {"object_order", "movement.md 6.3", "Test a cell's objects from the first to the last."},
    {"check_walkable_backup", "movement.md 7.5",
     "Give the support probe its own copy of the position, and leave the saved one alone."},
    {"cyl_clip", "movement.md 5.4",
     "When a perfect_clip mover meets a cylsphere on a diagonal, find the time to its cap, and put the mover on its "
     "own path at that time."},
    {"missile_two_way", "movement.md 6.3", "Never test a mover against an object that is a missile."},
    {"sphere_time_sign", "movement.md 5.4", "Do not negate the time at which a perfect_clip mover meets a sphere.",
     Symptom::stops_short},
    {"sphere_clip_offset", "movement.md 5.4",
     "Move a perfect_clip mover that meets a sphere back along its path, not out from the centre.", Symptom::strays},
    {"set_heading_tilt", "world.md 2.4", "When you turn tilted scenery to its heading, pitch it about x."},
    {"placement_push_sign", "movement.md 5.2",
     "In the push out of a wall, flip the sign once for each of the two conditions."},
    {"sphere_landing_miss", "movement.md 5.3", "Let a mover of one sphere land on a sphere only if it overlaps it."},
    {"cyl_head_disp", "movement.md 5.4", "When the head slides along a cylsphere, use the head's displacement."},
    {"slide_opposed_collides", "movement.md 4.2",
     "When the obstacle's normal opposes the ground's, answer collided, not ok."},
    {"clipped_head", "movement.md 5.2", "Do not test the head of a path_clipped mover against a BSP."},
    {"collision_info_reset", "movement.md 8.4",
     "After a fit that fails, clear all findings, not only the objects touched."},
    {"cell_array_prune", "movement.md 7.1", "Do not prune a mover's list of cells by the visible list."},
    {"cell_array_reset", "movement.md 7.1", "Empty the list of cells before each search."},
    {"building_box_side", "world.md 8",
     "List an object in a room also when its box lies wholly on the room's side of a building's portal."},
    {"placement_push_reset", "movement.md 5.2",
     "After each push out of a wall, reset the wall and the working radius."},
    {"placement_ethereal_skip", "movement.md 6.4", "Let an object that is both static and ethereal block a placement."},
});
static_assert(slip_table.size() <= SlipSet().size());

struct Share {
    std::uint64_t part = 0;
    std::uint64_t whole = 0;

    void add(bool counts) {
        part += counts ? 1 : 0;
        ++whole;
    }
    bool is_at_least(std::uint64_t percent) const { return 100 * part >= percent * whole; }
};

struct SlipEvidence {
    Share differing;  ///< Of all its cases.
    Share own;        ///< Of those that depend on none of the other slips, the ones that only it explains.

    /// Not all, since an engine that gives only positions hides what differs in some.
    bool nearly_all_differ() const { return differing.whole >= 3 && differing.is_at_least(85); }
    bool has_own_cases() const { return own.whole >= 2; }
};

SlipEvidence evidence_for(std::size_t slip, std::span<const SlipTrial> trials, const SlipSet& others) {
    SlipEvidence evidence;
    const std::optional<Symptom> symptom = slip_table.at(slip).symptom;
    for (const SlipTrial& trial : trials) {
        if (!trial.slips[slip]) continue;
        evidence.differing.add(trial.differs);
        if ((trial.slips & others).none())
            evidence.own.add(trial.differs && !trial.is_explained && symptom.value_or(trial.symptom) == trial.symptom);
    }
    return evidence;
}

}  // namespace

std::span<const KnownSlip> known_slips() {
    return slip_table;
}

std::vector<NamedSlip> name_slips(std::span<const SlipTrial> trials) {
    std::vector<NamedSlip> suspects;
    Share shown;  // Of the slips that have cases enough.
    for (std::size_t slip = 0; slip < slip_table.size(); ++slip) {
        const SlipEvidence evidence = evidence_for(slip, trials, {});
        if (evidence.nearly_all_differ()) {
            suspects.push_back({slip, evidence.differing.whole, evidence.differing.part});
        } else if (evidence.differing.whole >= 3) {
            shown.add(false);
        }
    }
    std::ranges::sort(suspects, {}, [](const NamedSlip& one) { return std::pair(UINT64_MAX - one.cases, one.slip); });

    std::vector<NamedSlip> named;
    std::vector<NamedSlip> hidden;
    SlipSet others;
    for (const NamedSlip& suspect : suspects) {
        const SlipEvidence evidence = evidence_for(suspect.slip, trials, others);
        if (!evidence.has_own_cases()) {
            hidden.push_back({suspect.slip, suspect.cases, suspect.differing, true});
            continue;
        }
        const bool is_shown = evidence.own.is_at_least(70);
        shown.add(is_shown);
        if (!is_shown) continue;
        named.push_back(suspect);
        others.set(suspect.slip);
    }
    constexpr std::uint64_t enough_to_know_ace = 10;
    if (shown.part >= enough_to_know_ace && shown.is_at_least(90))
        named.insert(named.end(), hidden.begin(), hidden.end());
    return named;
}

}  // namespace datscope
