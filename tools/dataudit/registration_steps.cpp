#include "tools/dataudit/registration_steps.hpp"

#include <fmt/core.h>

#include "tools/io/text_table.hpp"
#include "tools/json/world_json.hpp"
#include "tools/movement/explanation_text.hpp"

namespace datscope::tools {
namespace {

std::string volume_text(const Object& object) {
    const char* unscaled = object.scale == 1 ? "" : ", as if its scale were 1";
    switch (registration_volume(object)) {
        case RegistrationVolume::part_boxes:
            return fmt::format("It goes by the boxes of all its parts, solid or not{}", unscaled);
        case RegistrationVolume::cylspheres:
            return fmt::format(
                "It goes by a sphere at the base of each of its first ten cylspheres, whatever their height{}",
                unscaled);
        case RegistrationVolume::sorting_sphere:
            return fmt::format("It goes by its Setup's sorting sphere, not by its shapes{}", unscaled);
        case RegistrationVolume::home_cell: break;
    }
    return fmt::format("Only its home lists a {}, however large it is",
                       object.kind == ObjectKind::building ? "building" : "particle emitter");
}

std::string moving_caveat(const Object& object) {
    if (object.kind != ObjectKind::server || object.source == ShapeSource::bsp) return "";
    return ". Once the client has placed or moved it, its body's spheres decide instead";
}

std::string volume_lines(const RegistrationStory& story) {
    std::string text;
    for (std::size_t index = 0; index < story.part_boxes.size(); ++index) {
        const Box& box = story.part_boxes[index];
        text += fmt::format("    part {}: within {} to {}{}\n", index, point_text(box.min), point_text(box.max),
                            story.object.parts[index].billboard ? "; a billboard, so outdoors its sphere counts" : "");
    }
    for (std::size_t index = 0; index < story.spheres.size(); ++index) {
        text += fmt::format("    sphere {}: radius {} at {}\n", index, short_number(story.spheres[index].radius),
                            point_text(story.spheres[index].center));
    }
    return text;
}

std::string step_table(const RegistrationStory& story) {
    TextTable table({"cell", "is", "through", "by", "because"});
    for (const SearchStep& step : story.steps) {
        const bool is_outdoors = step.test == SearchTest::no_ground || step.from.is_indoor();
        table.add_row(
            {step.cell     ? to_string(step.cell)
             : is_outdoors ? "outdoors"
                           : "-",
             outcome_of(step.test), step.portal ? fmt::format("{} portal {}", to_string(step.from), *step.portal) : "-",
             step.volume ? fmt::format("{} {}", story.spheres.empty() ? "part" : "sphere", *step.volume) : "-",
             describe(step.test)});
    }
    return table.text();
}

}  // namespace

std::string registration_story_text(const RegistrationStory& story) {
    const Object& object = story.object;
    const std::string name = server_object_name(object);
    const auto cell_text = [](CellId cell) { return to_string(cell); };
    return fmt::format("{} {} in {} at {}{}\n  {}.\n{}{}  Listed in {}.\n\n", name_of(object.kind),
                       to_string(object.model_id), to_string(object.home), point_text(object.frame.origin()),
                       name.empty() ? "" : ": " + name + (object.is_open() ? " when it is spawned" : ""),
                       volume_text(object) + moving_caveat(object), volume_lines(story), step_table(story),
                       object.cells.empty() ? "no cell" : joined(object.cells, " ", cell_text));
}

void write_story_fields(JsonWriter& json, const RegistrationStory& story) {
    json.field("object", story.object).field("spheres", story.spheres);
    json.objects("part_boxes", story.part_boxes,
                 [&](const Box& box) { json.field("min", box.min).field("max", box.max); });
    json.objects("steps", story.steps, [&](const SearchStep& step) {
        json.field("cell", step.cell).field("outcome", outcome_of(step.test)).field("test", step.test);
        json.field("from", step.from).field("portal", step.portal).field("volume", step.volume);
        json.field("because", describe(step.test));
    });
}

}  // namespace datscope::tools
