#include "libphysics/audit/departures/rules.hpp"

#include <algorithm>

#include "libdat/support/text.hpp"

namespace datscope {
// Named, to keep the short names below from the rest of the folder.
namespace rule_tables {

using enum Rule;
using enum RuleStage;

constexpr bool estimated = true;
constexpr bool exact = false;

constexpr std::array<RuleInfo, rule_count> rule_table{{
    {portalless_buildings_skipped, "portalless_buildings_skipped", existence, exact,
     "Gives no collision to a building without portals.",
     "Players walk through town walls and other doorless buildings."},
    {last_building_wins, "last_building_wins", existence, exact,
     "Of two buildings in one landcell, keeps the last instead of the first.",
     "Players walk through one building and are stopped by another that retail ignores."},
    {edge_scenery_kept, "edge_scenery_kept", existence, exact,
     "Keeps scenery that retail drops because it crosses the landblock's edge.",
     "Players meet trees and rocks along landblock borders that retail does not have."},
    {outside_origins_kept, "outside_origins_kept", existence, exact,
     "Keeps a static or building whose origin is outside its landblock.",
     "Players meet an object that retail does not create."},

    {scenery_raised, "scenery_raised", pose, exact, "Adds a scene object's base z to the height of the ground.",
     "Scenery blocks above or below where it does in retail."},
    {default_placement, "default_placement", pose, exact,
     "Poses parts by the Default placement where the Setup has a Resting one.",
     "Parts block in a pose that the object is not seen in."},
    {any_placement, "any_placement", pose, exact,
     "Poses parts by the first placement when there is neither Resting nor Default.",
     "Parts block at the object, where retail leaves them at the landblock's corner."},
    {building_part_unposed, "building_part_unposed", pose, exact,
     "Puts a building's part 0 at the building's frame, without its placement.",
     "A building's walls block beside where they are drawn."},
    {default_scale_ignored, "default_scale_ignored", pose, exact, "Ignores the Setup's default scale for each part.",
     "A part blocks at another size than it is drawn."},
    {scale_by_x, "scale_by_x", pose, exact, "Scales a part's BSP by the x of its default scale instead of the z.",
     "An unevenly scaled part blocks at another size than in retail."},

    {editor_markers_dropped, "editor_markers_dropped", shapes, exact,
     "Drops the parts of interior statics that are editor markers, BSP and all.",
     "Players fall through invisible ledges and pass invisible walls."},
    {primitives_beside_bsp, "primitives_beside_bsp", shapes, estimated,
     "Registers a Setup's cylspheres or spheres as well as its BSP.",
     "Players hit thin air around an object, or cannot pass under it."},
    {static_primitives_skipped, "static_primitives_skipped", shapes, exact,
     "Registers nothing for a landblock static that has only cylspheres or spheres.",
     "Players walk through posts, signs and placed trees."},
    {only_bsps, "only_bsps", shapes, exact, "Collides only with BSPs.",
     "Players walk through everything that has only cylspheres or spheres."},
    {empty_primitives_dropped, "empty_primitives_dropped", shapes, exact,
     "Leaves out a cylsphere or sphere whose radius is 0 or less.",
     "Players pass a thin obstacle that deflects them in retail."},
    {flat_cylsphere_raised, "flat_cylsphere_raised", shapes, exact,
     "Gives a cylsphere of height 0 or less a height of four radii.",
     "Players are stopped by a flat disc that they step over in retail."},
    {spheres_as_cylinders, "spheres_as_cylinders", shapes, estimated,
     "Turns each sphere into a cylinder of the same radius and twice that height.",
     "Players catch on the rim of round objects, and stand on a flat top."},
    {radius_cylinder, "radius_cylinder", shapes, estimated,
     "Makes a cylinder of the Setup's own radius and height if it has no cylsphere or sphere.",
     "Players are stopped where retail has nothing."},
    {mesh_cylinder, "mesh_cylinder", shapes, estimated,
     "Adds a cylinder made from the drawn mesh to scenery, and to furniture with no BSP or cylinder.",
     "Players hit thin air around trees, bushes and furniture."},
    {mesh_cylinder_on_statics, "mesh_cylinder_on_statics", shapes, estimated,
     "Adds that cylinder to landblock statics with no BSP or cylinder.",
     "Players hit thin air around objects placed in towns."},

    {scaled_registration, "scaled_registration", cells, exact,
     "Finds scenery's cells at its final size instead of at scale 1.",
     "Scaled scenery blocks from other cells than in retail."},
    {cells_from_spheres, "cells_from_spheres", cells, estimated,
     "Lists an object with a BSP only in the cells that its root spheres select.",
     "Players walk through the far ends of large objects."},
    {boxes_stop_at_border, "boxes_stop_at_border", cells, exact, "Adds no cell of another landblock in the box search.",
     "Players walk through the part of an object that crosses a landblock border."},
    {interior_statics_outdoors, "interior_statics_outdoors", cells, exact,
     "Lists an interior static in the landcells under it instead of in its room.",
     "Players walk through furniture indoors, and hit it through the wall from outside."},
    {interior_statics_in_one_cell, "interior_statics_in_one_cell", cells, exact,
     "Lists an interior static only in its own room.", "Players fall through stairs that span two rooms."},
}};

static_assert(std::ranges::is_sorted(rule_table, {}, &RuleInfo::rule), "info_of looks a rule up by its number");

constexpr std::array<Profile, 5> profile_table{{
    {"acdream-2026-05",
     "acdream before the fixes of 21 May 2026",
     {mesh_cylinder, mesh_cylinder_on_statics, radius_cylinder, spheres_as_cylinders, primitives_beside_bsp,
      interior_statics_outdoors, portalless_buildings_skipped, cells_from_spheres},
     "stale frames; testing only the mover's own cell; whichever rules of openac-csharp it already had"},
    {"acdream-2026-06",
     "acdream at its audit of 24 June 2026",
     {mesh_cylinder, radius_cylinder, spheres_as_cylinders, primitives_beside_bsp, static_primitives_skipped,
      cells_from_spheres},
     "stale frames of EnvCells; skipping whatever is ethereal; no entry restrictions; whichever rules of openac-csharp "
     "it already had"},
    {"openac-csharp",
     "OpenAC in C#, at 368ae1d",
     {any_placement, flat_cylsphere_raised, empty_primitives_dropped, editor_markers_dropped, edge_scenery_kept,
      scenery_raised, scaled_registration, scale_by_x, outside_origins_kept, building_part_unposed},
     "scaled part offsets of scenery; statics with state 0"},
    {"openac",
     "OpenAC in Rust, 0.2.0 and later",
     {any_placement, flat_cylsphere_raised, empty_primitives_dropped, scaled_registration, scale_by_x,
      outside_origins_kept, building_part_unposed},
     "whatever is in the parts of its source that were not read"},
    {"ace",
     "ACE at 7b47913ae",
     {last_building_wins, building_part_unposed, boxes_stop_at_border},
     "its other rows in docs/model/world.md 12 and docs/model/movement.md 11"},
}};

}  // namespace rule_tables

using rule_tables::profile_table;
using rule_tables::rule_table;

std::span<const RuleInfo> all_rules() {
    return rule_table;
}

const RuleInfo& info_of(Rule rule) {
    return rule_table[static_cast<std::size_t>(rule)];
}

std::optional<Rule> rule_named(std::string_view name) {
    const auto found =
        std::ranges::find_if(rule_table, [&](const RuleInfo& info) { return same_name(info.name, name); });
    return found == rule_table.end() ? std::nullopt : std::optional(found->rule);
}

std::string_view name_of(Rule rule) {
    return info_of(rule).name;
}

std::string_view name_of(RuleStage stage) {
    constexpr std::array<std::string_view, 4> names{"existence", "pose", "shapes", "cells"};
    return names[static_cast<std::size_t>(stage)];
}

std::vector<Rule> RuleSet::rules() const {
    std::vector<Rule> members;
    for (const RuleInfo& info : rule_table) {
        if (has(info.rule)) members.push_back(info.rule);
    }
    return members;
}

bool RuleSet::is_estimate() const {
    return std::ranges::any_of(rule_table, [&](const RuleInfo& info) { return info.estimate && has(info.rule); });
}

RuleSet rules_of(RuleStage stage) {
    RuleSet rules;
    for (const RuleInfo& info : rule_table) {
        if (info.stage == stage) rules.add(info.rule);
    }
    return rules;
}

std::string to_string(RuleSet rules) {
    return joined(rules.rules(), ",", [](Rule rule) { return name_of(rule); });
}

std::span<const Profile> all_profiles() {
    return profile_table;
}

const Profile* profile_named(std::string_view name) {
    const auto found =
        std::ranges::find_if(profile_table, [&](const Profile& profile) { return same_name(profile.name, name); });
    return found == profile_table.end() ? nullptr : &*found;
}

void RuleCounts::add(const RuleCounts& other) {
    for (std::size_t i = 0; i < counts_.size(); ++i) counts_[i] += other.counts_[i];
}

}  // namespace datscope
