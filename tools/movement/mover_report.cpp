#include "tools/movement/mover_report.hpp"

#include <fmt/core.h>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/flag_names.hpp"
#include "tools/json/query_json.hpp"
#include "tools/movement/explanation_text.hpp"

namespace datscope::tools {
namespace {

std::string list_text(const std::vector<std::string>& names) {
    return names.empty() ? "none" : joined(names, ", ");
}

std::string sphere_text(std::string_view name, const Sphere& sphere) {
    return fmt::format("{} of radius {} at z {}", name, short_number(sphere.radius), short_number(sphere.center.z));
}

std::string mover_text(const MoverQuery& query, const Mover& mover, const std::vector<std::string>& flags) {
    return fmt::format("Mover    {}{}; steps {} up and {} down\nFlags    {}\n",
                       query.setup ? "Setup " + to_string(query.setup) + ": " : "", body_text(mover),
                       short_number(mover.step_up_height), short_number(mover.step_down_height), list_text(flags));
}

std::string pose_text(const RestPose* pose) {
    if (pose == nullptr || !pose->animation) return "";
    return fmt::format("         posed by frame {} of Animation {}\n", pose->animation_frame,
                       to_string(pose->animation));
}

std::string server_object_text(const ServerObject& object, const Mover& mover) {
    const Inclusion included = inclusion(mover, {object.state, object.traits, object.guid, object.attached});
    const bool has_bsp = (object.state & physics_state::has_physics_bsp) != 0;
    return fmt::format("Object   0x{:08X}: model {} in {}, state {}, shape source {}\n         {}: {}\n", object.guid,
                       to_string(object.model->id), position_text(object.position),
                       list_text(names_of_state(object.state)),
                       name_of(shape_source(*object.model, ObjectKind::server, has_bsp)), name_of(included.verdict),
                       describe(included.branch)) +
           pose_text(object.pose) +
           (object.model->has_physics_bsp && !has_bsp
                ? "         its BSP is not used, since that state lacks has_physics_bsp\n"
                : "");
}

}  // namespace

std::string body_text(const Mover& mover) {
    return sphere_text("foot", mover.foot) + (mover.head ? ", " + sphere_text("head", *mover.head) : "");
}

std::string position_text(const Position& position) {
    return fmt::format("{} {}", to_string(position.cell), point_text(position.frame.origin));
}

std::string state_text(const MoverState& state) {
    const char* ground = state.on_walkable ? "on walkable ground" : "on ground too steep to walk on";
    return fmt::format("{}, {}", position_text(state.position), state.contact ? ground : "in the air");
}

std::string setting_text(const PlaceQuery& query, const PlaceAnswer& answer, const std::vector<std::string>& flags) {
    constexpr std::size_t most_listed = 5;
    std::string text = mover_text(query.mover, answer.mover, flags);
    for (const ServerObject& object : answer.objects) text += server_object_text(object, answer.mover);
    for (const ObjectKey& object : first_of(query.without, most_listed)) {
        text += object.kind == ObjectKind::server
                    ? fmt::format("Without  the server's object 0x{:08X}\n", object.index)
                    : fmt::format("Without  {} in {}\n", object_text(object), to_string(object.home));
    }
    if (query.without.size() > most_listed)
        text += fmt::format("         and {} more\n", query.without.size() - most_listed);
    return text;
}

std::string admission_advice(const Explanation& why) {
    const Reason* reason = why.decisive_reason();
    if (reason == nullptr || !reason->event.obstacle) return "";
    if (const Obstacle& obstacle = *reason->event.obstacle; obstacle.is_open == false)
        return fmt::format("To try it with that door open, add --open 0x{:08X}.\n", obstacle.guid);
    if (reason->event.rule != MoveRule::entry_unknown) return "";
    return fmt::format("If the house lets this player in, add --admit 0x{:08X}.\n", reason->event.obstacle->guid);
}

std::string misfit_text(const PlaceQuery& query, const PlaceAnswer& answer) {
    const Misfit misfit = *answer.start.misfit;
    std::string text =
        fmt::format("Start    {}\n\nThe mover does not fit: {}.\n", position_text(query.start), describe(misfit));
    if (misfit == Misfit::changed_cell || misfit == Misfit::drifted) {
        text += fmt::format("  It comes to rest in {}.\n", position_text(answer.start.state.position));
    }
    if (misfit == Misfit::changed_cell && query.start.cell.is_landcell() &&
        answer.start.state.position.cell.is_landcell()) {
        text +=
            "  The client gives a point on a border to the landcell east or north of it, but its cell search may pick "
            "the other.\n";
    }
    text += explanation_text(answer.start_explanation) + admission_advice(answer.start_explanation);
    if (!answer.would_fit)
        return text + "No place was found close by where it does. `datprobe at` shows what is there.\n";
    // Sliding does not mend a wrong room.
    const CellId cell = answer.would_fit->cell;
    const bool is_other_room = cell != query.start.cell && (cell.is_indoor() || query.start.cell.is_indoor());
    return text + fmt::format("{} where it fits:\n  {}\n", is_other_room ? "Start" : "Add --slide, or start",
                              teleloc(*answer.would_fit));
}

std::string way_out_text(const Loss& loss) {
    const std::string expected = to_string(loss.expected);
    if (!loss.last_good.cell.is_indoor()) {
        return loss.expected
                   ? fmt::format("it crosses into {}, which {}", expected,
                                 loss.expected_is_present ? "the client does not find from there" : "the DATs lack")
                   : "it walks off the map";
    }
    if (!loss.portal)
        return fmt::format("it leaves the volume of room {} where that has no portal", to_string(loss.last_good.cell));
    const std::string portal = fmt::format("it passes portal {} (polygon {}) of room {}", loss.portal_index,
                                           loss.portal->polygon, to_string(loss.last_good.cell));
    if (loss.portal->is_dead_end())
        return portal + ", which leads nowhere: it names no room, and lacks the flag of an exit";
    if (!loss.expected_is_present)
        return fmt::format("{}, which leads {}, where the DATs have no cell", portal,
                           loss.portal->is_exit() ? "outdoors" : "to " + expected);
    return fmt::format("{}, which leads to {}; that cell does not hold the point behind it, so there is a gap", portal,
                       expected);
}

std::string loss_text(const Loss& loss, std::string_view when) {
    const std::string holder =
        loss.holder
            ? fmt::format("{} holds that point, but the client does not find it from there", to_string(loss.holder))
            : "no cell holds that point";
    return fmt::format("Lost     {}: {}\n         its next point is {}, and {}\n", when, way_out_text(loss),
                       point_text(loss.first_lost.frame.origin), holder);
}

std::string teleloc_to_go(const World& world, const Position& position) {
    return teleloc(PlacesToGo(world)(position));
}

void write_pasteable_fields(JsonWriter& json, const World& world, const Position& position) {
    write_position_fields(json, position);
    json.field("teleloc", teleloc_to_go(world, position));
}

void write_loss_field(JsonWriter& json, const Loss& loss) {
    json.key("lost").begin_object().field("why", way_out_text(loss)).field("position", loss.first_lost.frame.origin);
    json.field("portal", loss.portal ? std::optional(loss.portal_index) : std::nullopt);
    json.field("polygon", loss.portal ? std::optional(loss.portal->polygon) : std::nullopt);
    json.field("leads_to", loss.expected).field("leads_to_present", loss.expected_is_present);
    json.field("held_by", loss.holder).end_object();
}

}  // namespace datscope::tools
