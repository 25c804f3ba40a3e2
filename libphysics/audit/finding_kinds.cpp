#include "libphysics/audit/finding_kinds.hpp"

#include <algorithm>
#include <array>

namespace datscope {
namespace {

constexpr auto kind_table = std::to_array<FindingKindInfo>({
    {FindingKind::drawn_without_shape, "drawn_without_shape", Severity::note,
     "Players see it and walk through it; a shape made from its mesh is wrong."},
    {FindingKind::solid_never_drawn, "solid_never_drawn", Severity::note,
     "Players are stopped by something that they cannot see."},
    {FindingKind::building_never_collides, "building_never_collides", Severity::note,
     "Players walk through it, because its part 0 has no physics BSP."},
    {FindingKind::primitives_ignored, "primitives_ignored", Severity::note,
     "Only its BSP stops players; they pass through its cylspheres and spheres."},
    {FindingKind::primitive_without_size, "primitive_without_size", Severity::note,
     "A cylsphere or sphere has no radius or no height. Retail neither drops it nor gives it a size."},
    {FindingKind::bsp_flag_disagrees, "bsp_flag_disagrees", Severity::note,
     "The Setup's BSP flag is wrong. Retail asks the parts; a client that trusts the flag picks another source."},
    {FindingKind::pose_may_differ, "pose_may_differ", Severity::note,
     "The game animates its parts, so players may meet them in another pose than ours."},
    {FindingKind::part_unposed, "part_unposed", Severity::note,
     "A solid part has no pose, so it blocks at the landblock's corner and not at the object."},
    {FindingKind::listed, "listed", Severity::note,
     "A player is tested against it while overlapping one of these cells."},
    {FindingKind::building_overhang, "building_overhang", Severity::note,
     "Players pass through the part that sticks out, because only its own landcell tests a building."},
    {FindingKind::scaled_overhang, "scaled_overhang", Severity::note,
     "Players pass through its outer part, because scenery is registered before it is scaled up."},
    {FindingKind::shape_overhang, "shape_overhang", Severity::note,
     "Players in the unlisted cells pass through it, because it is registered by its parts' unscaled boxes."},
    {FindingKind::furniture_outdoors, "furniture_outdoors", Severity::note,
     "Players outside the building are tested against it too, and can be stopped by it."},
    {FindingKind::vestibule, "vestibule", Severity::note,
     "Only the neighbour's wall stops a player here; a client that tests just the current cell lets them pass through "
     "it."},
    {FindingKind::vestibule_edge, "vestibule_edge", Severity::note,
     "At the doorway's side a player meets the neighbour's wall together with this room's own."},
    {FindingKind::solid_only_in_client, "solid_only_in_client", Severity::warning,
     "A player hits thin air: the client has a shape here that retail lacks."},
    {FindingKind::solid_only_in_retail, "solid_only_in_retail", Severity::warning,
     "A player walks through something that is solid in retail."},
    {FindingKind::different_shape, "different_shape", Severity::warning,
     "A player is stopped in other places than in retail, or slides off another way."},
    {FindingKind::stale_envcell, "stale_envcell", Severity::warning,
     "The room's stored transform would be whole landblocks off."},
    {FindingKind::stale_building, "stale_building", Severity::warning,
     "The building's stored transform would be whole landblocks off."},
    {FindingKind::stale_object, "stale_object", Severity::warning,
     "The object's stored transform would be whole landblocks off."},
    {FindingKind::missing_object, "missing_object", Severity::error,
     "A player walks through it: it is solid in retail, and the client lacks it."},
    {FindingKind::phantom_object, "phantom_object", Severity::error,
     "A player hits an object that retail does not have here."},
    {FindingKind::duplicate_object, "duplicate_object", Severity::error,
     "The client has it twice: a player is tested against both, and meets the copy after the other is unloaded."},
    {FindingKind::phantom_cell, "phantom_cell", Severity::error,
     "A player can meet the walls of a room that retail does not have."},
    {FindingKind::missing_shape, "missing_shape", Severity::error,
     "A player walks through something that is solid in retail."},
    {FindingKind::phantom_shape, "phantom_shape", Severity::error,
     "A player hits thin air: the client has a shape here that retail lacks."},
    {FindingKind::wrong_shape, "wrong_shape", Severity::error,
     "A player is stopped in other places than in retail, or slides off another way."},
    {FindingKind::wrong_cells, "wrong_cells", Severity::error,
     "A player walks through it in the missing cells, and can hit it from the extra ones."},
    {FindingKind::misplaced, "misplaced", Severity::error, "A player collides with it where it is not drawn."},
    {FindingKind::stale_frame, "stale_frame", Severity::error,
     "Its transform was made under another streaming centre than it is used under."},
    {FindingKind::shadow_stuck, "shadow_stuck", Severity::error,
     "A moving object's collision shadow stays behind its body.", Pin::size},
    {FindingKind::shadow_lag, "shadow_lag", Severity::note,
     "A moving object's collision shadow trails its body for a moment."},
    {FindingKind::wrong_polygon_count, "wrong_polygon_count", Severity::error,
     "The client has other polygons or portals for this room than the DAT: a player walks or falls through those that "
     "it lacks."},
    {FindingKind::stuck_cell, "stuck_cell", Severity::error, "A mover keeps a room's id outside the room.", Pin::size},
    {FindingKind::wall_passed, "wall_passed", Severity::error, "A mover went through a wall of its own room.",
     Pin::size},
    {FindingKind::unlisted_hit, "unlisted_hit", Severity::error,
     "A mover hit an object that retail lists in no cell that the mover overlaps.", Pin::size},
    {FindingKind::rotation_order, "rotation_order", Severity::error,
     "The four numbers of rotations are in another order.", Pin::size},
    {FindingKind::rotation_conjugated, "rotation_conjugated", Severity::error,
     "Rotations are conjugated, so things turn the other way.", Pin::size},
    {FindingKind::axes_swapped, "axes_swapped", Severity::error, "y and z are swapped.", Pin::size},
    {FindingKind::furniture_in_room_frame, "furniture_in_room_frame", Severity::error,
     "Furniture is composed with its room's frame.", Pin::size},
    {FindingKind::different_answer, "different_answer", Severity::error, "The engine's answer is not retail's."},
    {FindingKind::too_close, "too_close", Severity::note,
     "The answers differ, but 0.1 mm or rounding decides this move, so a sound engine may."},
    {FindingKind::engine_failed, "engine_failed", Severity::error,
     "The engine stopped answering, or its answers do not pair with the cases."},
    {FindingKind::duplicate_key, "duplicate_key", Severity::error,
     "A key is taken, so the statement adds nothing, and a real import stops there."},
    {FindingKind::missing_weenie, "missing_weenie", Severity::error, "It is not spawned: its weenie does not exist."},
    {FindingKind::orphan, "orphan", Severity::warning,
     "It is never spawned: it is marked as a link child, and no parent spawns it."},
    {FindingKind::dangling_link, "dangling_link", Severity::warning,
     "A link from it does nothing: the child is absent, or in another landblock."},
    {FindingKind::guid_range, "guid_range", Severity::warning,
     "Its guid is not one of its landblock's, so ACE cannot find its saved state."},
    {FindingKind::bad_rotation, "bad_rotation", Severity::warning,
     "Its rotation is not of length 1, so it may not face the way that was meant."},
    {FindingKind::duplicate, "duplicate", Severity::note, "Another instance of its weenie stands at the same point."},
    {FindingKind::missing_setup, "missing_setup", Severity::error,
     "It is not spawned: its weenie has no Setup of which an object can be made."},
    {FindingKind::missing_motion_table, "missing_motion_table", Severity::warning,
     "The DATs lack its motion table, so it never moves, and stands as its Setup poses it."},
    {FindingKind::no_cell, "no_cell", Severity::error, "It is not spawned: the server finds no cell that holds it."},
    {FindingKind::wrong_cell, "wrong_cell", Severity::warning,
     "Its row names a room that does not hold it. ACE finds another cell, and spawns it there."},
    {FindingKind::no_room, "no_room", Severity::error, "It is not spawned: its body fits neither there nor close by."},
    {FindingKind::displaced, "displaced", Severity::warning, "It is spawned away from where its row puts it."},
    {FindingKind::floating, "floating", Severity::warning, "It has gravity and nothing under it, so it falls."},
    {FindingKind::blocks_doorway, "blocks_doorway", Severity::note,
     "A player who walks through the middle of a doorway is stopped by it."},
    {FindingKind::unsupported, "unsupported", Severity::warning,
     "A statement changes rows in a way that is not followed, so they may differ on the server."},
    {FindingKind::unreadable_line, "unreadable_line", Severity::warning, "A line cannot be read, and is not judged."},
    {FindingKind::cut_off_line, "cut_off_line", Severity::note, "The last line is cut off, and is not judged."},
    {FindingKind::unknown_type, "unknown_type", Severity::note, "Lines of an unknown type are ignored."},
    {FindingKind::other_center, "other_center", Severity::note,
     "The player's position implies another centre than the given one."},
    {FindingKind::over_limit, "over_limit", Severity::warning,
     "The input is past a limit, and the rest of it is not judged."},
    {FindingKind::unused_acceptance, "unused_acceptance", Severity::note,
     "No finding matches this entry of the --accept file. If the fault is fixed, remove it."},
});

static_assert(std::ranges::is_sorted(kind_table, {}, &FindingKindInfo::kind), "info_of looks a kind up by its number");

}  // namespace

std::span<const FindingKindInfo> all_finding_kinds() {
    return kind_table;
}

const FindingKindInfo& info_of(FindingKind kind) {
    return kind_table.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(FindingKind kind) {
    return info_of(kind).name;
}

}  // namespace datscope
