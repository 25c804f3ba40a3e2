// A model placed in the world, and the one rule for what it collides with.
#pragma once

#include <array>
#include <cmath>
#include <string_view>
#include <vector>

#include "datscope/physics/coordinates.hpp"
#include "datscope/physics/model.hpp"

namespace datscope {

struct RestPose;
struct Weenie;

enum class ObjectKind : std::uint8_t { building, static_object, interior, scenery, server };
enum class ShapeSource : std::uint8_t { bsp, cylsphere, sphere, none };

inline constexpr std::array dat_object_kinds{ObjectKind::building, ObjectKind::static_object, ObjectKind::interior,
                                             ObjectKind::scenery};
inline constexpr std::array object_kinds{ObjectKind::building, ObjectKind::static_object, ObjectKind::interior,
                                         ObjectKind::scenery, ObjectKind::server};
inline constexpr std::array shape_sources{ShapeSource::bsp, ShapeSource::cylsphere, ShapeSource::sphere,
                                          ShapeSource::none};

/// The shape rule (docs/model/world.md 6.5). Sources are never mixed. `has_physics_bsp` is that bit of the object's
/// state: the model's own for a DAT object, and whatever the server says for one of its objects.
ShapeSource shape_source(const Model& model, ObjectKind kind, bool has_physics_bsp);

struct Part {
    const PartMesh* mesh = nullptr;
    Transform frame;      ///< In the landblock of the object's home.
    Vec3 scale{1, 1, 1};  ///< The default scale times the object's. Collision uses only z.
    bool billboard = false;
};

/// It points into its World's models, so the World must outlive it.
struct Object {
    static constexpr Box everywhere{{-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}, {HUGE_VALF, HUGE_VALF, HUGE_VALF}};

    ObjectKind kind = ObjectKind::static_object;
    ShapeSource source = ShapeSource::none;
    bool leftover = false;         ///< Furniture of a room that the client never loads.
    bool second_building = false;  ///< Its landcell has an earlier building, so it never collides.
    RecordId model_id;             ///< As the record gives it.
    const Model* model = nullptr;
    CellId home;
    /// Position in the list that names it: the info record's buildings or statics, its room's statics, or its Scene.
    /// For one of a Population, its guid.
    std::uint32_t index = 0;
    std::uint32_t state = 0;
    float scale = 1;
    Transform frame;
    std::vector<Part> parts;
    std::vector<CellId> cells;       ///< The present cells that list it, ascending. A building has its one landcell.
    const Weenie* weenie = nullptr;  ///< Only one of a Population has it.
    const RestPose* pose = nullptr;  ///< Null if it stands as its model does.
    /// No mover outside it meets its shapes. A World narrows it in x and y, to nothing if there is no shape, for all
    /// but buildings. Whoever then changes the object sets it back.
    Box extent = everywhere;

    LandblockId landblock() const { return home.landblock(); }
    Position position() const { return {home, frame.frame()}; }
    /// 0 unless it is of a Population.
    std::uint32_t guid() const { return weenie != nullptr ? index : 0; }
    /// Nothing unless it is a door of a Population.
    std::optional<bool> is_open() const;

    /// Whether it can stop anything. A marker, a second building and an open door have shapes that never do.
    bool is_solid() const;
};

/// A DAT object at scale 1, posed but not registered. `model` must not be dropped.
Object make_object(const Model& model, RecordId model_id, ObjectKind kind, const Position& position);
/// Changes the size of the parts without moving them apart, as the client does to scenery.
void scale_in_place(Object& object, float scale);
/// A door or a creature, not registered. `state` is taken whole, and the parts' offsets are scaled.
Object make_server_object(const Model& model, const Position& position, float scale, std::uint32_t state);
/// The same in a pose from `World::rest_pose`, or with null in the model's own.
Object make_server_object(const Model& model, const Position& position, float scale, std::uint32_t state,
                          const RestPose* pose);

/// One thing that blocks, in landblock coordinates and already scaled.
struct Shape {
    ShapeSource type = ShapeSource::none;
    std::uint32_t index = 0;  ///< Of the part, cylsphere or sphere in its model.
    Frame frame;      ///< A part's pose. Of a cylsphere only the origin counts, its base; of a sphere, its centre.
    RecordId gfxobj;  ///< bsp
    const CollisionMesh* mesh = nullptr;  ///< bsp
    float scale = 1;                      ///< bsp
    float radius = 0;                     ///< cylsphere, sphere
    float height = 0;                     ///< cylsphere
};

/// The shapes of the object's source, in the order in which a mover meets them.
std::vector<Shape> shapes_of(const Object& object);
/// The shapes that the object would have if `source` were its source.
std::vector<Shape> shapes_of(const Object& object, ShapeSource source);

/// "building", "static", "interior", "scenery" or "server"
std::string_view name_of(ObjectKind kind);
std::string_view name_of(ShapeSource source);

}  // namespace datscope
