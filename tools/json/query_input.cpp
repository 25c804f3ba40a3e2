#include "tools/json/query_input.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"
#include "tools/json/flag_names.hpp"

namespace datscope::tools {
namespace {

std::vector<JsonValue> optional_items(JsonValue parent, std::string_view key) {
    const std::optional<JsonValue> list = parent.find(key);
    return list ? list->items() : std::vector<JsonValue>();
}

float read_positive(JsonValue value) {
    const float number = value.number32();
    if (number <= 0 || number > Resolver::max_body_size) {
        value.expected(fmt::format("a number above 0 and at most {}", Resolver::max_body_size));
    }
    return number;
}

float read_scale(JsonValue parent) {
    const std::optional<JsonValue> scale = parent.find("scale");
    return scale ? read_positive(*scale) : 1;
}

template <class Flags>
Flags read_names(const std::vector<JsonValue>& names) {
    Flags flags{};
    for (const JsonValue name : names) {
        if (const Result<void> set = set_by_name(flags, name.string()); !set) name.reject(set.error().message);
    }
    return flags;
}

std::vector<std::uint32_t> read_guids(JsonValue parent, std::string_view key) {
    std::vector<std::uint32_t> guids;
    for (const JsonValue guid : optional_items(parent, key)) guids.push_back(guid.id());
    return guids;
}

std::vector<Sphere> read_spheres(JsonValue list) {
    std::vector<Sphere> spheres;
    for (const JsonValue sphere : list.items()) {
        spheres.push_back({sphere["center"].vector(), read_positive(sphere["radius"])});
    }
    if (spheres.size() > CellsQuery::max_spheres)
        list.reject(fmt::format("more than {} spheres", CellsQuery::max_spheres), Cause::over_limit);
    return spheres;
}

/// Only a run has `RunFlags` beyond the mover's own.
MoverQuery read_mover(JsonValue json, RunFlags* run_flags) {
    MoverQuery mover{.scale = read_scale(json)};
    json.pass_over({"guid", "object_info"});  // These and "state_word" are for other engines.
    if (const std::optional<JsonValue> spheres = json.find("spheres")) {
        if (json.find("setup")) json.reject("give a setup or spheres, not both");
        mover.setup = RecordId();
        mover.spheres = read_spheres(*spheres);
        mover.step_up = json["step_up"].number32();
        mover.step_down = json["step_down"].number32();
    } else if (json.find("step_up") || json.find("step_down")) {
        json.reject("step_up and step_down go with spheres; a setup has its own");
    } else if (const std::optional<JsonValue> setup = json.find("setup")) {
        mover.setup = RecordId(setup->id());
        if (!mover.setup) setup->expected("the id of a Setup");
    }
    if (const std::optional<JsonValue> flags = json.find("flags")) {
        if (run_flags != nullptr) *run_flags = read_names<RunFlags>(flags->items());
        mover.flags = run_flags != nullptr ? run_flags->mover : read_names<MoverFlags>(flags->items());
    }
    if (const std::optional<JsonValue> target = json.find("target")) mover.target = target->id();
    return mover;
}

ObjectQuery read_server_object(JsonValue json) {
    json.pass_over({"state_word"});
    ObjectQuery object{.guid = json["guid"].id(),
                       .model = RecordId(json["model"].id()),
                       .position = {CellId(json["cell"].id()), json["frame"].frame()},
                       .scale = read_scale(json),
                       .state = read_names<std::uint32_t>(optional_items(json, "state")),
                       .traits = read_names<Traits>(optional_items(json, "traits"))};
    if (const std::optional<JsonValue> table = json.find("motion_table"))
        object.pose.motion_table = RecordId(table->id());
    if (const std::optional<JsonValue> open = json.find("open")) swing_door(object.pose, object.state, open->boolean());
    if (const std::optional<JsonValue> command = json.find("command")) object.pose.command = command->id();
    if (const std::optional<JsonValue> command = json.find("spawn_command")) object.spawn_command = command->id();
    if (const std::optional<JsonValue> placement = json.find("placement"))
        object.pose.placement = static_cast<std::int32_t>(placement->id());
    return object;
}

ObjectKey read_left_out(JsonValue json) {
    if (json.has("guid") && !json.has("kind")) return {.kind = ObjectKind::server, .index = json["guid"].id()};
    return {json["kind"].object_kind(), RecordId(json["model"].id()), CellId(json["cell"].id()),
            static_cast<std::uint32_t>(std::clamp<std::int64_t>(json["index"].integer(), -1, UINT32_MAX)),
            json["origin"].vector()};
}

Explain read_explain(JsonValue query) {
    const std::optional<JsonValue> explain = query.find("explain");
    if (!explain) return Explain::nothing;
    if (!explain->is_string()) return explain->boolean() ? Explain::reasons : Explain::nothing;
    if (lower_case(explain->string()) != "trace") explain->expected("true, false or \"trace\"");
    return Explain::trace;
}

PlaceQuery read_placement(JsonValue json, RunFlags* run_flags = nullptr) {
    PlaceQuery query{.explain = read_explain(json)};
    query.start = {CellId(json["cell"].id()), {json["position"].vector()}};
    if (const std::optional<JsonValue> mover = json.find("mover")) query.mover = read_mover(*mover, run_flags);
    for (const JsonValue object : optional_items(json, "objects")) query.objects.push_back(read_server_object(object));
    for (const JsonValue object : optional_items(json, "without")) query.without.push_back(read_left_out(object));
    query.admitted = read_guids(json, "admitted");
    query.refused = read_guids(json, "refused");
    query.slide = json.flag("slide");
    return query;
}

/// Anything but an object under "rotation" is an unknown key's value, which may be the caller's own.
PlaceQuery read_turned_placement(JsonValue json) {
    PlaceQuery query = read_placement(json);
    if (json.has_object("rotation")) query.start.frame.rotation = json["rotation"].rotation();
    return query;
}

RunFrame read_run_frame(JsonValue json) {
    RunFrame frame{json["dt"].number()};
    if (const std::optional<JsonValue> own = json.find("own")) frame.controls.own = own->vector();
    const std::optional<JsonValue> takeoff = json.find("takeoff");
    frame.controls.takeoff = takeoff ? takeoff->vector() : frame.controls.own;
    if (const std::optional<JsonValue> turn = json.find("turn")) frame.controls.turn = turn->number32();
    if (const std::optional<JsonValue> jump = json.find("jump")) frame.jump = jump->number32();
    if (const std::optional<JsonValue> launch = json.find("launch")) frame.launch = launch->vector();
    return frame;
}

RunQuery read_run(JsonValue json) {
    RunFlags flags{player_flags};
    RunQuery query{read_placement(json, &flags)};
    flags.apply_to(query);
    query.airborne = json.flag("airborne");
    if (const std::optional<JsonValue> heading = json.find("heading")) query.heading = heading->number32();
    if (const std::optional<JsonValue> velocity = json.find("velocity")) query.velocity = velocity->vector();
    if (const std::optional<JsonValue> mover = json.find("mover")) {
        if (const std::optional<JsonValue> friction = mover->find("friction")) query.friction = friction->number32();
        if (const std::optional<JsonValue> elasticity = mover->find("elasticity"))
            query.bounce.elasticity = elasticity->number32();
    }
    for (const JsonValue frame : json["frames"].items()) query.frames.push_back(read_run_frame(frame));
    return query;
}

BatchQuery read_query(JsonValue json) {
    const std::string op = lower_case(json["op"].string());
    if (op == "ground") return GroundQuery{json["cell"].landblock(), json["position"].vector()};
    if (op == "cells") {
        CellsQuery query{CellId(json["cell"].id()), read_spheres(json["spheres"])};
        if (query.spheres.empty()) json["spheres"].expected("at least one sphere");
        return query;
    }
    if (op == "place") return read_turned_placement(json);
    if (op == "run") return read_run(json);
    if (op != "walk") json["op"].expected("ground, cells, place, walk or run");
    WalkQuery query{read_turned_placement(json), {}, json.flag("airborne")};
    for (const JsonValue offset : json["offsets"].items()) query.offsets.push_back(offset.vector());
    return query;
}

}  // namespace

QueryLine read_query_line(JsonValue json) {
    // Any other value of "damage" is an unknown key's, which may be the caller's own.
    return {read_query(json), json.has("damage") && json["damage"].json() == "true",
            json.find("id") ? json["id"].json() : ""};
}

Result<QueryLine> parse_query_line(std::string_view line, UnknownKeys* unknown) {
    return read_json(
        line,
        [](JsonValue root) {
            const std::optional<JsonValue> wrapped = root.has("op") ? std::nullopt : root.find("query");
            if (wrapped) root.pass_over({"name", "expect", "corrected"});
            return read_query_line(wrapped.value_or(root));
        },
        unknown);
}

}  // namespace datscope::tools
