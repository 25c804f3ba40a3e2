// What OpenAC's diagnostic lines say (docs/model/ecosystem.md 5). A `world` position is relative to a streaming centre
// that the log does not state.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>

#include "datscope/physics/object.hpp"

namespace datscope {

/// Twice the usual tolerance: a position is logged to the centimetre, so rounding alone can move it by nearly 1 cm.
inline constexpr double logged_point_tolerance = 0.02;

/// [entity-source], in the forms that a placed object has.
struct RegisteredShapeLine {
    static constexpr std::uint16_t unnumbered = 0xFFFF;

    std::uint32_t entity = 0;
    LandblockId landblock;
    RecordId model;
    ShapeSource type = ShapeSource::none;
    RecordId gfxobj;                    ///< Of a BSP.
    std::uint16_t number = unnumbered;  ///< Counts the object's shapes from 0.
};

/// [entity-source], for a door or a creature.
struct ServerObjectLine {
    std::uint32_t entity = 0;
};

/// [bsp-test] and [cyl-test]
struct ShapeTestLine {
    std::uint32_t entity = 0;
    ShapeSource type = ShapeSource::none;
    RecordId gfxobj;
    float radius = 0;  ///< Of a BSP, that of its root sphere, scaled.
    float height = 0;
    Vec3 world;
    float mover_distance = 0;  ///< In x and y.
};

/// [resolve-bldg] with the lines that continue it.
struct HitLine {
    std::uint32_t entity = 0;
    ShapeSource type = ShapeSource::none;  ///< `none` if the lines do not say.
    RecordId gfxobj;
    std::optional<Vec3> origin;  ///< The shape's, in the landblock under the mover.
};

struct PolygonCounts {
    std::uint32_t polygons = 0;
    std::uint32_t resolved = 0;         ///< Those that have a plane.
    std::uint32_t leaf_references = 0;  ///< In the BSP, repeats included.
    std::uint32_t unmatched = 0;        ///< The references to a polygon without a plane.
    std::uint32_t portals = 0;

    friend bool operator==(const PolygonCounts&, const PolygonCounts&) = default;
};

/// [cell-cache]
struct CellLoadLine {
    CellId cell;
    PolygonCounts counts;
    Vec3 world_origin;
};

/// How a client spells the four answers of a test.
inline constexpr std::array<std::string_view, 4> test_results{"OK", "Collided", "Adjusted", "Slid"};

/// [indoor-bsp]: a mover's foot sphere against the walls of its own cell.
struct WallTestLine {
    CellId cell;
    Vec3 world;
    Vec3 trial;     ///< The same point in the cell's frame. The mover may never get there.
    Vec3 accepted;  ///< Where it last really was, in the cell's frame.
    float radius = 0;
    std::size_t result = 0;  ///< Position in `test_results`.
};

/// [cell-transit]: the player's, and no other mover's.
struct TransitLine {
    CellId from;
    CellId to;
    Vec3 world;
};

using LogLine = std::variant<RegisteredShapeLine, ServerObjectLine, ShapeTestLine, HitLine, CellLoadLine, WallTestLine,
                             TransitLine>;

}  // namespace datscope
