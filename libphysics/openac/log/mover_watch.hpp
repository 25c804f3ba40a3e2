// What the positions in [indoor-bsp] lines show of movers: a cell id that has stuck, and a wall that was passed.
#pragma once

#include <map>
#include <vector>

#include "libphysics/audit/finding.hpp"
#include "libphysics/openac/log/log_lines.hpp"
#include "libphysics/world/cell_search.hpp"

namespace datscope {

/// At least how far a point of the room's frame is outside the room; 0 inside.
double distance_outside(const Room& room, const DVec3& point);

/// A line does not say whose it is, and its trial position proves nothing: a correct client tries positions past walls
/// and outside the cell, and is then stopped by the neighbour. So only accepted positions are judged.
class MoverWatch {
public:
    void see(CellLocator& cells, std::uint64_t line, const Room& room, const WallTestLine& test);
    /// Whether a mover has been leaving the room step by step and is now near that point of the room's frame.
    bool is_straying(CellId room, const Vec3& point) const;

    void finish(CellLocator& cells, const FindingSink& report) const;

private:
    /// Where one mover was last seen. The positions are relative to the landblock.
    struct Track {
        CellId cell;
        float radius = 0;
        DVec3 accepted{0};
        DVec3 trial{0};
    };
    /// Accepted positions outside a room, under that room's id. They are in the room's frame.
    struct Stray {
        std::uint64_t line = 0;
        Vec3 latest;
        int steps = 0;
        bool proven = false;
        std::uint64_t tests = 0;
        Vec3 furthest;
        double distance = 0;
    };
    struct Crossing {
        std::uint64_t line = 0;
        std::uint64_t count = 0;
        std::uint16_t polygon = 0;
        Vec3 from;
        Vec3 at;
        Vec3 to;
    };

    void watch_cell_id(std::uint64_t line, const Room& room, const WallTestLine& test);
    void follow(CellLocator& cells, std::uint64_t line, const Track& now);
    void check_step(CellLocator& cells, std::uint64_t line, const Track& from, const Track& to);

    std::vector<Track> tracks_;  ///< The latest last.
    std::map<CellId, Stray> strays_;
    std::map<std::pair<CellId, CellId>, Crossing> crossings_;  ///< By the mover's cell and the wall's.
    CellList found_;
};

}  // namespace datscope
