#include "tools/formats/query_input.hpp"

#include <fmt/core.h>

#include "tools/formats/flag_names.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t max_spheres = 100;
constexpr std::size_t max_left_out = 10'000;

std::vector<JsonValue> optional_items(JsonValue parent, std::string_view key) {
    const std::optional<JsonValue> list = parent.find(key);
    return list ? list->items() : std::vector<JsonValue>();
}

bool optional_flag(JsonValue parent, std::string_view key) {
    const std::optional<JsonValue> flag = parent.find(key);
    return flag && flag->boolean();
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

MoverQuery read_mover(JsonValue json) {
    MoverQuery mover{.scale = read_scale(json)};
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
    if (const std::optional<JsonValue> flags = json.find("flags")) mover.flags = read_names<MoverFlags>(flags->items());
    if (const std::optional<JsonValue> target = json.find("target")) mover.target = target->id();
    return mover;
}

ServerObject read_server_object(const World& world, JsonValue json) {
    const Result<const Model*> model = find_model(world, RecordId(json["model"].id()));
    if (!model) json["model"].reject(model.error().message, model.error().cause);
    return {.guid = json["guid"].id(),
            .model = *model,
            .position = {CellId(json["cell"].id()), json["frame"].frame()},
            .scale = read_scale(json),
            .state = read_names<std::uint32_t>(optional_items(json, "state")),
            .traits = read_names<Traits>(optional_items(json, "traits"))};
}

/// The object must exist, since a key that matched nothing would quietly leave nothing out.
ObjectKey read_left_out(const World& world, JsonValue json) {
    const CellId home(json["cell"].id());
    const RecordId model(json["model"].id());
    const std::int64_t index = json["index"].integer();
    const std::string_view kind = json["kind"].string();
    const DVec3 origin = wide(json["origin"].vector());
    const std::shared_ptr<const LandblockObjects> block = world.objects(home.landblock());
    for (const Object& object : block->objects) {
        if (object.home == home && object.model_id == model && object.index == index && name_of(object.kind) == kind &&
            glm::distance(wide(object.frame.origin()), origin) <= 0.002) {
            return key_of(object);
        }
    }
    json.reject("the DATs place no such object", Cause::missing_record);
}

}  // namespace

JsonValue query_in(JsonValue line) {
    return line.has("op") ? line : line.find("query").value_or(line);
}

std::vector<Sphere> read_spheres(JsonValue list) {
    std::vector<Sphere> spheres;
    for (const JsonValue sphere : list.items()) {
        spheres.push_back({sphere["center"].vector(), read_positive(sphere["radius"])});
    }
    if (spheres.size() > max_spheres) list.reject(fmt::format("more than {} spheres", max_spheres), Cause::over_limit);
    return spheres;
}

WalkQuery read_walk_query(const World& world, JsonValue json) {
    WalkQuery query{.start = {CellId(json["cell"].id()), {json["position"].vector()}}};
    if (const std::optional<JsonValue> mover = json.find("mover")) query.mover = read_mover(*mover);
    for (const JsonValue object : optional_items(json, "objects"))
        query.objects.push_back(read_server_object(world, object));
    const std::vector<JsonValue> without = optional_items(json, "without");
    if (without.size() > max_left_out)
        json["without"].reject(fmt::format("more than {} objects", max_left_out), Cause::over_limit);
    for (const JsonValue object : without) query.without.push_back(read_left_out(world, object));
    query.admitted = read_guids(json, "admitted");
    query.refused = read_guids(json, "refused");
    query.slide = optional_flag(json, "slide");
    if (json["op"].string() == "walk") {
        query.airborne = optional_flag(json, "airborne");
        for (const JsonValue offset : json["offsets"].items()) query.offsets.push_back(offset.vector());
    }
    return query;
}

}  // namespace datscope::tools
