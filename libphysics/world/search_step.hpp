// What a search for cells decided, one cell at a time, for whoever wants to know why.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "datscope/dat/ids.hpp"

namespace datscope {

enum class SearchTest : std::uint8_t {
    // Those that take a cell.
    home,
    under_sphere,
    near_sphere,
    rectangle,
    sphere_touches_room,
    box_touches_room,
    exit_reached,
    portal_reached,
    // Those that refuse one. The first four are in the order in which a part is tested.
    no_part_sphere,
    sphere_short_of_portal,
    box_short_of_portal,
    box_misses_room,
    spheres_miss_room,
    spheres_miss_plane,
    portal_unusable,
    no_ground,
    too_many_cells,
    second_building,
    // Those that drop one that was taken.
    not_visible,
    not_leftover,
    absent,
};

struct SearchStep {
    SearchTest test{};
    CellId cell;                        ///< 0 for the outdoors as a whole.
    CellId from;                        ///< The room or landcell whose portal was tried, if one was.
    std::optional<std::size_t> portal;  ///< Its position in that room's list, or in that of the landcell's building.
    std::optional<std::size_t> volume;  ///< The part or sphere that passed, or else the part that came closest.
};

enum class SearchOutcome : std::uint8_t { taken, refused, dropped };

constexpr bool takes(SearchTest test) {
    return test < SearchTest::no_part_sphere;
}

SearchOutcome outcome_of(SearchTest test);
std::string_view name_of(SearchOutcome outcome);
std::string_view name_of(SearchTest test);
/// A clause.
std::string_view describe(SearchTest test);

}  // namespace datscope
