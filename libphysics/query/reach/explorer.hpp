// The order in which a search tries things (docs/model/reach.md 2).
#pragma once

#include <queue>
#include <set>
#include <tuple>

#include "libphysics/query/reach/crew.hpp"
#include "libphysics/query/reach/jump_menu.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// The moves of one batch depend only on the batches before it, and are taken in by one thread in a fixed order. So
/// nothing depends on the number of threads.
class Explorer {
public:
    /// `answer` has the start, the goal, the spacings and the radius, and gets the ending, the bounds, the holes and
    /// the hop. All must outlive the explorer.
    Explorer(CellLocator& cells, Crew& crew, const ReachQuery& query, ReachAnswer& answer);

    void run();

    const FloorGraph& graph() const { return graph_; }
    /// The spot that is at the goal.
    std::optional<SpotId> arrival() const { return arrival_; }

private:
    struct Halt {
        SpotId at;
        glm::ivec2 way;
    };

    // Each of these is false if it has nothing to try.
    bool walk_on();
    bool jump_at_halts();
    bool look_at_shut_openings();
    bool look_at_dead_ends();

    bool is_over();
    bool is_in_bounds(const Position& position) const;
    std::vector<Arrival> attempt(std::span<const LegTrial> trials);
    void attempt_and_take(std::span<const LegTrial> trials);
    /// The spot at which it ends, if it stands.
    std::optional<SpotId> take(const LegTrial& trial, const Arrival& arrival);
    void take_loss(const LegTrial& trial, const Arrival& arrival);
    SpotId add(const Spot& spot);
    void try_goal(SpotId from);
    void note_halt(SpotId at, const glm::ivec2& way);
    /// Walks around each source, unless that has been done at this spacing.
    bool look_closely(std::vector<SpotId> sources, double spacing, std::size_t most_spots);
    void take_flood(SpotId source, const std::vector<Spot>& flood);
    bool try_all_jumps(const std::vector<SpotId>& spots);
    void choose_hop();

    CellLocator& cells_;
    Crew& crew_;
    const ReachQuery& query_;
    ReachAnswer& answer_;
    FloorGraph graph_;
    std::optional<JumpMenu> menu_;

    using Waiting = std::pair<float, SpotId>;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> frontier_;
    std::vector<Halt> halts_;             ///< Where a walk got nowhere, and no jump has been tried yet.
    std::vector<SquareGrid> halt_grids_;  ///< One for each way, to thin them out.
    SquareGrid open_floor_grid_;
    SpotId jumped_up_to_ = 0;
    std::set<std::tuple<CellId, CellId, int, int>> openings_looked_at_;  ///< By their cells and their square.
    std::set<std::pair<SpotId, double>> looked_at_;
    std::set<SpotId> jumped_from_;
    int dead_end_rounds_ = 0;
    std::vector<Hop> hops_;
    std::map<std::pair<CellId, std::size_t>, std::size_t> hole_at_;  ///< By cell and portal.
    std::optional<SpotId> arrival_;
};

/// Whether a mover at that position is at the goal.
bool is_at_goal(CellLocator& cells, const Position& position, const Position& goal, double within);

}  // namespace datscope
