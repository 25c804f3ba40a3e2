// `datprobe reach` for programs.
#include "tools/datprobe/reach_report.hpp"
#include "tools/json/explanation_json.hpp"
#include "tools/json/query_json.hpp"
#include "tools/json/query_output.hpp"
#include "tools/movement/mover_report.hpp"
#include "tools/movement/run_report.hpp"

namespace datscope::tools {
namespace {

class ReachWriter {
public:
    ReachWriter(JsonWriter& json, const ReachReport& report) : json_(json), report_(report), answer_(report.answer) {}

    void write_search() {
        json_.object_if(answer_.start.fits(), "search", [&] {
            json_.field("spacing", answer_.spacing).field("fine_spacing", answer_.fine_spacing);
            json_.field("radius", answer_.radius).field("budget", report_.query.budget).field("steps", answer_.steps);
            json_.field("ending", answer_.ending);
            json_.field("stopped_early", answer_.ending == ReachEnding::budget || answer_.ending == ReachEnding::spots);
            json_.field("reaches_radius", answer_.reaches_radius);
            json_.field("reaches_end_of_dats", answer_.reaches_end_of_dats);
        });
    }

    void write_findings() {
        json_.field("trapped", answer_.trapped).field("area", answer_.area);
        json_.field("outdoors", answer_.is_outdoors).field("rooms", answer_.rooms);
        json_.objects("unreached", answer_.unreached, [&](const UnreachedRooms& group) {
            json_.field("rooms", group.rooms).field("leads_outdoors", group.leads_outdoors);
            json_.objects("portals", group.portals, [&](const ClosedPortal& portal) {
                json_.field("from", portal.from).field("to", portal.to);
                write_blockage(portal.blockage);
            });
        });
        json_.objects("holes", answer_.holes, [&](const Hole& hole) {
            write_pasteable_fields(json_, report_.world, hole.from);
            json_.field("heading", hole.heading).field("by_jump", hole.by_jump);
            write_loss_field(json_, hole.loss);
        });
        json_.objects("drops", answer_.drops, [&](const OneWayDrop& drop) {
            write_ends({drop.from, drop.to});
            json_.field("height", drop.height()).field("area", drop.area);
            json_.field("dead_end", drop.is_dead_end).field("leads_on", drop.leads_on);
        });
        json_.object_if(answer_.hop_beyond.has_value(), "hop_beyond", [&] { write_ends(*answer_.hop_beyond); });
    }

    void write_goal() {
        const std::optional<Route>& route = answer_.route;
        json_.object_if(answer_.start.fits(), "goal", [&] {
            write_pasteable_fields(json_, report_.world, answer_.goal);
            json_.field("can_stand", answer_.stands_at_goal);
        });
        json_.field("within", report_.query.within).field("reached", route.has_value());
        json_.field("length", route ? std::optional(route->length) : std::nullopt);
        json_.objects("jumps", route ? route->jumps : std::vector<Hop>(), [&](const Hop& jump) { write_ends(jump); });
        json_.object_if(answer_.miss.has_value(), "miss", [&] {
            const std::optional<ClosedPortal>& portal = answer_.goal_portal;
            json_.field("distance", glm::length(displacement(answer_.miss->place, answer_.goal)));
            json_.object_if(portal.has_value(), "portal",
                            [&] { json_.field("from", portal->from).field("to", portal->to); });
            write_blockage(*answer_.miss);
        });
        if (route) {
            write_query(json_.key("route"), route->query);
        } else {
            json_.key("route").null();
        }
    }

private:
    void write_ends(const Hop& move) {
        json_.object_if(true, "from", [&] { write_pasteable_fields(json_, report_.world, move.from); });
        json_.object_if(true, "to", [&] { write_pasteable_fields(json_, report_.world, move.to); });
    }

    void write_blockage(const Blockage& blockage) {
        const Reason* reason = blockage.explanation.decisive_reason();
        write_pasteable_fields(json_, report_.world, blockage.place);
        json_.field("why", "the player " + ReachReport::blockage_text(blockage));
        json_.field("obstacle", reason != nullptr ? reason->event.obstacle : std::nullopt);
        json_.field("explanation", blockage.explanation);
    }

    JsonWriter& json_;
    const ReachReport& report_;
    const ReachAnswer& answer_;
};

}  // namespace

void ReachReport::write_fields(JsonWriter& json) const {
    const bool fits = answer.start.fits();
    json.object_if(query.jumper.has_value(), "character", [&] { write_character_fields(json, *query.jumper); });
    json.object_if(fits, "start", [&] { write_state_fields(json, answer.start.state); });
    write_start_reasons(json, answer, "start_explanation");
    json.field("verdict", fits ? verdict() : "The mover does not fit at the start.");
    ReachWriter writer(json, *this);
    writer.write_search();
    writer.write_findings();
    if (query.goal) writer.write_goal();
}

}  // namespace datscope::tools
