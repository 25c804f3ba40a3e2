// Hits on an object that retail does not list where the mover was.
#pragma once

#include <map>
#include <optional>

#include "libphysics/audit/finding.hpp"
#include "libphysics/openac/log/log_lines.hpp"
#include "libphysics/world/cell_search.hpp"

namespace datscope {

/// A hit's lines do not say who hit or where it stood. Indoors, the test of the mover's walls comes just before and
/// says exactly. Otherwise only the player's cell is known, and a hit is wrong only if no mover of that cell could have
/// made it: a mover also meets the objects of every cell that it overlaps.
class HitWatch {
public:
    void see_wall_test(const Room& room, const WallTestLine& test);
    void see_transit(CellId cell);
    /// From here on there may be other movers than the player.
    void see_server_object() { others_about_ = true; }
    /// `shape` is where the client has it, in `landblock`.
    void see_shape_test(std::uint32_t entity, LandblockId landblock, const Vec3& shape, float mover_distance);

    /// Judges a hit on a solid object. Gives the cell that the mover was in, or 0 if the log does not show that.
    CellId see_hit(CellLocator& cells, std::uint64_t line, const HitLine& hit, const Object& object);

    void finish(const FindingSink& report);

private:
    /// The latest test of a room's walls, if the player has not changed cell since.
    struct Indoors {
        CellId cell;
        Sphere foot;  ///< In the cell's landblock.
        bool has_exit = false;
    };
    struct ShapeTest {
        std::uint32_t entity = 0;
        bool by_indoor_mover = false;
    };
    struct Fault {
        Finding finding;
        std::int64_t hits = 0;
    };

    bool indoor_mover_touches(const HitLine& hit, const Object& object) const;
    bool is_found_from(CellLocator& cells, CellId start, std::span<const Sphere> spheres, const Object& object);
    bool is_listed_for_some_mover(CellLocator& cells, CellId cell, const HitLine& hit, const Object& object);
    void add_fault(CellLocator& cells, std::uint64_t line, const HitLine& hit, const Object& object, CellId cell,
                   bool exact);

    std::optional<Indoors> indoors_;
    CellId players_cell_;
    ShapeTest latest_test_;
    bool logs_wall_tests_ = false;
    bool others_about_ = false;
    std::map<std::uint32_t, Fault> faults_;
    CellList found_;
};

}  // namespace datscope
