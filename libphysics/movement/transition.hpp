// What one move or placement carries (docs/model/movement.md 2). The rules that work on it are free functions, in the
// order of the model: responses.hpp (4), shapes.hpp (5), channels.hpp (6), insert.hpp and ground.hpp (7), and
// move.hpp and placement.hpp (8).
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "libphysics/movement/bsp_search.hpp"
#include "libphysics/movement/path.hpp"
#include "libphysics/movement/surroundings.hpp"

namespace datscope::movement {

/// The least z of the normal of ground that one can touch down on: a slope of 85 degrees.
inline constexpr double landing_z = 0.0871557F;

/// Storage that one transition after another reuses, so that none allocates.
struct Workspace {
    Workspace() { cells.reserve_all(); }
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    std::uint64_t tests = 0;  ///< Made so far in this transition; see Resolver::max_tests.
    std::uint64_t earlier_tests = 0;
    BspSearch bsp{tests};
    CellList cells;                      ///< What the latest cell search found.
    std::vector<std::uint32_t> touched;  ///< GUIDs, in order of first meeting.
};

/// What is being tested, in the few words from which an Obstacle can be made if anybody is listening.
struct Subject {
    Channel channel = Channel::objects;
    CellId cell;
    const Object* object = nullptr;
    const Face* face = nullptr;
    std::uint32_t index = 0;  ///< Of the part, cylsphere, sphere or terrain triangle.
    std::uint32_t guid = 0;

    Subject at(const Face* polygon) const { return {channel, cell, object, polygon, index, guid}; }
};

/// A BSP where it stands.
struct PlacedMesh {
    const CollisionMesh* mesh = nullptr;
    const Transform* frame = nullptr;
    LandblockId landblock;
    double scale = 1;

    /// A point of `block`, in the space of the mesh.
    DVec3 bring_in(const DVec3& point, LandblockId block) const {
        const DVec3 local = frame->in(block == landblock ? point : point + block_offset(landblock, block));
        return scale == 1 ? local : local / scale;
    }
    /// A body sphere at the trial position.
    Ball bring_in(const Path& path, BodySphere which) const {
        return {bring_in(path.center_by_frame(which), path.trial().landblock()), path.radius(which) / scale};
    }
    DVec3 up() const { return frame->rotate_in(world_up); }
    DVec3 world_normal(const Face& face) const { return frame->rotate_out(wide(face.plane.normal)); }
};

/// The polygon last settled on. Terrain, spheres and cylspheres are never one.
struct Floor {
    PlacedMesh placed;
    Subject subject;
    Ball foot;  ///< As it settled, in the space of the mesh.

    PolygonTests polygon() const { return {*placed.mesh, *subject.face}; }
};

/// A polygon that a walker touched from behind. It is dealt with only if nothing else objects.
struct BackFace {
    DVec3 normal;
    BodySphere sphere;
    Subject subject;
};

enum class Kind : std::uint8_t { transition, placement, initial_placement };

/// The question that the shapes are being asked. Nothing here is reset between sub-steps.
struct Inquiry {
    Kind kind = Kind::transition;
    bool probing_down = false;     ///< Looking for ground under the trial position.
    bool climbing = false;         ///< That search belongs to a step up.
    bool probing_support = false;  ///< Asking whether anything is underfoot.
    bool landing = false;          ///< An airborne foot hit something; looking for ground along the path.
    bool in_building_test = false;
    bool near_interior = false;  ///< The latest cell search met a room.
};

/// The search for ground, by a probe or a landing.
struct Descent {
    double min_floor_z = 0;  ///< What a surface's normal must exceed to count as ground just now.
    double probe_depth = 0;
    RetreatBudget budget;
    DVec3 obstacle_normal{0};  ///< Of what started the step up or the landing.
    std::optional<Floor> floor;
};

/// A contact whose plane and cell may still be read after it has been dropped.
struct ContactRecord : Contact {
    bool valid = false;

    DVec3 normal() const { return wide(plane.normal); }
    void drop() { valid = water = false; }
};

struct Findings {
    ContactRecord contact;       ///< Ground found in this sub-step.
    ContactRecord last_contact;  ///< The same, from before it.
    Subject ground;              ///< What `contact` was taken from.
    std::optional<Vec3> collision_normal;
    std::optional<Vec3> sliding_normal;  ///< Horizontal. It steers the next sub-step.
    std::uint32_t last_blocker = 0;
    bool hit_environment = false;
    bool hit_heeding_object = false;
    int stall = 0;  ///< 0 to 3: how many times running a falling mover has failed to move.

    void take_contact(const Contact& found, const Subject& source) {
        contact = {found, true};
        ground = source;
    }
    void record_normal(const DVec3& normal) { collision_normal = direction_or_zero(normal); }
};

/// How the mover stood when this sub-step began.
struct Footing {
    bool grounded = false;
    bool on_walkable = false;
};

/// The details of an Event.
struct Remark {
    const Subject* subject = nullptr;
    std::optional<DVec3> normal;
    std::optional<double> measured;
    std::optional<double> limit;
};

/// The question that the latest cell search answered. A probe and the test that follows it often ask the same.
struct LatestSearch {
    CellId start;
    std::array<Sphere, 2> spheres;
    CellRef containing;
};

struct Transition {
    Transition(Surroundings& around, Workspace& storage, Observer* listener, const Mover& moving, const Position& start)
        : surroundings(around),
          work(storage),
          observer(listener),
          mover(moving),
          flags(moving.flags),
          path(moving, {around.find(start.cell), start.frame}) {
        work.earlier_tests += std::exchange(work.tests, 0);
        work.touched.clear();
    }

    Surroundings& surroundings;
    Workspace& work;
    Observer* observer;
    const Mover& mover;
    MoverFlags flags;            ///< The mover's, as they apply to this kind of transition.
    bool began_indoors = false;  ///< Never set in a placement.

    Path path;
    Footing footing;
    Inquiry inquiry;
    Descent descent;
    std::optional<BackFace> back_face;
    Findings findings;
    std::optional<LatestSearch> latest_search;
    Vec3 velocity;

    bool follows_ground() const { return !flags.missile; }
    void stop_mover() { velocity = {}; }
    /// From then on every test answers `collided`, and the result is thrown away.
    bool out_of_tests() const { return work.tests > Resolver::max_tests; }

    void note(MoveRule rule, const Remark& remark = {}) const {
        if (observer != nullptr) tell_observer(rule, remark);
    }

private:
    void tell_observer(MoveRule rule, const Remark& remark) const;
};

/// What the mover keeps of a transition that ended in a cell, apart from its stall count and its bounce.
MoverState kept_state(const Transition& t);

}  // namespace datscope::movement
