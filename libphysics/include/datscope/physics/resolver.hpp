// Placing and moving things as the retail client does (docs/model/movement.md).
//
//     Resolver resolver(world);
//     const Mover player = make_mover(*world.model(player_setup_id)->setup);
//     const Result<PlaceResult> placed = resolver.place(player, {CellId(0xA9B40019), {{84, 7.1F, 94.005F}}});
//     if (placed && placed->fits()) {
//         const Result<MoveResult> moved = resolver.move_by(player, placed->state, {0.5F, 0, 0});
//     }
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "datscope/physics/inclusion.hpp"
#include "datscope/physics/observer.hpp"
#include "datscope/physics/world.hpp"

namespace datscope {

/// A door, a creature or another player: what the server sends and the DATs do not hold.
struct ServerObject {
    std::uint32_t guid = 0;
    const Model* model = nullptr;  ///< From `World::model`, or made by hand. It must outlive the Resolver.
    Position position;             ///< It is put exactly here, untested.
    float scale = 1;
    std::uint32_t state = 0;  ///< The whole physics state: a BSP counts only with `has_physics_bsp`.
    Traits traits;
    bool attached = false;                 ///< It is held or worn by another object.
    const RestPose* pose = nullptr;        ///< From `World::rest_pose`, or null for the model's own.
    const RestPose* spawn_pose = nullptr;  ///< Of a door that has swung since: the one that decides its cells.
};

/// Posed, and not registered.
Object make_server_object(const ServerObject& object);

/// What the house that restricts a cell says to a player (docs/model/world.md 10).
enum class Admission : std::uint8_t { unknown, admitted, refused };

enum class Sliding : bool { forbidden, allowed };

/// Why a placement failed (docs/model/movement.md 8.4). An Explainer tells what was in the way.
enum class Misfit : std::uint8_t {
    no_cell,       ///< No present cell holds the position.
    in_wall,       ///< Rooms, buildings or terrain refused it, and could not push it out.
    no_room,       ///< The body overlaps something, here and in every ring that it may try.
    changed_cell,  ///< Without sliding, it came to rest in another cell than the one that it was given in.
    drifted,       ///< Without sliding, it was pushed 0.05 or more east or north.
};

struct PlaceResult {
    std::optional<Misfit> misfit;
    MoverState state;  ///< Where it came to rest: also with `changed_cell` and `drifted`. Otherwise as it was given.

    bool fits() const { return !misfit; }
};

enum class MoveStatus : std::uint8_t {
    ok,       ///< The result is kept. That is not arrival: a mover blocked at once succeeds where it started.
    refused,  ///< No transition came of it. The state is the one given, with the new rotation.
    lost,     ///< It ended in no present cell. Only the state's position is new.
};

struct MoveResult {
    MoveStatus status = MoveStatus::refused;
    MoverState state;
    std::optional<Vec3> collision_normal;  ///< Of the latest obstacle.
    /// The GUIDs of the server objects met, in order of first meeting. Valid until the Resolver is next used.
    std::span<const std::uint32_t> touched;
    std::uint32_t last_blocker = 0;  ///< The latest of them that was not passed through.
    bool hit_environment = false;    ///< It met the static world while not on the ground.
    std::shared_ptr<const std::vector<std::uint32_t>> touched_storage = nullptr;  ///< Only `kept` sets it.
    bool hit_heeding_object = false;  ///< One of `touched` lacks `ignore_collisions`, which ends a missile's flight.

    /// A copy whose `touched` lasts as long as it does.
    MoveResult kept() const;
};

/// One thread's engine; any number of them may share a World, which must outlive them. No answer depends on an earlier
/// one, and once the landblocks are loaded a transition allocates nothing.
///
/// A call fails only for input that makes no sense or is past a limit. Being blocked is an answer.
class Resolver {
public:
    static constexpr std::uint32_t max_substeps = 100'000;
    static constexpr double max_coordinate = 1'000'000;  ///< Metres from the landblock's corner, along any axis.
    static constexpr double max_body_size = 1'000;       ///< Metres, for each radius, centre and step height.
    static constexpr float min_radius = 0.001F;  ///< Metres. A placement's search grows with the square of its inverse.
    static constexpr std::size_t max_server_objects = 10'000;
    /// Of cells, shapes, BSP nodes and polygons in one transition. A sub-step takes some hundreds.
    static constexpr std::uint64_t max_tests = 200'000'000;
    /// The one cell of `on_level_ground`. It spans 0 to 24 in x and y.
    static constexpr CellId level_ground_cell{0x7F7F0001};

    explicit Resolver(const World& world);
    /// Needs no DATs: one landcell of dry, level terrain at that height, which lists every object that is added.
    static Resolver on_level_ground(float height = 0);
    Resolver(Resolver&& other) noexcept;
    Resolver& operator=(Resolver&& other) noexcept;
    ~Resolver();

    /// Registers the object, after the World's and those added before it. It takes the place of any that the World's
    /// Population has under that GUID.
    Result<void> add(const ServerObject& object);
    /// Leaves a building or another of the World's objects out of every test, to ask "what if".
    void leave_out(const ObjectKey& object);
    /// The same for all those of its Population.
    void leave_out_population();
    /// The same for all that the World's cells list, which is all but the buildings.
    void leave_out_listed_objects();
    /// `admit` is given the GUID that restricts a cell. Without it every house is unknown, which keeps players out.
    void set_admission(std::function<Admission(std::uint32_t guid)> admit);
    /// Undoes the five calls above.
    void clear();

    /// As `max_tests` counts them, over all calls so far. Registering a server object counts too.
    std::uint64_t tests_made() const;

    /// For finding ties: after so many more moves and placements, whether a move along a face strikes it is decided
    /// with an error the size of 32-bit rounding, which differs by seed. 0, as at first, is none. `clear` leaves it as
    /// it is.
    void vary_rounding(std::uint32_t seed, std::size_t exact_transitions = 0);

    /// Null for none. It must last until it is replaced.
    void observe(Observer* observer);

    /// The cell that the position is really in, with nothing tested (docs/model/world.md 9.2). Nothing if there is
    /// none.
    Result<std::optional<Position>> locate(const Mover& mover, const Position& position);
    /// A login, a teleport or a spawn. It ends on the ground if that is within the mover's step-down height.
    Result<PlaceResult> place(const Mover& mover, const Position& position, Sliding sliding = Sliding::forbidden);

    /// One transition. Only the landblock of `to`'s cell matters. It is `refused` if `from` is in no present cell.
    Result<MoveResult> move_to(const Mover& mover, const MoverState& from, const Position& to);
    /// The same without turning. The offset is in world axes.
    Result<MoveResult> move_by(const Mover& mover, const MoverState& from, const Vec3& offset);
    /// As the client's update loop calls `move_to`: a model without spheres, or one that stays within `epsilon` of
    /// where it was, is `refused` untested.
    Result<MoveResult> update(const Mover& mover, const MoverState& from, const Position& to);
    /// `move_to` with keys held: a mover that leaves walkable ground takes `takeoff` for its velocity, with x to its
    /// right and y ahead (docs/model/motion.md 3.2).
    Result<MoveResult> move_with_takeoff(const Mover& mover, const MoverState& from, const Position& to,
                                         const Vec3& takeoff);

private:
    struct State;
    explicit Resolver(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// A position close to the given one at which the mover fits without sliding. Nothing if there is none within the 4 m
/// that a sliding placement searches.
Result<std::optional<Position>> nearby_fit(Resolver& resolver, const Mover& mover, const Position& position);

std::string_view name_of(Misfit misfit);
/// "it overlaps something solid"
std::string_view describe(Misfit misfit);
std::string_view name_of(MoveStatus status);

}  // namespace datscope
