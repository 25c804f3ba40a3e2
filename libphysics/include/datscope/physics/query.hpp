// Questions about a world as plain values, and the one runner that answers them (docs/model/queries.md 3).
//
//     QueryRunner runner(world);
//     const QueryResult<WalkAnswer> answer = runner.run(WalkQuery{{.start = place}, {{0.5F, 0, 0}}});
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "datscope/physics/answers.hpp"
#include "datscope/physics/rest_pose.hpp"

namespace datscope {

/// The terrain under a point, which may lie outside the landblock that it is relative to.
struct GroundQuery {
    LandblockId landblock;
    Vec3 position;
};

/// The client's sphere search. The spheres are relative to the landblock of the cell in which it starts.
struct CellsQuery {
    static constexpr std::size_t max_spheres = 100;

    CellId cell;
    std::vector<Sphere> spheres;
};

/// A mover as a query gives it: by a Setup, or by its spheres and step heights. All unscaled.
struct MoverQuery {
    RecordId setup = player_setup_id;  ///< Unused if it is 0 or there are `spheres`.
    std::vector<Sphere> spheres;
    float step_up = 0;
    float step_down = 0;
    float scale = 1;
    MoverFlags flags = player_flags;
    std::uint32_t target = 0;  ///< The GUID that a missile is aimed at.
};

/// A door or a creature: a ServerObject with its model's id.
struct ObjectQuery {
    std::uint32_t guid = 0;
    RecordId model;
    Position position;
    float scale = 1;
    std::uint32_t state = 0;
    Traits traits;
    PoseRequest pose{};
    /// Of a door that has swung since: the command that it was spawned in, whose pose decides its cells.
    std::optional<std::uint32_t> spawn_command{};
};

/// How much of the reasoning to keep.
enum class Explain : std::uint8_t { nothing, reasons, trace };

/// Putting a mover somewhere, as a login or a teleport does.
struct PlaceQuery {
    static constexpr std::size_t max_left_out = 10'000;
    /// Of the whole query, as `Resolver::tests_made` counts them.
    static constexpr std::uint64_t max_tests = 500'000'000;

    Position start;
    MoverQuery mover;
    std::vector<ObjectQuery> objects;
    std::vector<ObjectKey> without;       ///< Objects of the World to take away. Each must exist.
    std::vector<std::uint32_t> admitted;  ///< GUIDs of the houses that let the mover in.
    std::vector<std::uint32_t> refused;   ///< And of those that do not.
    Admission other_houses = Admission::unknown;
    bool slide = false;
    Explain explain = Explain::nothing;
};

/// A placement, and then one move for each offset. The mover never turns.
struct WalkQuery : PlaceQuery {
    /// Sub-steps, reasons and traced events, over all the moves.
    static constexpr std::size_t max_explained_items = 1'000'000;

    std::vector<Vec3> offsets;
    bool airborne = false;  ///< It starts exactly there, untested and off the ground.
};

/// What is at a place: its real cell, whether a player fits, and with a radius in metres what is solid around it.
struct AtQuery {
    static constexpr double max_radius = landblock_size;

    Position position;
    std::optional<double> radius;
    std::uint32_t own_guid = 0;  ///< The server's object whose place this is, and which is therefore taken away.
};

// Those of run.hpp, script.hpp, jump.hpp and reach.hpp.
struct RunQuery;
struct RunAnswer;
struct ScriptQuery;
struct ScriptAnswer;
struct JumpQuery;
struct JumpAnswer;
struct ReachQuery;
struct ReachAnswer;

/// For one thread; any number of them may share a World, which must outlive them. Apart from its `damage`, no answer
/// depends on an earlier query. A query fails only if it makes no sense, is past a limit, or names what the DATs lack.
class QueryRunner {
public:
    explicit QueryRunner(const World& world);
    QueryRunner(QueryRunner&& other) noexcept;
    QueryRunner& operator=(QueryRunner&& other) noexcept;
    ~QueryRunner();

    QueryResult<GroundAnswer> run(const GroundQuery& query);
    QueryResult<CellsAnswer> run(const CellsQuery& query);
    QueryResult<PlaceAnswer> run(const PlaceQuery& query);
    QueryResult<WalkAnswer> run(const WalkQuery& query);
    QueryResult<AtAnswer> run(const AtQuery& query);
    QueryResult<RunAnswer> run(const RunQuery& query);
    QueryResult<ScriptAnswer> run(const ScriptQuery& query);
    QueryResult<JumpAnswer> run(const JumpQuery& query);
    /// It starts threads of its own, as the query says.
    QueryResult<ReachAnswer> run(const ReachQuery& query);

    /// Adds to the walk one move straight at `goal`, from its `WalkAnswer::end()` so far.
    QueryResult<void> aim(WalkQuery& walk, const Position& goal);

    /// As a Resolver's.
    void vary_rounding(std::uint32_t seed, std::size_t exact_transitions = 0);
    std::uint64_t tests_made() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Fails, naming the id, if the model is absent or unreadable.
Result<const Model*> find_model(const World& world, RecordId id);

Result<Mover> resolve_mover(const World& world, const MoverQuery& mover);

/// Makes a query independent of the World's Population. The objects of it that the mover could meet, at the places that
/// it `visited` or close by, become the query's own.
void adopt_server_objects(const World& world, const Mover& mover, std::span<const Position> visited, PlaceQuery& query);

}  // namespace datscope
