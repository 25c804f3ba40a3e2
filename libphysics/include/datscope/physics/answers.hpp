// The answers to the queries of query.hpp. Each owns its data, and no later query changes it. Only its models and
// meshes are the World's, and last as long as that does.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "datscope/physics/explanation.hpp"
#include "datscope/physics/resolver.hpp"

namespace datscope {

struct Answer {
    static constexpr std::size_t max_damage = 100;

    /// The faults that the World has met so far and that can bear on this answer: those of the landblocks around all
    /// that the query can reach, then those of the portal file. A record that cannot be read counts as absent, so
    /// unless this is empty the answer may not be that of sound files.
    std::vector<Problem> damage;
};

/// Why a query has no answer. What it calls absent may be in its `damage`.
struct QueryProblem : Problem, Answer {};

template <class T>
using QueryResult = tl::expected<T, QueryProblem>;

struct GroundAnswer : Answer {
    CellId cell;  ///< The landcell under the point. 0 if none is present, and then the rest means nothing.
    double height = 0;
    Plane plane;  ///< In that cell's landblock.
    Water water = Water::none;
    float water_depth = 0;

    bool is_walkable() const { return plane.normal.z >= floor_z; }
};

struct CellsAnswer : Answer {
    CellId cell;                ///< The one that holds the first sphere's centre, or 0.
    std::vector<CellId> cells;  ///< The present ones that the spheres are in, ascending.
};

struct PlaceAnswer : Answer {
    Mover mover;                        ///< The query's, with its body worked out.
    std::vector<ServerObject> objects;  ///< The query's, with their models.
    PlaceResult start;

    bool explained = false;  ///< If not, there are no explanations and no `would_fit`.
    Explanation start_explanation;
    std::optional<Position> would_fit;  ///< Near a start that does not.
};

/// How a mover left the world.
struct Loss {
    Position last_good;   ///< Its last position in a cell.
    Position first_lost;  ///< The next, in the same landblock.
    /// That of the last room's portals which the mover passed, and its position among them. Nothing outdoors, or if it
    /// left the room's volume elsewhere.
    std::optional<CellPortal> portal;
    std::size_t portal_index = 0;
    CellId expected;  ///< The room behind that portal, or outdoors the landcell under `first_lost`. 0 if there is none.
    bool expected_is_present = false;
    CellId holder;  ///< A cell that does hold `first_lost`, and that the client does not find from there. Else 0.
};

struct WalkAnswer : PlaceAnswer {
    std::vector<MoveResult> steps;          ///< None if the start does not fit, and none after one that is lost.
    std::vector<Explanation> explanations;  ///< One for each step.
    std::optional<Loss> loss{};             ///< If it is explained, and its last step is lost.

    /// Where the last step, or else the start, left the mover.
    const MoverState& end() const { return steps.empty() ? start.state : steps.back().state; }
};

/// One point of something solid.
struct Surface {
    Obstacle obstacle;
    const Object* object = nullptr;  ///< Null for terrain and for a room's own polygons.
    Vec3 point;                      ///< In the landblock of the place.
    Vec3 normal;
    float distance = 0;      ///< From the place. Negative if that is inside the object.
    bool invisible = false;  ///< The client never draws that part, or for a round shape any part.

    bool is_walkable() const { return normal.z >= floor_z; }
    /// Whether it is an object's, and a mover that is in that cell alone is tested against it.
    bool is_tested_from(CellId cell) const { return object && std::ranges::binary_search(object->cells, cell); }
};

/// What is solid around a place, whether or not it can be seen. Each list has the nearest first.
struct NearbySurfaces {
    std::vector<Surface> below;  ///< Straight down, or level with the place.
    std::vector<Surface> above;
    std::vector<Surface> nearby;          ///< The nearest point of each solid object, buildings included.
    std::optional<Surface> nearest_wall;  ///< Indoors, of those that a player at the place could meet.

    std::vector<std::shared_ptr<const LandblockObjects>> owners;  ///< Keeps the objects alive.
};

struct AtAnswer : Answer {
    Position given;
    std::optional<Position> held;  ///< In the cell that really holds it. Nothing if none does.
    /// The cell in which the client would start a placement that is given the stated one. 0 if it would find none.
    CellId client_cell;
    /// A player in the cell that holds it, without sliding, and admitted to every house since only a server knows who
    /// is. Nothing without such a cell, or if the DATs lack the player's Setup.
    std::optional<PlaceAnswer> player;
    NearbySurfaces surroundings;  ///< Empty without a radius.
    /// What that player stands on, which at a rim is not what is straight below. Nothing without a radius.
    std::optional<Obstacle> support{};
    bool landblock_is_absent = false;  ///< The DATs have nothing of the stated one, or of that under an outdoor point.
    /// Metres, if the place is more than `max_floor_distance` above the floor under it; negative if it is that far
    /// under the terrain, and infinite if nothing is under it.
    std::optional<float> off_floor{};
    static constexpr float max_floor_distance = 3;

    /// The best that is known of the place.
    const Position& position() const { return held ? *held : given; }
    bool cell_is_wrong() const { return !held || held->cell != given.cell; }
};

}  // namespace datscope
