// A GfxObj or Setup made ready for placing. A World prepares each once and owns it.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "datscope/dat/records.hpp"
#include "datscope/physics/collision_mesh.hpp"

namespace datscope {

/// Bits of an object's physics state.
namespace physics_state {
inline constexpr std::uint32_t is_static = 0x1;
inline constexpr std::uint32_t ethereal = 0x4;
inline constexpr std::uint32_t report_collisions = 0x8;
inline constexpr std::uint32_t ignore_collisions = 0x10;
inline constexpr std::uint32_t nodraw = 0x20;
inline constexpr std::uint32_t missile = 0x40;
inline constexpr std::uint32_t gravity = 0x400;
inline constexpr std::uint32_t lighting_on = 0x800;
inline constexpr std::uint32_t particle_emitter = 0x1000;
inline constexpr std::uint32_t hidden = 0x4000;
inline constexpr std::uint32_t scripted_collision = 0x8000;
inline constexpr std::uint32_t has_physics_bsp = 0x10000;
inline constexpr std::uint32_t inelastic = 0x20000;
inline constexpr std::uint32_t has_default_animation = 0x40000;
inline constexpr std::uint32_t has_default_script = 0x80000;
inline constexpr std::uint32_t edge_slide = 0x400000;
inline constexpr std::uint32_t sledding = 0x800000;
inline constexpr std::uint32_t frozen = 0x1000000;
}  // namespace physics_state

/// What a part takes from its GfxObj.
struct PartMesh {
    RecordId id;
    std::optional<CollisionMesh> physics;  ///< There exactly when the GfxObj's flag says so.
    std::optional<Sphere> sphere;          ///< Root of the physics BSP, else of the drawing BSP.
    Box box;                               ///< Around all vertices. It decides registration, never collision.
    std::optional<Box> drawn_box;          ///< Around the drawing polygons, if there are any.
    RecordId degrade;
};

struct ModelPart {
    RecordId named;                  ///< The GfxObj that the Setup names.
    const PartMesh* mesh = nullptr;  ///< After the degrade table's substitution. Null if it is absent.
    std::optional<Frame> pose;       ///< Relative to the object. Without one it stays at the landblock's corner.
    Vec3 default_scale{1, 1, 1};
    bool billboard = false;
    bool never_drawn = false;    ///< It has no drawing polygons, or its first degrade level ends at distance 0.
    bool editor_marker = false;  ///< That level ends at 0 and some level has no GfxObj.
};

enum class PoseSource : std::uint8_t { identity, default_animation, resting_placement, default_placement, unposed };

/// Why the client makes no object of what the DATs name.
enum class DropReason : std::uint8_t {
    not_a_model,        ///< The id is 0, or neither a GfxObj's nor a Setup's.
    missing_model,      ///< Absent or unreadable.
    no_parts,           ///< A Setup without any.
    missing_part,       ///< A part, or its degrade table's substitute, is absent or unreadable.
    outside_landblock,  ///< The origin of a building or static.
    missing_terrain,    ///< No landcell to stand in.
    over_limit,         ///< Ours, not the client's: see docs/limits.md.
    not_finite,         ///< Its frame has a NaN or an infinity.
    no_cell,            ///< A server's object finds none to stand in.
};

struct Model {
    RecordId id;
    std::optional<Setup> setup;  ///< Nothing for a bare GfxObj.
    std::vector<ModelPart> parts;
    Sphere sorting_sphere;
    PoseSource pose_source = PoseSource::identity;
    bool has_physics_bsp = false;       ///< Some part has one.
    std::optional<DropReason> dropped;  ///< No object can be made of it; `parts` still tells what exists.

    std::span<const CylSphere> cylspheres() const {
        return setup ? std::span<const CylSphere>(setup->cylspheres) : std::span<const CylSphere>();
    }
    std::span<const Sphere> spheres() const {
        return setup ? std::span<const Sphere>(setup->spheres) : std::span<const Sphere>();
    }
};

std::string_view name_of(PoseSource source);
std::string_view name_of(DropReason reason);
/// "its origin is outside its landblock"
std::string_view describe(DropReason reason);

}  // namespace datscope
