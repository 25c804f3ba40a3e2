// The physics records as plain data, in stored order. docs/model/dat-format.md sections 5 and 6 give their bytes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "datscope/dat/ids.hpp"
#include "datscope/dat/mesh.hpp"
#include "datscope/dat/primitives.hpp"

namespace datscope {

/// What every record has.
struct RecordBase {
    RecordId id;
    std::uint32_t trailing_bytes = 0;  ///< Left over after the last field. Damage, but the values stand.
};

struct GfxObj : RecordBase {
    static constexpr DatKind dat = DatKind::portal;
    static constexpr std::uint32_t has_physics = 0x1, has_drawing = 0x2, has_degrade = 0x8;

    std::uint32_t flags = 0;
    std::vector<RecordId> surfaces;
    std::vector<Vertex> vertices;
    PolygonSet physics_polygons;
    BspTree physics_bsp;  ///< No nodes without `has_physics`.
    Vec3 sort_center;
    PolygonSet drawing_polygons;
    DrawingTreeSummary drawing_bsp;
    RecordId degrade;
};

/// The hook types that can change collision. The others keep their stored number.
enum class HookType : std::uint32_t { replace_object = 5, ethereal = 6, scale = 12, set_omega = 22 };

/// An event of an animation. Only the payloads that change collision or name a record are kept.
struct Hook {
    HookType type{};
    std::int32_t direction = 0;  ///< 0 both, 1 forward, -1 backward.
    RecordId reference;          ///< The Wave, GfxObj, ParticleEmitter or PhysicsScript that it names.
    std::uint8_t part = 0;       ///< replace_object
    bool ethereal = false;       ///< ethereal
    float end = 0;               ///< scale
    float time = 0;              ///< scale, in seconds
    Vec3 omega;                  ///< set_omega
};

std::string_view name_of(HookType type);

/// A frame for each part, relative to the object.
struct Pose {
    std::vector<Frame> part_frames;
    std::vector<Hook> hooks;
};

struct Placement {
    static constexpr std::int32_t default_key = 0, resting_key = 0x65;

    std::int32_t key = 0;
    Pose pose;
};

struct Attachment {
    std::int32_t key = 0;
    std::int32_t part = 0;
    Frame frame;
};

struct Setup : RecordBase {
    static constexpr DatKind dat = DatKind::portal;
    /// The client ignores `claims_physics_bsp` and asks the parts.
    static constexpr std::uint32_t has_parents = 0x1, has_scales = 0x2, free_heading = 0x4, claims_physics_bsp = 0x8;

    std::uint32_t flags = 0;
    std::vector<RecordId> parts;
    std::vector<std::int32_t> parents;
    std::vector<Vec3> scales;
    std::vector<Attachment> holding_locations;
    std::vector<Attachment> connection_points;
    std::vector<Placement> placements;
    std::vector<CylSphere> cylspheres;
    std::vector<Sphere> spheres;
    float height = 0;
    float radius = 0;
    float step_up_height = 0;
    float step_down_height = 0;
    Sphere sorting_sphere;
    Sphere selection_sphere;
    std::uint32_t light_count = 0;
    RecordId default_animation;
    RecordId default_script;
    RecordId default_motion_table;
    RecordId default_sound_table;
    RecordId default_script_table;

    /// Null if there is none with that key.
    const Pose* placement(std::int32_t key) const;
};

struct Animation : RecordBase {
    static constexpr DatKind dat = DatKind::portal;
    static constexpr std::uint32_t has_position_frames = 0x1;

    std::uint32_t flags = 0;
    std::uint32_t part_count = 0;
    std::vector<Frame> position_frames;
    std::vector<Pose> frames;
};

/// A room shape that many EnvCells share.
struct CellStruct {
    std::uint32_t id = 0;
    std::vector<Vertex> vertices;
    PolygonSet drawing_polygons;
    std::vector<std::uint16_t> portal_polygons;  ///< Ids of drawing polygons.
    BspTree cell_bsp;
    PolygonSet physics_polygons;
    BspTree physics_bsp;
    DrawingTreeSummary drawing_bsp;
};

struct Environment : RecordBase {
    static constexpr DatKind dat = DatKind::portal;

    std::vector<CellStruct> cell_structs;
};

struct SceneObject {
    RecordId model;
    Frame frame;
    float frequency = 0;
    float displace_x = 0;
    float displace_y = 0;
    float min_scale = 1;
    float max_scale = 1;
    float max_rotation = 0;  ///< Degrees.
    float min_slope = 0;     ///< Both limits are on the z of the ground's normal.
    float max_slope = 1;
    bool align = false;
    bool orient = false;
    bool weenie = false;  ///< The server spawns it; the client does not.
};

struct Scene : RecordBase {
    static constexpr DatKind dat = DatKind::portal;

    std::vector<SceneObject> objects;
};

/// The client has built-in copies of these and does not read them.
struct LandDefs {
    std::int32_t blocks_long = 0;
    std::int32_t blocks_wide = 0;
    float square_length = 0;
    std::int32_t cells_per_block_side = 0;
    std::int32_t vertices_per_cell = 0;
    float max_object_height = 0;
    float sky_height = 0;
    float road_width = 0;
};

struct SceneType {
    std::int32_t sound_index = -1;
    std::vector<RecordId> scenes;
};

struct TerrainType {
    std::string name;  ///< UTF-8.
    std::uint32_t color = 0;
    std::vector<std::int32_t> scene_types;  ///< Indices into Region::scene_types, or -1.
};

/// One of a landblock's 81 terrain words.
struct TerrainWord {
    std::uint16_t bits = 0;

    constexpr bool is_road() const { return (bits & 3) != 0; }
    constexpr unsigned terrain_type() const { return bits >> 2 & 0x1FU; }
    constexpr unsigned scene_type() const { return bits >> 11; }
    constexpr bool is_water() const { return terrain_type() >= 16 && terrain_type() <= 20; }
};

struct Region : RecordBase {
    static constexpr DatKind dat = DatKind::portal;

    std::uint32_t number = 0;
    std::uint32_t version = 0;
    std::string name;  ///< UTF-8.
    LandDefs land_defs;
    std::array<float, 256> height_table{};
    std::uint32_t parts_mask = 0;
    std::vector<SceneType> scene_types;
    std::vector<TerrainType> terrain_types;
    /// What the sky, the sounds, the land surface and the map name. Physics needs none of it.
    std::vector<RecordId> other_references;

    static constexpr std::uint32_t has_sound = 0x1, has_scene_types = 0x2, has_sky = 0x10, has_misc = 0x200;

    /// The Scene that the vertex (`column`, `row`), each 0 to 8, of a landblock selects; 0 for none.
    RecordId scene_at(LandblockId block, int column, int row, TerrainWord word) const;
};

struct DegradeLevel {
    RecordId gfxobj;
    std::uint32_t mode = 1;  ///< Anything but 1 turns to face the viewer.
    float min_distance = 0;
    float ideal_distance = 0;
    float max_distance = 0;
};

/// GfxObjDegradeInfo. The GfxObj of the first level is the one that collides.
struct DegradeTable : RecordBase {
    static constexpr DatKind dat = DatKind::portal;

    std::vector<DegradeLevel> levels;
};

struct LandBlock : RecordBase {
    static constexpr DatKind dat = DatKind::cell;

    /// Vertices run from 0 to 8 on both axes.
    static constexpr std::size_t vertex_index(int column, int row) {
        return 9 * static_cast<std::size_t>(column) + static_cast<std::size_t>(row);
    }

    bool has_info = false;
    std::array<TerrainWord, 81> terrain{};
    std::array<std::uint8_t, 81> height_indices{};
};

/// A model at a frame in landblock coordinates, also when an EnvCell lists it.
struct PlacedModel {
    RecordId model;
    Frame frame;
};

/// The record that a placed model's id stands for: a top byte of 0 means that Setup. 0 if it stands for none.
constexpr RecordId model_record(RecordId model) {
    if (model.top_byte() == 0) return model ? RecordId(0x02000000 + model.value()) : RecordId();
    return model.top_byte() <= 2 ? model : RecordId();
}

struct BuildingPortal {
    std::uint16_t flags = 0;
    CellId other_cell;
    std::int16_t other_portal = -1;  ///< Position in that cell's portal list.
    std::vector<CellId> visible_cells;
};

struct Building {
    RecordId model;
    Frame frame;
    std::uint32_t leaf_count = 0;
    std::vector<BuildingPortal> portals;
};

struct Restriction {
    CellId cell;
    std::uint32_t object = 0;  ///< A server object's GUID.
};

struct LandBlockInfo : RecordBase {
    static constexpr DatKind dat = DatKind::cell;

    std::uint32_t cell_count = 0;  ///< Can be too low; the directory has the truth.
    std::vector<PlacedModel> static_objects;
    std::vector<Building> buildings;
    std::optional<std::vector<Restriction>> restrictions;
};

struct CellPortal {
    std::uint16_t flags = 0;
    std::uint16_t polygon = 0;  ///< Id of a drawing polygon of the CellStruct.
    CellId other_cell;          ///< As stored, so with a low word of 0xFFFF at an exit.
    std::int16_t other_portal = -1;

    /// The client goes by the flag alone.
    constexpr bool is_exit() const { return (flags & 0x4) != 0; }
    /// It is no exit and names no room, as when an editor pads an unconnected portal with cell 0xFFFF.
    constexpr bool is_dead_end() const { return !is_exit() && !other_cell.is_indoor(); }
    /// Its polygon and that of the portal behind it are meant to coincide.
    constexpr bool is_exact_match() const { return (flags & 0x1) != 0; }
    /// The client's `portal_side` is the inverse of this bit.
    constexpr bool room_on_positive_side() const { return (flags & 0x2) != 0; }
};

struct EnvCell : RecordBase {
    static constexpr DatKind dat = DatKind::cell;
    static constexpr std::uint32_t seen_outside = 0x1, has_statics = 0x2, has_restriction = 0x8;

    std::uint32_t flags = 0;
    std::vector<RecordId> surfaces;
    RecordId environment;
    std::uint16_t cell_struct = 0;
    Frame frame;
    std::vector<CellPortal> portals;
    std::vector<CellId> visible_cells;
    std::vector<PlacedModel> static_objects;
    std::uint32_t restriction_object = 0;  ///< A server object's GUID, or 0.
};

}  // namespace datscope
