// An EnvCell made ready for collision (docs/model/world.md 5).
#pragma once

#include <vector>

#include "datscope/dat/records.hpp"
#include "datscope/physics/collision_mesh.hpp"

namespace datscope {

/// A CellStruct, prepared once and shared by all its rooms. Everything is in the room's own frame.
struct RoomShape {
    RecordId environment;
    std::uint32_t cell_struct = 0;
    CollisionMesh physics;
    FaceSet drawn;                               ///< The portal polygons are among these.
    std::vector<Plane> volume;                   ///< The room is on the positive side of them all.
    Box box;                                     ///< Around all vertices.
    std::vector<std::uint16_t> portal_polygons;  ///< Ids in `drawn`.

    /// These two are generous near edges and corners, as the client's are.
    bool touches(const DVec3& center, float radius) const;
    bool touches(const Box& other) const;
};

RoomShape make_room_shape(RecordId environment, const CellStruct& record);

struct RoomPortal : CellPortal {
    const Face* face = nullptr;  ///< In RoomShape::drawn. Only its plane matters to collision.

    /// How far a point of the room's frame is past the portal, seen from inside.
    double beyond(const DVec3& point) const {
        const double height = height_over(face->plane, point);
        return room_on_positive_side() ? -height : height;
    }
};

struct Room {
    CellId id;
    const RoomShape* shape = nullptr;
    Transform frame;
    std::vector<RoomPortal> portals;
    std::vector<CellId> visible_cells;
    std::vector<PlacedModel> statics;
    std::uint32_t restriction = 0;  ///< A server object's GUID, or 0.
    bool seen_outside = false;
    bool leftover = false;  ///< Beyond the info record's count, and nothing leads to it (docs/model/world.md 1.1).

    /// The point is in landblock coordinates. A room without portals holds none.
    bool holds(const DVec3& point) const;
};

}  // namespace datscope
