// The thing that moves, and what it keeps from one move to the next (docs/model/movement.md 2.1 and 8.1).
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "datscope/dat/records.hpp"
#include "datscope/physics/coordinates.hpp"

namespace datscope {

struct MoverFlags {
    bool viewer = false;        ///< It is the camera.
    bool path_clipped = false;  ///< It stops at the first hit.
    bool free_rotate = false;   ///< Its turning is not tested.
    bool perfect_clip = false;  ///< It is backed up to the point of impact.
    bool impenetrable = false;
    bool player = false;
    bool edge_slide = false;        ///< It will not walk off a ledge.
    bool ignore_creatures = false;  ///< Creatures are still tested, and then forgiven. The client never sets it.
    bool pk = false;
    bool pk_lite = false;
    bool ethereal = false;
    bool missile = false;  ///< It never steps down, and its moves are path-clipped.
    bool gravity = false;  ///< Accelerates nothing here. It turns on the count of moves spent stuck in a fall.
    bool bypasses_restrictions = false;  ///< An admin who is immune to cell restrictions.

    friend bool operator==(const MoverFlags&, const MoverFlags&) = default;
};

inline constexpr MoverFlags player_flags{.player = true, .edge_slide = true, .gravity = true};

struct MoverFlagName {
    std::string_view name;
    bool MoverFlags::* flag;
    std::uint32_t object_info_bit;  ///< In the client's ObjectInfo state; 0 for a flag that it keeps elsewhere.
};

inline constexpr std::array<MoverFlagName, 14> mover_flag_names{{
    {"viewer", &MoverFlags::viewer, 0x4},
    {"path_clipped", &MoverFlags::path_clipped, 0x8},
    {"free_rotate", &MoverFlags::free_rotate, 0x10},
    {"perfect_clip", &MoverFlags::perfect_clip, 0x40},
    {"impenetrable", &MoverFlags::impenetrable, 0x80},
    {"player", &MoverFlags::player, 0x100},
    {"edge_slide", &MoverFlags::edge_slide, 0x200},
    {"ignore_creatures", &MoverFlags::ignore_creatures, 0x400},
    {"pk", &MoverFlags::pk, 0x800},
    {"pklite", &MoverFlags::pk_lite, 0x1000},
    {"ethereal", &MoverFlags::ethereal, 0},
    {"missile", &MoverFlags::missile, 0},
    {"gravity", &MoverFlags::gravity, 0},
    {"bypass_restrictions", &MoverFlags::bypasses_restrictions, 0},
}};

/// The flags that an ObjectInfo state word holds. Its contact and on-walkable bits belong to MoverState.
MoverFlags flags_of_object_info(std::uint32_t state);

/// What a hit does to a mover's velocity (docs/model/movement.md 8.3).
struct Bounce {
    float elasticity = 0.05F;
    bool inelastic = false;  ///< It stops dead.
    bool sledding = false;   ///< It bounces even while it stays on walkable ground.
};

/// Lengths are in metres, already scaled, and centres are relative to the mover's origin. As it stands, this is the
/// stand-in body of a model without spheres.
struct Mover {
    Sphere foot{{0, 0, 0.1F}, 0.1F};
    std::optional<Sphere> head;
    float step_up_height = 0;
    float step_down_height = 0;
    MoverFlags flags;
    Bounce bounce;
    bool has_spheres = true;   ///< False if `foot` is the stand-in.
    std::uint32_t guid = 0;    ///< It never meets the server object of this GUID. 0 for none.
    std::uint32_t target = 0;  ///< The GUID that a missile is aimed at. Servers set it; the client never does.
};

/// The first two spheres are the foot and the head. With none, the mover gets the stand-in, which is never scaled.
Mover make_mover(std::span<const Sphere> spheres, float step_up_height, float step_down_height,
                 const MoverFlags& flags = player_flags, float scale = 1);
/// The Setup's spheres and step heights. Its free-heading flag adds `free_rotate`.
Mover make_mover(const Setup& setup, const MoverFlags& flags = player_flags, float scale = 1);
/// The camera. It moves from a MoverState that holds a position and nothing else.
Mover make_camera();

/// The ground that a mover stands on.
struct Contact {
    Plane plane;  ///< In the coordinates of `cell`'s landblock.
    CellId cell;
    bool water = false;  ///< The client also sets this on top of a sphere or cylsphere.

    friend bool operator==(const Contact&, const Contact&) = default;
};

/// All that one transition leaves for the next. With only a position, the mover is in the air.
struct MoverState {
    Position position;
    std::optional<Contact> contact;
    bool on_walkable = false;            ///< The contact is no steeper than `floor_z` allows.
    std::optional<Vec3> sliding_normal;  ///< Of the wall that steers the next move.
    int stall = 0;                       ///< How many moves running a falling mover has been stuck for: 0 to 2.
    Vec3 velocity;                       ///< Metres a second. A move only stops or bounces it.
};

/// From one origin to another, in whatever landblocks they are.
inline DVec3 displacement(const Position& from, const Position& to) {
    return block_offset(from.cell.landblock(), to.cell.landblock()) + wide(to.frame.origin) - wide(from.frame.origin);
}

}  // namespace datscope
