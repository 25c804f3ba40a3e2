// Watching the resolver at work. Listening never changes an answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "datscope/physics/object.hpp"
#include "datscope/physics/terrain.hpp"

namespace datscope {

/// What a test says of a position (docs/model/movement.md 1.1). The values are the client's.
enum class Outcome : std::uint8_t { ok = 1, collided = 2, adjusted = 3, slid = 4 };

/// The ways in which a cell can object, in the order of asking (docs/model/movement.md 6.1).
enum class Channel : std::uint8_t { restriction, terrain, walls, building, objects };

/// Tells one object from all others, and stays valid when its landblock is unloaded.
struct ObjectKey {
    ObjectKind kind = ObjectKind::static_object;
    RecordId model;
    CellId home;
    std::uint32_t index = 0;  ///< As Object::index.
    Vec3 origin;              ///< In the landblock of `home`.

    friend bool operator==(const ObjectKey&, const ObjectKey&) = default;
    /// Some fixed order, for maps and sets.
    friend bool operator<(const ObjectKey& a, const ObjectKey& b) {
        return std::tie(a.home, a.index, a.kind, a.model, a.origin.x, a.origin.y, a.origin.z) <
               std::tie(b.home, b.index, b.kind, b.model, b.origin.x, b.origin.y, b.origin.z);
    }
};

ObjectKey key_of(const Object& object);

/// Something that a mover met. Its pointers are into models and room shapes, so they last as long as the World.
struct Obstacle {
    Channel channel = Channel::objects;
    CellId cell;                      ///< The cell through which it was met.
    std::optional<ObjectKey> object;  ///< A building or a listed object.
    std::uint32_t guid = 0;           ///< Of a server object, or of the object that restricts the cell.
    /// The part, cylsphere or sphere. A room's walls are a `bsp` whose `gfxobj` is the Environment and whose `index` is
    /// the cell structure.
    std::optional<Shape> shape;
    const Face* polygon = nullptr;  ///< In the shape's mesh. Null if no one polygon was the cause.
    std::optional<Terrain::Triangle> triangle;
    const Weenie* weenie = nullptr;  ///< Of an object of a Population.
    std::optional<bool> is_open{};   ///< Of such a door.

    /// The landblock whose coordinates `shape`, `triangle` and `corners` are in.
    LandblockId landblock() const { return (object ? object->home : cell).landblock(); }
    /// Of the polygon, posed and scaled, or of the triangle. Empty without either.
    std::vector<Vec3> corners() const;
    /// Sets all that tells which object it is.
    void name_object(const Object& met);
};

/// A rule of the model that has just applied. `describe` in explanation.hpp says each in words. New ones go at the end.
enum class MoveRule : std::uint8_t {
    // Cells and terrain.
    entry_unknown,
    entry_refused,
    deep_water,
    terrain_too_steep,
    lifted_by_terrain,
    outside_every_cell,
    // Shapes.
    overlaps,
    static_and_ethereal,
    passed_through,
    foot_struck,
    head_struck,
    touched_from_behind,
    too_high_to_step,
    hit_in_flight,
    path_clipped,
    settled,
    cannot_settle,
    found_support,
    pushed_out,
    buried,
    // Responses.
    stepped_up,
    step_up_failed,
    slid,
    slide_too_short,
    slide_opposed,
    backed_off,
    landed,
    landing_refused,
    // Following the ground.
    no_ground,
    ground_too_steep,
    half_radius,
    left_ground,
    cliff_slide,
    edge_slide,
    edge_stop,
    // A sub-step as a whole.
    bent_by_slope,
    steered_by_wall,
    nothing_left,
    out_of_attempts,
    stalled,
    wedged,
};

struct Event {
    MoveRule rule = MoveRule::overlaps;
    Position trial;  ///< The position under test, after whatever the rule did to it.
    std::optional<Obstacle> obstacle;
    std::optional<Vec3> normal;
    /// For a rule that compares two numbers, such as the height of a step with the mover's step-up height.
    std::optional<float> measured;
    std::optional<float> limit;
    bool stepping_up = false;  ///< It is part of an attempt to step up onto something.
};

/// One of the pieces, no longer than the foot's radius, into which a move is cut.
struct SubStep {
    std::uint32_t number = 0;  ///< From 1.
    std::uint32_t count = 0;   ///< That the move was cut into. It may end before the last.
    Vec3 offset;               ///< As tried: after bending to the ground and the wall.
    /// Anything but `ok` undid it. Nothing if steering left too little of it to try, which ends the move.
    std::optional<Outcome> outcome;
    Position position;  ///< Where the mover is afterwards.
    bool in_contact = false;
};

class Observer {
public:
    virtual ~Observer() = default;

    virtual void on_event(const Event& event) = 0;
    /// Follows the events of that sub-step. A placement has events and no sub-steps.
    virtual void on_substep(const SubStep& substep) = 0;
};

std::string_view name_of(Outcome outcome);
std::string_view name_of(Channel channel);

}  // namespace datscope
