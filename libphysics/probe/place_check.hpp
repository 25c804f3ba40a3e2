// Whether a place is one that a player can be put in.
#pragma once

#include <optional>

#include "datscope/physics/explanation.hpp"
#include "datscope/physics/resolver.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

struct PlayerFit {
    PlaceResult placed;
    Explanation explanation;
    std::optional<Position> would_fit;  ///< Nearby, if the player does not fit.
};

struct PlaceCheck {
    Position given;
    std::optional<Position> held;  ///< In the cell that really holds it. Nothing if none does.
    /// The cell in which the client would start a placement that is given the stated one. 0 if it would find none.
    CellId client_cell;
    /// In the cell that holds it, without sliding. Nothing without such a cell, or if the DATs lack the player's Setup.
    std::optional<PlayerFit> player;

    /// The best that is known of the place.
    const Position& position() const { return held ? *held : given; }
    bool cell_is_wrong() const { return !held || held->cell != given.cell; }
};

/// For one thread. The player counts as admitted to every house, since only a server knows who is.
class PlaceChecker {
public:
    explicit PlaceChecker(const World& world);

    /// Also for reading the places. What it gives lasts until the next `check`.
    CellLocator& cells() { return cells_; }
    Result<PlaceCheck> check(const Position& given);

private:
    Result<PlayerFit> try_player(const Position& position);

    CellLocator cells_;
    Resolver resolver_;
    std::optional<Mover> player_;
};

}  // namespace datscope
