// Every kind of finding. The schemas and the manual are tested against this table.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "datscope/dat/problem.hpp"

namespace datscope {

enum class FindingKind : std::uint8_t {
    // What surprises about a model in retail itself.
    drawn_without_shape,
    solid_never_drawn,
    building_never_collides,
    primitives_ignored,
    primitive_without_size,
    bsp_flag_disagrees,
    pose_may_differ,
    part_unposed,
    // What surprises about retail's registration.
    listed,
    building_overhang,
    scaled_overhang,
    shape_overhang,
    furniture_outdoors,
    vestibule,
    vestibule_edge,
    // What departures, or a change of streaming centre, would do to a client.
    solid_only_in_client,
    solid_only_in_retail,
    different_shape,
    stale_envcell,
    stale_building,
    stale_object,
    // What a client's snapshot or log shows.
    missing_object,
    phantom_object,
    duplicate_object,
    phantom_cell,
    missing_shape,
    phantom_shape,
    wrong_shape,
    wrong_cells,
    misplaced,
    stale_frame,
    shadow_stuck,
    shadow_lag,
    wrong_polygon_count,
    stuck_cell,
    wall_passed,
    unlisted_hit,
    // One mistake that changes much of a snapshot at once.
    rotation_order,
    rotation_conjugated,
    axes_swapped,
    furniture_in_room_frame,
    // What an engine's answers show.
    different_answer,
    too_close,
    engine_failed,
    // What a server's rows show, and then what the DATs show of them.
    duplicate_key,
    missing_weenie,
    orphan,
    dangling_link,
    guid_range,
    bad_rotation,
    duplicate,
    missing_setup,
    missing_motion_table,
    no_cell,
    wrong_cell,
    no_room,
    displaced,
    floating,
    blocks_doorway,
    // What is wrong with the way that rooms and objects are laid out.
    portal_gap,
    portal_miswired,
    portal_to_nowhere,
    neighbour_not_visible,
    unreachable_room,
    blocked_passage,
    hole,
    object_outside_room,
    object_not_created,
    rotation_not_unit,
    // About the input.
    unsupported,
    unreadable_line,
    cut_off_line,
    unknown_type,
    other_center,
    over_limit,
    unused_acceptance,
};

/// What an entry of an accept file holds a finding to.
enum class Pin : std::uint8_t {
    client,  ///< The client's value.
    size,    ///< Its size or less, since the value depends on how the game was played or on how much was dumped.
};

struct FindingKindInfo {
    FindingKind kind;
    std::string_view name;
    Severity severity;         ///< The usual one. A finding on weaker evidence is milder.
    std::string_view meaning;  ///< A sentence, which is the message of a finding that has nothing more exact to say.
    Pin pin = Pin::client;
};

/// In the order of the enum.
std::span<const FindingKindInfo> all_finding_kinds();
const FindingKindInfo& info_of(FindingKind kind);
std::string_view name_of(FindingKind kind);

constexpr bool is_about_layout(FindingKind kind) {
    return kind >= FindingKind::portal_gap && kind <= FindingKind::rotation_not_unit;
}

}  // namespace datscope
