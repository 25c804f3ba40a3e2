// Queries at random, each aimed at a target. Many come to nothing, and the caller chooses among the rest.
#pragma once

#include "libphysics/audit/engine/cases/targets.hpp"
#include "libphysics/audit/engine/tiers.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

class CandidateMaker {
public:
    CandidateMaker(const World& world, QueryRunner& runner, Dice& dice) : cells_(world), runner_(runner), dice_(dice) {}

    /// Nothing if no start was found near the target.
    std::optional<BatchQuery> make(const Targets& targets, Tier tier);

private:
    std::optional<BatchQuery> of_other_body(const Position& target);
    std::optional<BatchQuery> with_object(const Targets& targets, const Position& target);
    std::optional<BatchQuery> in_time(const Position& target);
    std::optional<WalkQuery> walk_at(const Position& target, const MoverQuery& mover);
    std::optional<WalkQuery> flight_at(const Position& target, const MoverQuery& mover, double least_rise,
                                       double most_rise);
    MoverQuery any_body();

    /// So many metres from the target and above it, in the cell that holds that point.
    std::optional<Position> beside(const Position& target, double most_distance, double rise);
    std::optional<Position> standing_beside(const Position& target, const MoverQuery& mover);

    CellLocator cells_;
    QueryRunner& runner_;
    Dice& dice_;
};

}  // namespace datscope
