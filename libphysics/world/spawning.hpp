// Which of a server's instances are spawned, and where (docs/model/server.md 4).
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "datscope/physics/population.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// In the order of precedence.
enum class SpawnWay : std::uint8_t { direct, linked, generated, conditional };

inline constexpr std::array spawn_ways{SpawnWay::direct, SpawnWay::linked, SpawnWay::generated, SpawnWay::conditional};

/// Beyond it, or at 0 and below, a weenie gives no object.
inline constexpr float max_weenie_scale = 1'000;

struct Spawn {
    const InstanceRow* row = nullptr;
    const Weenie* weenie = nullptr;  ///< Null if there is none.
    std::optional<SpawnWay> way;     ///< What its links allow, whether or not it can be made.

    // Found only with the DATs, and for one that has a weenie and a way.
    const Model* model = nullptr;  ///< Null unless it is usable.
    std::optional<DropReason> unusable_model;
    std::optional<Position> position;
    bool lacks_cell = false;

    /// Nothing if it never appears.
    std::optional<SpawnWay> outcome() const {
        return weenie != nullptr && !unusable_model && !lacks_cell ? way : std::nullopt;
    }
    bool is_made() const { return outcome() && outcome() != SpawnWay::conditional; }
};

/// One for each of the landblock's instances, in ascending guid. With null for `cells`, every Setup and cell is taken
/// to exist.
std::vector<Spawn> spawns_of(const Population& population, LandblockId block, CellLocator* cells);

/// Fills in the model and the position of a spawn that has a row and a weenie.
void find_model_and_cell(CellLocator& cells, Spawn& spawn);

double length_of(const Quat& rotation);
/// A rotation whose length is further from 1 than this was not rounded, but mistyped.
inline constexpr double unit_length_tolerance = 0.01;
/// The row's position with a unit rotation and, if it is outdoors and on the map, the landcell under it.
Position stated_position(const InstanceRow& row);
/// The point by which the cell of such an object is found. `model` may be null.
DVec3 spawn_test_point(const Model* model, float scale, const Frame& frame);

/// Of a spawn with a model and a position: as it starts, and not registered.
Object make_spawned_object(const World& world, const Spawn& spawn);
/// Opens or closes a door, which keeps the cells that it was spawned in. Anything else is left as it is.
void set_door(const World& world, Object& object, bool open);

/// Those that clients should find in the landblock, whichever their rows name, in ascending guid. The ones that are not
/// made lack a model or a cell.
std::vector<Spawn> spawns_standing_in(CellLocator& cells, LandblockId block);

std::string_view name_of(SpawnWay way);

}  // namespace datscope
