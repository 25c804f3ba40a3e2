// What differs, for a mover, between two versions of one landblock.
#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "datscope/physics/world.hpp"
#include "libdat/diff/record_diff.hpp"

namespace datscope {

enum class ChangeSubject : std::uint8_t { landblock, terrain, room, object };

enum class Effect : std::uint8_t {
    appears,
    vanishes,
    moves,        ///< Another frame; of terrain, another height at a corner.
    shape,        ///< Another shape source, size or mesh, or it starts or stops being solid.
    model,        ///< Another model in the same place.
    cells,        ///< Another home, or other cells list it.
    portals,      ///< Of a building or room: other portals or visible cells.
    water,        ///< Other corners of a landcell are water, or its landblock starts or stops being a wall.
    restriction,  ///< Another house restricts the cell.
};

inline constexpr std::array subjects{ChangeSubject::landblock, ChangeSubject::terrain, ChangeSubject::room,
                                     ChangeSubject::object};
inline constexpr std::array effects{Effect::appears, Effect::vanishes, Effect::moves, Effect::shape,      Effect::model,
                                    Effect::cells,   Effect::portals,  Effect::water, Effect::restriction};

std::string_view name_of(ChangeSubject subject);
std::string_view name_of(Effect effect);

/// The pointers are into the two landblocks, and null on a side that lacks the thing.
struct CollisionChange {
    ChangeSubject subject = ChangeSubject::object;
    std::vector<Effect> effects;  ///< Never empty.
    Position place;               ///< In B, unless it vanishes. Of terrain, the ground in the middle of the landcell.
    BothSides<const Object*> object{};
    BothSides<const Room*> room{};
    BothSides<const std::vector<BuildingPortal>*> building_portals{};
    /// Of an object that vanishes though B still names it: why the client does not create it there.
    std::string why_not_created{};
    Position to_go{};  ///< `place`, in the cell that holds it.
};

/// A landcell's corner heights: south-west, south-east, north-east, north-west.
std::array<float, 4> corner_heights(const Terrain& terrain, CellId landcell);

/// Whether a model, or an Environment, may be another in B than in A. Those that cannot be are not compared.
using MayDiffer = std::function<bool(RecordId)>;

/// Terrain, then rooms, then objects. A landblock that only one side has is one change.
std::vector<CollisionChange> compare_landblocks(BothSides<const World&> worlds,
                                                const BothSides<LandblockObjects>& built, const MayDiffer& may_differ);

}  // namespace datscope
