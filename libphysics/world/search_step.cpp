#include "libphysics/world/search_step.hpp"

#include <array>

namespace datscope {
namespace {

struct SearchTestWords {
    std::string_view name;
    std::string_view clause;
};

constexpr auto search_test_words = std::to_array<SearchTestWords>({
    {"home", "the search starts in its home"},
    {"under_sphere", "the sphere's centre is over it"},
    {"near_sphere", "the square around the sphere reaches into it"},
    {"rectangle", "it is in the one rectangle of landcells around all the parts' boxes"},
    {"sphere_touches_room", "the sphere touches the room, wherever the doorway is"},
    {"box_touches_room", "the part reaches the portal's plane, and its box touches the room"},
    {"exit_reached", "it reaches the exit's plane, however far from the doorway"},
    {"portal_reached", "it reaches the portal's plane"},
    {"no_part_sphere", "no part has a sphere to test"},
    {"sphere_short_of_portal", "no part's sphere reaches the portal's plane"},
    {"box_short_of_portal", "the part's sphere reaches the portal's plane, but its box does not"},
    {"box_misses_room", "the part reaches the portal's plane, but its box does not touch the room"},
    {"spheres_miss_room", "no sphere touches the room"},
    {"spheres_miss_plane", "no sphere touches the portal's plane"},
    {"portal_unusable", "the building's portal names no room, or no portal of it"},
    {"no_ground", "there is no landcell under it"},
    {"too_many_cells", "the search is past its limits, and ends here"},
    {"second_building", "that landcell already has a building"},
    {"not_visible", "it is not in the home room's visible list"},
    {"not_leftover", "the client never loads the home room"},
    {"absent", "the DATs have no such cell"},
});
static_assert(search_test_words.size() == static_cast<std::size_t>(SearchTest::absent) + 1);

}  // namespace

SearchOutcome outcome_of(SearchTest test) {
    if (takes(test)) return SearchOutcome::taken;
    return test < SearchTest::not_visible ? SearchOutcome::refused : SearchOutcome::dropped;
}

std::string_view name_of(SearchOutcome outcome) {
    constexpr std::array names{"taken", "refused", "dropped"};
    return names.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(SearchTest test) {
    return search_test_words.at(static_cast<std::size_t>(test)).name;
}

std::string_view describe(SearchTest test) {
    return search_test_words.at(static_cast<std::size_t>(test)).clause;
}

}  // namespace datscope
