// datls --uses
#include <fmt/core.h>

#include <algorithm>

#include "libphysics/world/inspection.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/datls/listing.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {
namespace {

RecordId require_usable_record(Context& context, const std::string& text) {
    using enum RecordType;
    const auto [dat, entry] = require_record(context, text);
    if (std::ranges::count(std::array{gfxobj, setup, environment, scene, animation}, type_of(dat, entry.id)) == 0) {
        refuse(fmt::format("--uses takes a GfxObj, Setup, Environment, Scene or Animation, and the type of {} is {}",
                           to_string(entry.id), type_name(dat, entry.id)));
    }
    return entry.id;
}

std::string use_lines(std::span<const RecordUse> uses, bool as_json) {
    JsonWriter json;
    std::string text;
    for (const auto& [dat, id, step] : uses) {
        if (as_json) {
            json.begin_object().field("dat", dat).field("id", id).field("type", type_name(dat, id));
            json.field("through", step.id).field("role", step.role).end_object().end_line();
        } else {
            text += fmt::format("{}\t{}\t{}\t{}\t{}\n", name_of(dat), to_string(id), type_name(dat, id),
                                to_string(step.id), name_of(step.role));
        }
    }
    return as_json ? json.take_text() : text;
}

}  // namespace

void print_uses(Context& context, const std::string& id) {
    const RecordId sought = require_usable_record(context, id);
    const World& world = context.world();
    const bool as_json = context.wants_json();
    bool has_printed = false;
    const auto print = [&](const std::string& lines) {
        has_printed = has_printed || !lines.empty();
        as_json ? context.out().write_json(lines) : context.out().write(lines);
    };
    const UseSearch search(world, std::array{sought}, context.jobs());
    print(use_lines(search.in_portal_file(), as_json));
    survey(require(world.landblocks()), context.survey_options("landblocks"),
           [&](std::span<const LandblockId> run) -> Delivery {
               return [&, lines = use_lines(search.in_landblocks(run), as_json)] { print(lines); };
           });
    if (!has_printed) {
        context.say(fmt::format("note: no readable record needs {} for collision; a server, or drawing, may use it",
                                to_string(sought)));
    }
}

}  // namespace datscope::tools
