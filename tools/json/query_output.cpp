#include "tools/json/query_output.hpp"

#include <fmt/core.h>

#include <set>

#include "tools/json/explanation_json.hpp"
#include "tools/json/flag_names.hpp"
#include "tools/json/query_json.hpp"

namespace datscope::tools {
namespace {

void write_asked_frame(JsonWriter& json, const RunFrame& frame) {
    const Controls& controls = frame.controls;
    json.key("dt").raw(fmt::format("{}", frame.seconds));  // With all 64 bits, which the clock sums.
    if (controls.own != Vec3()) json.field("own", controls.own);
    if (controls.takeoff != controls.own) json.field("takeoff", controls.takeoff);
    if (controls.turn != 0) json.field("turn", controls.turn);
    if (frame.jump) json.field("jump", frame.jump);
    if (frame.launch) json.field("launch", frame.launch);
}

std::uint32_t object_info_of(const MoverFlags& flags) {
    std::uint32_t word = 0;
    for (const MoverFlagName& named : mover_flag_names) word |= flags.*named.flag ? named.object_info_bit : 0;
    return word;
}

/// In the range that servers give to players, or else in that of their other objects, since engines tell them by it.
std::uint32_t free_guid(const PlaceQuery& query) {
    std::set<std::uint32_t> taken{query.mover.target};
    for (const ObjectQuery& object : query.objects) taken.insert(object.guid);
    std::uint32_t guid = query.mover.flags.player ? 0x5FFF0001 : 0x8FFF0001;
    while (taken.contains(guid)) ++guid;
    return guid;
}

class QueryWriter {
public:
    /// With an `id`, it is for another engine.
    explicit QueryWriter(JsonWriter& json, std::optional<std::uint64_t> id = std::nullopt) : json_(json), id_(id) {}

    void operator()(const GroundQuery& query) {
        begin("ground")
            .field("cell", CellId::landcell(query.landblock, 0, 0))
            .field("position", query.position)
            .end_object();
    }
    void operator()(const CellsQuery& query) {
        begin("cells").field("cell", query.cell).field("spheres", query.spheres).end_object();
    }
    void operator()(const PlaceQuery& query) {
        write_turned_placement("place", query);
        json_.end_object();
    }
    void operator()(const WalkQuery& query) {
        write_turned_placement("walk", query);
        if (query.airborne) json_.field("airborne", true);
        json_.field("offsets", query.offsets).end_object();
    }
    void operator()(const RunQuery& query) {
        write_position_fields(begin("run"), query.start);
        json_.field("heading", query.heading);
        if (query.velocity) json_.field("velocity", query.velocity);
        begin_mover(query);
        if (query.friction != default_friction) json_.field("friction", query.friction);
        if (query.bounce.elasticity != Bounce().elasticity) json_.field("elasticity", query.bounce.elasticity);
        json_.field("flags", names_of(RunFlags::of(query))).end_object();
        write_surroundings(query);
        if (query.airborne) json_.field("airborne", true);
        json_.objects("frames", query.frames, [&](const RunFrame& frame) { write_asked_frame(json_, frame); })
            .end_object();
    }

private:
    JsonWriter& begin(std::string_view op) {
        json_.begin_object();
        if (id_) json_.field("id", *id_);
        return json_.field("op", op);
    }

    void write_turned_placement(std::string_view op, const PlaceQuery& query) {
        write_position_fields(begin(op), query.start);
        if (query.start.frame.rotation != Quat()) json_.field("rotation", query.start.frame.rotation);
        begin_mover(query);
        json_.field("flags", query.mover.flags).end_object();
        write_surroundings(query);
    }

    void begin_mover(const PlaceQuery& query) {
        const MoverQuery& mover = query.mover;
        json_.key("mover").begin_object();
        if (mover.setup) {
            json_.field("setup", mover.setup);
        } else {
            json_.field("spheres", mover.spheres).field("step_up", mover.step_up).field("step_down", mover.step_down);
        }
        if (mover.scale != 1) json_.field("scale", mover.scale);
        if (mover.target != 0) json_.field("target", Hex{mover.target});
        if (id_) json_.field("guid", Hex{free_guid(query)}).field("object_info", object_info_of(mover.flags));
    }

    void write_object(const ObjectQuery& object) {
        json_.field("guid", Hex{object.guid}).field("model", object.model).field("cell", object.position.cell);
        json_.field("frame", object.position.frame).field("scale", object.scale);
        json_.field("state", names_of_state(object.state)).field("traits", object.traits);
        const PoseRequest& pose = object.pose;
        if (pose.motion_table) json_.field("motion_table", pose.motion_table).field("command", Hex{pose.command});
        if (object.spawn_command) json_.field("spawn_command", Hex{*object.spawn_command});
        if (pose.placement != PoseRequest().placement)
            json_.field("placement", Hex{static_cast<std::uint32_t>(pose.placement)});
        if (id_) json_.field("state_word", object.state);
    }

    void write_surroundings(const PlaceQuery& query) {
        if (!query.objects.empty())
            json_.objects("objects", query.objects, [&](const ObjectQuery& object) { write_object(object); });
        if (!query.without.empty()) json_.field("without", query.without);
        if (!query.admitted.empty()) write_guids(json_, "admitted", query.admitted);
        if (!query.refused.empty()) write_guids(json_, "refused", query.refused);
        if (query.slide) json_.field("slide", true);
    }

    JsonWriter& json_;
    std::optional<std::uint64_t> id_;
};

}  // namespace

void write_json(JsonWriter& json, const WalkQuery& query) {
    QueryWriter{json}(query);
}

void write_json(JsonWriter& json, const RunQuery& query) {
    QueryWriter{json}(query);
}

void write_query(JsonWriter& json, const BatchQuery& query) {
    std::visit(QueryWriter(json), query);
}

void write_query_for_engine(JsonWriter& json, const BatchQuery& query, std::uint64_t id) {
    std::visit(QueryWriter(json, id), query);
}

}  // namespace datscope::tools
