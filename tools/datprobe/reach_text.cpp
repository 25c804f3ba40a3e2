// `datprobe reach` for people.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "datscope/physics/population.hpp"
#include "tools/datprobe/reach_report.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/flag_names.hpp"
#include "tools/movement/command_text.hpp"
#include "tools/movement/explanation_text.hpp"
#include "tools/movement/mover_report.hpp"
#include "tools/movement/run_report.hpp"
#include "tools/movement/story_text.hpp"

namespace datscope::tools {
namespace {

/// Of each list. JSON has them whole.
constexpr std::size_t most_spelt_out = 6;

std::string area_text(double square_metres) {
    if (square_metres < 9.95) return fmt::format("{:.1f} square metres", square_metres);
    return with_commas(static_cast<std::uint64_t>(std::llround(square_metres))) + " square metres";
}

std::string extent_text(const ReachAnswer& answer) {
    const std::string rooms = answer.rooms.size() == 1 ? "in room " + to_string(answer.rooms.front())
                                                       : "in " + counted(answer.rooms.size(), "room");
    return area_text(answer.area) + ", " +
           (!answer.is_outdoors    ? rooms
            : answer.rooms.empty() ? "outdoors"
                                   : "outdoors and " + rooms);
}

/// `text_of` gives whole lines.
template <class Item, class TextOf>
std::string section_text(std::string_view heading, const std::vector<Item>& items, const TextOf& text_of) {
    if (items.empty()) return {};
    std::string text = fmt::format("\n{}\n{}", heading, joined(first_of(items, most_spelt_out), "", text_of));
    if (items.size() > most_spelt_out)
        text += fmt::format("  and {} more, which --json lists\n", with_commas(items.size() - most_spelt_out));
    return text;
}

std::string advice_for(const Blockage& blockage, std::string_view indent) {
    const Reason* reason = blockage.explanation.decisive_reason();
    // Here a door is closed only because the user has said so.
    if (reason == nullptr || reason->event.rule != MoveRule::entry_unknown) return {};
    return std::string(indent) + admission_advice(blockage.explanation);
}

std::string unreached_text(const ReachReport& report, const UnreachedRooms& group) {
    constexpr std::size_t most_portals = 2;
    std::string text = fmt::format("  {}\n", ReachReport::rooms_text(group));
    if (group.portals.empty()) return text + "    No portal leads there from what was reached.\n";
    for (const ClosedPortal& portal : first_of(group.portals, most_portals)) {
        text += fmt::format("    On {}, the player {}.\n    {}\n{}", ReachReport::portal_text(portal),
                            ReachReport::blockage_text(portal.blockage),
                            teleloc_to_go(report.world, portal.blockage.place), advice_for(portal.blockage, "    "));
    }
    if (group.portals.size() > most_portals)
        text += fmt::format("    And at {}.\n", counted(group.portals.size() - most_portals, "more portal"));
    return text;
}

std::string reach_goal_text(const ReachReport& report) {
    const ReachAnswer& answer = report.answer;
    return fmt::format("Goal     {}, {} away{}\n", position_text(answer.goal),
                       metres_text(glm::length(displacement(answer.start.state.position, answer.goal))),
                       answer.stands_at_goal ? "" : "; the mover cannot stand just there");
}

/// Those that the server spawns closed.
std::string doors_text(const World& world, const PlaceQuery& query, const Route& route) {
    constexpr double in_doorway = 2;  // Metres.
    std::vector<std::string> lines;
    for (const ObjectQuery& object : query.objects) {
        const InstanceRow* row = world.population() != nullptr ? world.population()->instance(object.guid) : nullptr;
        const Weenie* weenie = row != nullptr ? world.population()->weenie(row->wcid) : nullptr;
        if (weenie == nullptr || weenie->starts_open() || !world.server().is_open(object.guid, *weenie)) continue;
        const auto is_at_door = [&](const Position& place) {
            return glm::length(displacement(place, object.position)) <= in_doorway;
        };
        if (std::ranges::any_of(route.path, is_at_door))
            lines.push_back(
                fmt::format("         past {}, taken as open\n", instance_text(weenie, row->wcid, object.guid)));
    }
    return joined(lines, "");
}

std::string route_text(const ReachReport& report, const Route& route) {
    constexpr std::size_t most_offsets_in_command = 24;
    const auto* walk = std::get_if<WalkQuery>(&route.query);
    const PlaceQuery& query = walk != nullptr ? static_cast<const PlaceQuery&>(*walk) : std::get<RunQuery>(route.query);
    std::vector<CellId> cells;
    for (const Position& place : route.path) {
        const CellId cell = place.cell.is_indoor() ? place.cell : CellId();
        if (cells.empty() || cells.back() != cell) cells.push_back(cell);
    }
    constexpr std::size_t most_cells = 12;
    const auto cell_text = [](CellId cell) { return cell ? to_string(cell) : "outdoors"; };
    std::string text = "Route    " + joined(first_of(cells, std::min(cells.size() - 1, most_cells)), " > ", cell_text);
    if (cells.size() > most_cells + 1) text += fmt::format(" > {} more", with_commas(cells.size() - most_cells - 1));
    text += (cells.size() > 1 ? " > " : "") + cell_text(cells.back()) + "\n";
    for (const Hop& jump : first_of(route.jumps, most_spelt_out))
        text += fmt::format("         with a jump from {} to {}\n", position_text(jump.from), position_text(jump.to));
    if (route.jumps.size() > most_spelt_out)
        text += fmt::format("         and {}\n", counted(route.jumps.size() - most_spelt_out, "more jump"));
    text += doors_text(report.world, query, route);
    text += fmt::format("End      {}\n", position_text(route.path.back()));

    if (walk != nullptr && walk->offsets.size() <= most_offsets_in_command && query.objects.size() <= 3)
        return text + fmt::format("\nTo walk it:\n  {}\n", query_command_text(route.query, report.dats));
    return text + fmt::format("\nWith --json, \"route\" is a {} query for datprobe batch that goes this way.\n",
                              walk != nullptr ? "walk" : "run");
}

std::string miss_text(const ReachReport& report, const Blockage& miss) {
    const ReachAnswer& answer = report.answer;
    const std::string where = answer.goal_portal ? "On " + ReachReport::portal_text(*answer.goal_portal) : "Going on";
    std::string text =
        fmt::format("Miss     {}, {} from the goal\n         {}\nWhy      {}, the player {}.\n",
                    position_text(miss.place), metres_text(glm::length(displacement(miss.place, answer.goal))),
                    teleloc_to_go(report.world, miss.place), where, ReachReport::blockage_text(miss));
    text += advice_for(miss, "         ");
    if (!answer.stands_at_goal) text += "         If it is enough to get near the goal, give a larger --within.\n";
    return text;
}

std::string hop_text(const ReachReport& report) {
    const ReachAnswer& answer = report.answer;
    const auto to_goal = [&](const Position& place) { return glm::length(displacement(place, answer.goal)); };
    if (!answer.hop_beyond) return {};
    if (answer.trapped != true && !(answer.miss && to_goal(answer.hop_beyond->to) < to_goal(answer.miss->place)))
        return {};
    return fmt::format("\nThe least jump gets further than any walk, from {} to {}; --jump SKILL goes on from there.\n",
                       position_text(answer.hop_beyond->from), position_text(answer.hop_beyond->to));
}

/// What could yet befall a player who is not trapped. Empty, or a sentence with a space before it.
std::string dangers_text(const ReachAnswer& answer) {
    const auto dead_ends = static_cast<std::uint64_t>(std::ranges::count_if(answer.drops, &OneWayDrop::is_dead_end));
    std::vector<std::string> dangers;
    if (!answer.holes.empty()) dangers.push_back("fall out of the world in " + counted(answer.holes.size(), "place"));
    if (dead_ends > 0)
        dangers.push_back("drop into " + counted(dead_ends, "place") + " from which no way out was found");
    return dangers.empty() ? "" : " But they can " + joined(dangers, ", and ") + ".";
}

std::string early_end_text(const ReachReport& report) {
    if (report.answer.ending == ReachEnding::budget)
        return fmt::format("its budget of {}, which --budget raises", counted(report.query.budget, "step"));
    return fmt::format("its limit of {} places; try a wider --spacing or a smaller --radius",
                       with_commas(ReachQuery::max_spots));
}

}  // namespace

std::string ReachReport::portal_text(const ClosedPortal& portal) {
    if (!portal.to) return fmt::format("the way out of {}", to_string(portal.from));
    return fmt::format("the way from {} into {}", portal.from ? to_string(portal.from) : "outdoors",
                       to_string(portal.to));
}

std::string ReachReport::rooms_text(const UnreachedRooms& group) {
    constexpr std::size_t most_named = 4;
    if (group.rooms.empty()) return "the outdoors";
    return fmt::format("{} ({}{}){}", counted(group.rooms.size(), "room"),
                       joined(first_of(group.rooms, most_named), ", "), group.rooms.size() > most_named ? ", ..." : "",
                       group.leads_outdoors ? ", and the outdoors" : "");
}

std::string ReachReport::blockage_text(const Blockage& blockage) {
    constexpr double noticeable = 0.05;  // Metres.
    if (const Reason* reason = blockage.explanation.decisive_reason()) {
        if (reason->event.rule == MoveRule::outside_every_cell) return "leaves the world";
        return (reason->event.obstacle ? "is stopped " : "is stopped: ") + event_text(reason->event);
    }
    const double rise = displacement(blockage.place, blockage.aim).z;
    if (std::abs(rise) < noticeable) return "meets nothing, but is still in " + to_string(blockage.place.cell);
    return fmt::format("meets nothing, but passes {} too {}", metres_text(std::abs(rise)), rise > 0 ? "low" : "high");
}

std::string ReachReport::hole_text(const Hole& hole) {
    return fmt::format("A player who {} from {} at heading {:.0f} is lost: {}.", hole.by_jump ? "jumps" : "walks",
                       position_text(hole.from), hole.heading, way_out_text(hole.loss));
}

std::string ReachReport::drop_text(const OneWayDrop& drop) {
    constexpr double noticeable = 0.25;  // Metres.
    const std::string move = drop.height() >= noticeable ? metres_text(drop.height()) + " down" : "One way";
    const char* outlook = drop.is_dead_end ? "No way out of that was found"
                          : drop.leads_on
                              ? "That goes on to the bounds of the search, and there may be a way back beyond them"
                              : "That leads on, but not back";
    return fmt::format("{} from {} to {}, into {}. {}.", move, position_text(drop.from), position_text(drop.to),
                       area_text(drop.area), outlook);
}

std::string ReachReport::verdict() const {
    const std::string how = query.jumper ? "on foot or by jumps" : "on foot";
    if (answer.route) {
        const std::size_t jumps = answer.route->jumps.size();
        return fmt::format("The goal can be reached, in {} {}.", metres_text(answer.route->length),
                           jumps == 0 ? "on foot" : "with " + counted(jumps, "jump"));
    }
    if (answer.area == 0) {
        return answer.holes.empty() ? "The player is stuck: they hang or slide there, and never come to stand."
                                    : "The player falls out of the world from the start itself.";
    }
    const bool is_early = answer.ending != ReachEnding::complete;
    if (query.goal) {
        return is_early ? "No route was found before the search stopped at " + early_end_text(*this) + "."
                        : fmt::format("No route to the goal was found {}.", how);
    }
    if (answer.trapped == true)
        return fmt::format("The player is trapped: no way out was found {} from {}.", how, extent_text(answer));
    if (answer.reaches_radius) {
        return fmt::format("The player is not trapped, and gets {} away outdoors.{}", metres_text(answer.radius),
                           dangers_text(answer));
    }
    if (is_early)
        return "It is not known whether the player is trapped: the search stopped at " + early_end_text(*this) + ".";
    if (answer.reaches_end_of_dats)
        return "The player gets to where the DATs end, and what lies beyond is not known." + dangers_text(answer);
    std::size_t rooms = answer.rooms.size();
    for (const UnreachedRooms& group : answer.unreached) rooms += group.rooms.size();
    return fmt::format("The player is not trapped, and gets into {} of this dungeon.{}",
                       answer.unreached.empty()
                           ? "every room"
                           : fmt::format("{} of the {}", with_commas(answer.rooms.size()), counted(rooms, "room")),
                       dangers_text(answer));
}

std::string ReachReport::search_text() const {
    std::string text =
        fmt::format("Searched {}, in {}: between places {} m apart, and {} m or less where the way seemed shut.\n",
                    query.jumper ? "on foot and by a sample of jumps" : "on foot", counted(answer.steps, "step"),
                    short_number(answer.spacing), short_number(answer.fine_spacing));
    if (answer.is_outdoors)
        text += fmt::format("Outdoors it kept within {} of the start.\n", metres_text(answer.radius));
    if (answer.reaches_end_of_dats)
        text += "In places it came to a landblock that the DATs lack, or to the map's edge.\n";
    if (world.population() == nullptr) {
        text += "Without --server there are no doors or creatures. Teleports are never followed.\n";
    } else {
        text += world.server().doors_open == true
                    ? "Doors count as open, even locked ones, but for those of --close. Teleports are never followed.\n"
                    : "Teleports are never followed.\n";
    }
    if (answer.ending == ReachEnding::budget || answer.ending == ReachEnding::spots) {
        return text + fmt::format(
                          "It stopped early, at {}.\nSo it says nothing of rooms that cannot be reached, or of "
                          "drops, and there may be more holes.\n",
                          early_end_text(*this));
    }
    if (answer.route) return text + "It stopped at the goal, so the route need not be the shortest.\n";
    return text + "What it found is proved. A way that it missed is not ruled out.\n";
}

std::string ReachReport::text() const {
    std::string text = setting_text(query.run, answer, names_of(RunFlags::of(query.run)));
    if (query.jumper) text += character_text(*query.jumper, query.run.mover.scale);
    if (!answer.start.fits()) return text + misfit_text(query.run, answer);
    text += fmt::format("Start    {}\n", state_text(answer.start.state));
    if (query.goal) text += reach_goal_text(*this);
    text += fmt::format("\n{}\n", verdict());
    if (answer.route) text += route_text(*this, *answer.route);
    if (answer.miss) text += miss_text(*this, *answer.miss);
    if (!answer.route && answer.area > 0 && (query.goal || answer.trapped != true))
        text += fmt::format("Reached  {}\n", extent_text(answer));

    if (!query.goal)
        text += section_text("Not reached", answer.unreached,
                             [&](const auto& group) { return unreached_text(*this, group); });
    text += section_text("Holes in the world", answer.holes, [&](const Hole& hole) {
        return fmt::format("  {}\n    {}\n", hole_text(hole), teleloc_to_go(world, hole.from));
    });
    if (!query.goal) {
        text += section_text("Drops from which no way back was found", answer.drops, [&](const OneWayDrop& drop) {
            return fmt::format("  {}\n    {}\n", drop_text(drop), teleloc_to_go(world, drop.from));
        });
    }
    return text + hop_text(*this) + "\n" + search_text();
}

}  // namespace datscope::tools
