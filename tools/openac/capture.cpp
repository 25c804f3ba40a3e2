#include "tools/openac/capture.hpp"

#include <array>

#include "libphysics/geometry/center_frame.hpp"
#include "tools/json/json_input.hpp"

namespace datscope::tools {
namespace {

/// Bits of a body's `transientState`.
namespace transient {
constexpr std::uint32_t contact = 0x1;
constexpr std::uint32_t sliding = 0x4;
constexpr std::uint32_t stuck_once = 0x10;
constexpr std::uint32_t stuck_twice = 0x20;
}  // namespace transient

std::uint32_t word_or_zero(JsonValue object, std::string_view key) {
    const std::optional<JsonValue> word = object.find(key);
    return word ? word->id() : 0;
}

Mover read_mover(JsonValue input, const std::optional<JsonValue>& body) {
    MoverFlags flags = flags_of_object_info(input["moverFlags"].id());
    flags.gravity = flags.player;
    if (const std::optional<JsonValue> state = body ? body->find("state") : std::nullopt) {
        flags.gravity = (state->id() & physics_state::gravity) != 0;
        flags.ethereal = (state->id() & physics_state::ethereal) != 0;
        flags.missile = (state->id() & physics_state::missile) != 0;
    }
    const float radius = input["sphereRadius"].number32();
    if (radius <= 0) input["sphereRadius"].expected("a radius above zero");
    const float height = input["sphereHeight"].number32();
    const std::array spheres{Sphere{{0, 0, radius}, radius}, Sphere{{0, 0, height - radius}, radius}};
    return make_mover(std::span(spheres).first(height > 0 ? 2 : 1), input["stepUpHeight"].number32(),
                      input["stepDownHeight"].number32(), flags);
}

/// The body's velocity is left out. OpenAC's is that of the walk, which in retail comes from the animation instead, and
/// it would make every step downhill a jump (docs/model/movement.md 8.1).
void read_carried_state(JsonValue body, bool on_ground, MoverState& state) {
    const std::uint32_t bits = word_or_zero(body, "transientState");
    if ((bits & transient::sliding) != 0) state.sliding_normal = body["slidingNormal"].vector();
    state.stall = (bits & transient::stuck_twice) != 0 ? 2 : (bits & transient::stuck_once) != 0 ? 1 : 0;
    if (!body.flag("contactPlaneValid")) return;

    const Plane plane{body["contactPlane"]["normal"].vector(), body["contactPlane"]["d"].number32()};
    const bool walkable = plane.normal.z >= floor_z;
    if (!on_ground && (walkable || (bits & transient::contact) == 0)) return;
    const CellId cell(word_or_zero(body, "contactPlaneCellId"));
    state.contact = {plane, cell ? cell : state.position.cell, body.flag("contactPlaneIsWater")};
    state.on_walkable = walkable;
}

void read_result(JsonValue result, RecordedMove& move) {
    const std::optional<JsonValue> cell = result.find("cellId"), on_ground = result.find("isOnGround");
    const std::optional<JsonValue> valid = result.find("collisionNormalValid"), normal = result.find("collisionNormal");
    move.parts = {cell.has_value(), on_ground.has_value(), valid || normal, normal || (valid && !valid->boolean())};

    move.client = {MoveStatus::ok,
                   {{cell ? CellId(cell->id()) : move.start.position.cell, {result["position"].vector()}}}};
    move.client.state.on_walkable = on_ground && on_ground->boolean();
    if (valid ? valid->boolean() : normal && normal->vector() != Vec3())
        move.client.collision_normal = normal ? normal->vector() : Vec3();
}

CaptureRecord read_record(JsonValue line) {
    const JsonValue input = line["input"];
    const std::optional<JsonValue> body = line.find("bodyBefore");
    CaptureRecord record;
    if (const std::optional<JsonValue> tick = line.find("tick")) record.tick = tick->integer();

    RecordedMove& move = record.move;
    move.mover = read_mover(input, body);
    move.start.position = {CellId(input["cellId"].id()), {input["currentPos"].vector()}};
    const bool on_ground = input["isOnGround"].boolean();
    if (body) read_carried_state(*body, on_ground, move.start);
    move.ground_unknown = on_ground && !move.start.contact;
    move.target = input["targetPos"].vector();
    read_result(line["result"], move);
    if (const std::optional<JsonValue> entity = input.find("movingEntityId")) record.entity = entity->id();
    line.pass_over({"timestampMs", "bodyAfter"});
    if (body) {
        body->pass_over({"position", "orientation", "velocity", "acceleration", "omega", "groundNormal",
                         "slidingNormal", "contactPlaneValid", "contactPlane", "contactPlaneCellId",
                         "contactPlaneIsWater", "walkablePolygonValid", "walkablePlane", "walkableVertices",
                         "walkableUp", "elasticity", "friction", "lastUpdateTime"});
    }
    return record;
}

}  // namespace

Result<CaptureRecord> parse_capture_record(std::string_view line, UnknownKeys* unknown) {
    return read_json(line, read_record, unknown);
}

RecordedMove localise(const CaptureRecord& record, LandblockId center) {
    RecordedMove move = record.move;
    for (Position* position : {&move.start.position, &move.client.state.position}) {
        position->frame.origin = from_center_frame(position->frame.origin, position->cell.landblock(), center);
    }
    move.target = from_center_frame(move.target, move.start.position.cell.landblock(), center);
    if (std::optional<Contact>& contact = move.start.contact) {
        contact->plane.d =
            static_cast<float>(height_over(contact->plane, block_offset(center, contact->cell.landblock())));
    }
    return move;
}

}  // namespace datscope::tools
