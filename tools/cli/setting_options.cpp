#include "tools/cli/setting_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/cli/context.hpp"

#include "tools/openac/entity_text.hpp"

namespace datscope::tools {
namespace {

/// Takes the first word off the text.
std::string_view take_word(std::string_view& text, std::string_view separators = " \t") {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(word.size());
    return word;
}

template <class Flags>
Flags parse_names(std::string_view option, std::string_view list) {
    Flags flags{};
    for (std::string_view name = take_word(list, ", |"); !name.empty(); name = take_word(list, ", |")) {
        if (lower_case(name) != "none") require_for(option, set_by_name(flags, name));
    }
    return flags;
}

float parse_number(std::string_view option, std::string_view text) {
    const std::optional<float> number = parse_float(text);
    if (!number) refuse(fmt::format("{}: \"{}\" is not a finite number", option, excerpt(text)));
    return *number;
}

std::uint32_t parse_guid(std::string_view option, std::string_view text) {
    return require_for(option, parse_id(text, [](std::uint32_t) { return false; }));
}

RecordId parse_model(std::string_view option, const World& world, std::string_view text) {
    return RecordId(
        require_for(option, parse_id(text, [&](std::uint32_t id) { return world.model(RecordId(id)) != nullptr; })));
}

Sphere parse_sphere(const std::string& text) {
    const std::size_t split = text.find_last_of(", ");
    const Result<Vec3> center = parse_vector(text.substr(0, split));
    if (!center) refuse(fmt::format("--sphere: \"{}\" is not X,Y,Z,RADIUS", excerpt(text)));
    return {*center, parse_number("--sphere", text.substr(split + 1))};
}

MoverQuery resolve_mover_options(const World& world, const MoverOptions& options) {
    if (options.setup.has_value() + !options.spheres.empty() + options.camera > 1) {
        refuse("--setup, --sphere and --camera each give the mover's body; use one of them");
    }
    if (options.spheres.size() > 2) refuse("--sphere: a mover has a foot and at most a head; give one or two");

    MoverQuery mover;
    if (options.setup) mover.setup = parse_model("--setup", world, *options.setup);
    if (!mover.setup) refuse("--setup: 0 is not the id of a Setup");
    if (options.camera) {
        mover = {.setup = {}, .spheres = {make_camera().foot}, .flags = make_camera().flags};
    } else if (!options.spheres.empty() && options.step_up && options.step_down) {
        mover.setup = {};
    } else if (!options.spheres.empty() || options.step_up || options.step_down) {
        // A query has a Setup or a body of its own, so what is not given is copied from the Setup.
        require(resolve_mover(world, mover));
        const Setup& setup = *world.model(mover.setup)->setup;
        mover = {{}, setup.spheres, setup.step_up_height, setup.step_down_height};
    }
    if (!options.spheres.empty()) mover.spheres.clear();
    for (const std::string& sphere : options.spheres) mover.spheres.push_back(parse_sphere(sphere));
    mover.step_up = static_cast<float>(options.step_up.value_or(mover.step_up));
    mover.step_down = static_cast<float>(options.step_down.value_or(mover.step_down));
    mover.scale = static_cast<float>(options.scale.value_or(1));

    return mover;
}

/// Reads the objects that are added and taken away.
class ObjectReader {
public:
    ObjectReader(Context& context, const PlaceOptions& places, const Position& start)
        : context_(context), places_(places), start_(start) {}

    /// "MODEL [KEY=VALUE...] PLACE"
    ObjectQuery server_object(std::string_view text, std::uint32_t guid) const {
        const RecordId id = parse_model("--object", context_.world(), take_word(text));
        const Model& model = *require_for("--object", find_model(context_.world(), id));
        ObjectQuery object{
            .guid = guid, .model = model.id, .state = model.has_physics_bsp ? physics_state::has_physics_bsp : 0};
        std::optional<float> heading;
        std::optional<bool> open;
        std::vector<std::string_view> where;
        for (std::string_view word = take_word(text); !word.empty(); word = take_word(text)) {
            if (const std::string state = lower_case(word); state == "open" || state == "closed") {
                open = state == "open";
            } else if (!set_property(word, object, heading)) {
                where.push_back(word);
            }
        }
        if (where.empty())
            refuse(
                "--object: give a place after the model, in the same quotes: \"0x0200000D state=0x10008 37,90.5,98\"");
        object.position = place(joined(where, " "));
        if (heading) object.position.frame.rotation = turned_to_heading(object.position.frame.rotation, *heading);

        if (open) swing_door(object.pose, object.state, *open);
        check_pose(model, object.pose, open.has_value());
        return object;
    }

    /// "entity:ID", a server's "GUID", "MODEL" for all of them around the start, or "MODEL PLACE" for the nearest.
    std::vector<ObjectKey> left_out(std::string_view text) const {
        if (is_entity_text(text)) return {key_of(*context_.entity(text).object)};
        if (const std::optional<ObjectKey> instance = instance_named(text)) return {*instance};
        const RecordId model = parse_model("--without", context_.world(), take_word(text));
        if (constexpr std::uint32_t first_of_rows = 0x70000000; model.value() >> 28 == first_of_rows >> 28) {
            refuse(fmt::format("--without: {} is no model, and {}", to_string(model),
                               context_.names_server() ? "the server has no such instance" : "a guid needs --server"));
        }
        const bool has_place = text.find_first_not_of(" \t") != std::string_view::npos;
        const Position middle = has_place ? place(std::string(text)) : start_;
        std::vector<ObjectKey> found = find_objects(context_.world(), middle.cell.landblock(), model);
        if (found.empty()) {
            refuse(fmt::format("--without: no object of model {} stands in or next to landblock {}{}", to_string(model),
                               to_string(middle.cell.landblock()), entity_suggestion(context_.world(), model.value())));
        }
        if (!has_place) return found;
        return {std::ranges::min(found, {}, [&](const ObjectKey& object) {
            return glm::length(displacement(middle, {object.home, {object.origin}}));
        })};
    }

private:
    Position place(const std::string& text) const {
        return resolve_further_place(context_, places_, text, start_).position;
    }

    void check_pose(const Model& model, const PoseRequest& pose, bool is_door) const {
        if (context_.world().rest_pose(model, pose).lacks_table)
            refuse(fmt::format("--object: there is no readable MotionTable {}", to_string(pose.motion_table)));
        if (is_door && !pose.motion_table)
            context_.say(
                "note: --object: without its weenie's motion_table=ID, a door keeps its Setup's pose, often ajar");
    }

    /// Nothing if the text is not the guid of one of the server's instances.
    std::optional<ObjectKey> instance_named(std::string_view text) const {
        const Population* population = context_.world().population();
        if (population == nullptr) return std::nullopt;
        const Result<std::uint32_t> guid =
            parse_id(take_word(text), [&](std::uint32_t id) { return population->instance(id) != nullptr; });
        const InstanceRow* row = guid ? population->instance(*guid) : nullptr;
        if (row == nullptr) return std::nullopt;
        if (const std::optional<ObjectKey> object = find_server_object(context_.world(), *guid)) return object;
        refuse(fmt::format("--without: {} is in no cell as it is; dataudit spawns --list tells what becomes of it",
                           instance_text(population->weenie(row->wcid), row->wcid, *guid)));
    }

    static bool set_property(std::string_view word, ObjectQuery& object, std::optional<float>& heading) {
        const std::size_t equals = word.find('=');
        if (equals == std::string_view::npos) return false;
        const std::string key = lower_case(word.substr(0, equals));
        const std::string_view value = word.substr(equals + 1);
        if (key == "state") {
            object.state = parse_names<std::uint32_t>("--object", value);
        } else if (key == "traits") {
            object.traits = parse_names<Traits>("--object", value);
        } else if (key == "guid") {
            object.guid = parse_guid("--object", value);
        } else if (key == "motion_table" || key == "table") {
            object.pose.motion_table = RecordId(parse_guid("--object", value));
        } else if (key == "command") {
            object.pose.command = parse_guid("--object", value);
        } else if (key == "spawn_command") {
            object.spawn_command = parse_guid("--object", value);
        } else if (key == "placement") {
            object.pose.placement = static_cast<std::int32_t>(parse_guid("--object", value));
        } else if (key == "scale") {
            object.scale = parse_number("--object", value);
        } else if (key == "heading") {
            heading = parse_number("--object", value);
        } else {
            return false;
        }
        return true;
    }

    Context& context_;
    const PlaceOptions& places_;
    Position start_;
};

void add_mover_options(Command& command, MoverOptions& options) {
    command.option("--setup", "ID", options.setup, "The mover's Setup; by default the player's, 0x02000001");
    command.option("--sphere", "X,Y,Z,R", options.spheres,
                   "A body sphere instead of the Setup's: the foot, then the head");
    command.option("--step-up", "METRES", options.step_up, "Instead of the Setup's step-up height");
    command.option("--step-down", "METRES", options.step_down, "Instead of the Setup's step-down height");
    command.option("--scale", "FACTOR", options.scale, "Multiplies the mover's spheres and step heights");
    command.option("--flags", "NAMES", options.flags,
                   "All the mover's flags, or none; by default player,edge_slide,gravity. Others: missile, ethereal, "
                   "viewer, path_clipped, free_rotate, perfect_clip, ignore_creatures, impenetrable, pk, pklite, "
                   "bypass_restrictions; and in a run sledding, inelastic, align_path");
    command.flag("--camera", options.camera, "The mover is the camera, and starts as with --airborne");
}

}  // namespace

void add_setting_options(Command& command, SettingOptions& options) {
    command.option(
        "PLACE", "WORDS", options.place.words,
        "Where the mover starts: a pasted @loc line, map coordinates and the like. A second place in it is the goal");
    command.option("--center", "LB", options.place.center,
                   "Points are from the log of a client with this streaming centre");
    command.flag("--slide", options.slide, "Let the start be moved, by up to 4 m, to where the mover fits");
    command.flag("--airborne", options.airborne,
                 "Start exactly there, untested and off the ground, as a jump or a missile does");
    command.option("--object", "TEXT", options.objects,
                   "Add a door or creature: \"MODEL [state=WORD] [traits=NAMES] [heading=DEGREES] [scale=S] [guid=ID] "
                   "[motion_table=ID] [open|closed] PLACE\"");
    command.option(
        "--without", "TEXT", options.without,
        "Take away entity:ID, a server's GUID, every object of a MODEL, or with \"MODEL PLACE\" the nearest");
    command.option("--admit", "GUID", options.admit, "This house lets the player into the cells that it restricts");
    command.option("--refuse", "GUID", options.refuse, "This house is known to the client and keeps the player out");
    add_mover_options(command, options.mover);
}

ResolvedSetting resolve_setting(Context& context, const SettingOptions& options) {
    constexpr std::uint32_t first_guid = 0x80000001;
    const std::vector<PastedPlace> places = resolve_places(context, options.place);
    PlaceQuery query{.start = places.front().position,
                     .mover = resolve_mover_options(context.world(), options.mover),
                     .slide = options.slide};
    const ObjectReader objects(context, options.place, query.start);
    for (const std::string& text : options.objects) {
        query.objects.push_back(
            objects.server_object(text, first_guid + static_cast<std::uint32_t>(query.objects.size())));
    }
    for (const std::string& text : options.without)
        std::ranges::copy(objects.left_out(text), std::back_inserter(query.without));
    for (const std::string& text : options.admit) query.admitted.push_back(parse_guid("--admit", text));
    for (const std::string& text : options.refuse) query.refused.push_back(parse_guid("--refuse", text));
    return {query, options.airborne || options.mover.camera,
            places.size() > 1 ? std::optional(places.back().position) : std::nullopt};
}

Position resolve_goal(Context& context, const SettingOptions& options, const PlaceQuery& query,
                      const std::string& text) {
    return resolve_further_place(context, options.place, text, query.start).position;
}

MoverFlags parse_mover_flags(std::string_view names) {
    return parse_names<MoverFlags>("--flags", names);
}

RunFlags parse_run_flags(std::string_view names) {
    return parse_names<RunFlags>("--flags", names);
}

}  // namespace datscope::tools
