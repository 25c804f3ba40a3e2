// The places of a landblock at which a case is worth aiming.
#pragma once

#include <array>
#include <optional>

#include "datscope/physics/survey.hpp"
#include "datscope/physics/world.hpp"
#include "libphysics/audit/engine/cases/dice.hpp"

namespace datscope {

class Targets {
public:
    /// Of what the selection includes in that landblock.
    Targets(const World& world, LandblockId block, const Selection& selection);

    bool empty() const { return kinds_.empty(); }
    /// A point of a wall, an edge, a corner, a doorway, an object or the terrain, in a cell at or beside it. Each kind
    /// is as likely as any other, however few there are of it.
    Position pick(Dice& dice) const;
    /// One of the landblock's solid models, to serve as a server's object. Null if it has none.
    const Model* pick_model(Dice& dice) const;

private:
    enum class Kind : std::uint8_t { landcell, room, doorway, building, mesh, round };

    Position on_terrain(Dice& dice, CellId cell) const;

    std::shared_ptr<const LandblockObjects> block_;
    std::vector<Kind> kinds_;  ///< Those that it has.
    std::vector<CellId> landcells_;
    std::vector<const Room*> rooms_;
    std::array<std::vector<const Object*>, 3> objects_;  ///< Buildings, other meshes, and round shapes.
};

}  // namespace datscope
