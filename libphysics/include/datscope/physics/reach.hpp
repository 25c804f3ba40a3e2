// Where a player can get from a place, found by going there (docs/model/reach.md).
//
//     ReachQuery query{{{.start = place}}};
//     query.goal = other_place;
//     const QueryResult<ReachAnswer> answer = QueryRunner(world).run(query);
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "datscope/physics/player_speeds.hpp"
#include "datscope/physics/run.hpp"
#include "datscope/physics/survey.hpp"

namespace datscope {

struct ReachQuery {
    static constexpr double default_radius = 50;
    static constexpr double max_radius = 2000;
    static constexpr double max_within = 20;
    static constexpr std::size_t max_spots = 2'000'000;  ///< Places that a search remembers.

    /// The mover and its start. It needs `gravity`, and never turns. The heading, velocity and frames are ignored.
    RunQuery run;
    std::optional<Character> jumper{};  ///< Without one, it gets everywhere on foot.
    std::optional<Position> goal{};     ///< The search ends once it is reached.
    double within = 0.25;               ///< Metres from the goal that count as being there.
    /// Metres from the start, which bound the search outdoors. By default enough to get round to the goal.
    std::optional<double> radius{};
    /// Metres between the places tried: 0.1 to 1.4 times the foot's radius. By default just under that radius.
    std::optional<double> spacing{};
    std::uint64_t budget = 50'000'000;  ///< Physics steps. It may be passed by those of one batch of moves.
    bool with_floor = false;            ///< Whether to fill in the answer's `floor`.
    SurveyOptions work{};               ///< It changes no answer. Progress is in places done and places found.
};

/// Where the mover is stopped on its way to a point, and by what.
struct Blockage {
    Position place;
    Position aim;             ///< That point.
    Explanation explanation;  ///< Without a decisive reason, the mover gets right under or over the point.
};

/// A portal at which the search came to an end. A cell of 0 is the outdoors.
struct ClosedPortal {
    CellId from;
    CellId to;
    Blockage blockage;
};

/// Rooms that open into one another, none of which was reached.
struct UnreachedRooms {
    std::vector<CellId> rooms;          ///< Those that have a floor, ascending.
    bool leads_outdoors = false;        ///< And the outdoors was not reached either.
    std::vector<ClosedPortal> portals;  ///< Those that an object closes come first. Empty if none leads there.
};

/// Where the mover leaves the world. There is one for each portal of a room, and one for the rest of it.
struct Hole {
    Position from;  ///< Where it last stood.
    float heading = 0;
    bool by_jump = false;  ///< No walk into it was found.
    Loss loss;
};

/// A move from whose end no way back to its start was found.
struct OneWayDrop {
    Position from;
    Position to;
    double area = 0;           ///< Square metres in which the mover can then come and go.
    bool leads_on = false;     ///< From there it gets to the search's bounds, beyond which there may be a way back.
    bool is_dead_end = false;  ///< No way out of that area was found at all.

    double height() const { return double{from.frame.origin.z} - to.frame.origin.z; }
};

struct Hop {
    Position from;
    Position to;
};

struct Route {
    /// A WalkQuery, or a RunQuery if it leaves the ground. It has been run, and arrives. The server's objects along it
    /// are its own, so it needs no Population.
    BatchQuery query;
    std::vector<Position> path;  ///< The start, and then the end of each frame of a run, or of each sub-step of a walk.
    std::vector<Hop> jumps;
    double length = 0;  ///< Metres.
};

/// A flat piece of what was reached, counter-clockwise from above and in its cell's landblock.
struct FloorPatch {
    CellId cell;
    std::array<Vec3, 4> corners;
    bool has_way_back = true;  ///< False if it lies behind one of the answer's `drops`.
};

enum class ReachEnding : std::uint8_t {
    complete,  ///< Nothing was left to try.
    goal,
    budget,
    spots,  ///< `ReachQuery::max_spots`
};

/// A search proves what it finds, and not what it misses. If the start does not fit, nothing else is filled in.
struct ReachAnswer : PlaceAnswer {
    double spacing = 0;
    double fine_spacing = 0;  ///< Of a second look, where the first was shut out or in. In a nook, a quarter of it.
    double radius = 0;
    std::uint64_t steps = 0;
    ReachEnding ending = ReachEnding::complete;

    double area = 0;              ///< Square metres over which the mover's origin got.
    std::vector<CellId> rooms{};  ///< Those reached, ascending.
    bool is_outdoors = false;     ///< It got to some landcell.
    bool reaches_radius = false;
    bool reaches_end_of_dats = false;  ///< It got to a landblock that they lack, or to the edge of the map.
    std::vector<Hole> holes{};
    std::vector<FloorPatch> floor{};

    /// Nothing if the search ended too early to tell. A dungeon has no way out on foot, so there it means that little
    /// of it was reached (docs/model/reach.md 3).
    std::optional<bool> trapped{};

    // Only if the search is complete.
    std::vector<UnreachedRooms> unreached{};  ///< The largest first.
    std::vector<OneWayDrop> drops{};          ///< Dead ends first, and then the largest.
    /// Without a jumper: of the least jumps that land where no walk led, the nearest to the goal, or else the longest.
    std::optional<Hop> hop_beyond{};

    // Only with a goal.
    Position goal{};  ///< Where the mover stands when it is put there, or else as given.
    bool stands_at_goal = false;
    std::optional<Route> route{};
    /// Without a route: at the portal that closes the goal off, or else as near to the goal as the mover got.
    std::optional<Blockage> miss{};
    std::optional<ClosedPortal> goal_portal{};
};

std::string_view name_of(ReachEnding ending);

}  // namespace datscope
