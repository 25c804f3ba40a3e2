// datfixture primitives
#include <fmt/core.h>

#include "libphysics/query/primitive_cases.hpp"
#include "tools/cli/context.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/query_json.hpp"

namespace datscope::tools {
namespace {

void write_primitive_fields(JsonWriter& json, const Primitive& primitive) {
    json.field("name", primitive.name);
    if (primitive.sphere) json.field("center", primitive.sphere->center).field("radius", primitive.sphere->radius);
    if (const std::optional<CylSphere>& cylinder = primitive.cylsphere) {
        json.field("base", cylinder->base).field("radius", cylinder->radius).field("height", cylinder->height);
    }
    if (!primitive.polygon.empty())
        json.field("vertices", primitive.polygon).field("plane", polygon_plane(primitive.polygon));
}

void write_case_state(JsonWriter& json, const MoverState& state) {
    json.field("position", state.position.frame.origin).field("contact", state.contact.has_value());
    json.field("on_walkable", state.on_walkable);
    json.field("contact_plane", state.contact ? std::optional(state.contact->plane) : std::nullopt);
    json.field("sliding_normal", state.sliding_normal);
}

void write_case_fields(JsonWriter& json, const PrimitiveCase& golden) {
    const Mover& mover = golden.mover;
    json.field("name", golden.name).field("primitive", golden.primitive).field("ground_height", golden.ground_height);
    json.key("mover").begin_object().field("spheres", std::array{mover.foot, *mover.head});
    json.field("step_up", mover.step_up_height).field("step_down", mover.step_down_height).field("flags", mover.flags);
    write_case_state(json.end_object().key("start").begin_object(), golden.start);
    json.end_object().field("offset", golden.offset).field("gap", golden.gap);
    write_case_state(json.key("expect").begin_object().field("result", golden.result.status), golden.result.state);
    json.field("collision_normal", golden.result.collision_normal)
        .field("hit_environment", golden.result.hit_environment);
    json.end_object().field("rule", golden.rule);
}

void write_cases(JsonWriter& json, const std::vector<PrimitiveCase>& cases) {
    json.field("cell", Resolver::level_ground_cell);
    json.objects("primitives", primitives(),
                 [&](const Primitive& primitive) { write_primitive_fields(json, primitive); });
    json.objects("cases", cases, [&](const PrimitiveCase& golden) { write_case_fields(json, golden); });
}

std::string geometry_text(const Primitive& primitive) {
    if (primitive.sphere) {
        return fmt::format("centre {}, radius {}", point_text(primitive.sphere->center), primitive.sphere->radius);
    }
    if (const std::optional<CylSphere>& cylinder = primitive.cylsphere) {
        return fmt::format("base {}, radius {}, height {}", point_text(cylinder->base), cylinder->radius,
                           cylinder->height);
    }
    return "corners " + joined(primitive.polygon, " ", point_text);
}

std::string cases_text(const std::vector<PrimitiveCase>& cases) {
    std::string text;
    for (const Primitive& primitive : primitives())
        text += fmt::format("{}: {}\n", primitive.name, geometry_text(primitive));
    const Mover& mover = cases.front().mover;
    text += fmt::format("mover: spheres of radius {} at heights {} and {}; it steps {} up and {} down\n\n",
                        mover.foot.radius, mover.foot.center.z, mover.head->center.z, mover.step_up_height,
                        mover.step_down_height);

    TextTable table({"case", "start", "offset", "end", "contact", "collision normal", "rule"});
    for (const PrimitiveCase& golden : cases) {
        const MoveResult& result = golden.result;
        table.add_row({golden.name, point_text(golden.start.position.frame.origin), point_text(golden.offset),
                       point_text(result.state.position.frame.origin), result.state.contact ? "yes" : "no",
                       result.collision_normal ? point_text(*result.collision_normal) : "-",
                       golden.rule ? name_of(*golden.rule) : "-"});
    }
    return text + table.text("");
}

}  // namespace

void add_primitives_command(Command& tool) {
    Command command =
        tool.subcommand("primitives", "Retail's answers against one sphere, cylsphere or polygon; needs no DATs");
    command.writes_output();
    command.offers_json();
    command.examples({"datfixture primitives", "datfixture primitives -o primitives.json"});
    command.action([](Context& context) {
        const std::vector<PrimitiveCase> cases = require(primitive_cases());
        Report(context, "primitives")
            .finish({[&] { return cases_text(cases); }, [&](JsonWriter& json) { write_cases(json, cases); }});
    });
}

}  // namespace datscope::tools
