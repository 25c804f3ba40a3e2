// datfixture snapshot: what a client would write (docs/model/snapshots.md 1).
#include <fmt/core.h>

#include "datscope/dat/id_text.hpp"
#include "libphysics/audit/departures/departures.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/rules_option.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/json/world_json.hpp"

namespace datscope::tools {
namespace {

struct SnapshotOptions {
    SelectionOptions selection;
    std::optional<std::string> center;
    std::optional<std::string> rules;
};

struct Client {
    std::optional<LandblockId> center;
    RuleSet rules;

    /// Rounded to floats as a client's are. Across the whole map that costs 2 mm, well within an audit's tolerance.
    Frame holds(Frame frame, LandblockId block) const {
        if (center) frame.origin = to_center_frame(frame.origin, block, *center);
        return frame;
    }
};

class SnapshotWriter {
public:
    SnapshotWriter(const World& world, const Selection& selection, const Client& client)
        : cells_(world), selection_(selection), client_(client) {}

    void write_landblock(LandblockId id) {
        const LandblockObjects block = cells_.world().build_objects(id);
        // This line claims that nothing is left out.
        if (selection_.cells.empty() && selection_.models.empty())
            begin_line("landblock").field("landblock", id).end_object().end_line();
        for (const Room& room : block.structure->rooms) write_room(room);

        std::size_t number = 0;
        for (const Object& object : block.objects) write_object(*block.structure, object, number++);
        for (const KeptObject& kept : objects_kept_by(cells_, block, client_.rules)) {
            write_object(*block.structure, kept.object, number++);
        }
    }

    std::string take_text() { return json_.take_text(); }

private:
    JsonWriter& begin_line(const char* type) { return json_.begin_object().field("type", type); }

    void write_room(const Room& room) {
        if (!selection_.models.empty() || !selection_.includes(room.id)) return;
        begin_line("cell").field("cell", room.id);
        json_.field("frame", client_.holds(room.frame.frame(), room.id.landblock())).end_object().end_line();
    }

    void write_object(const LandblockStructure& block, const Object& object, std::size_t number) {
        if (!selection_.includes(object)) return;
        ClientObject held = apply_rules(cells_, block, object, client_.rules);
        // Its shapes are what tells an audit that the door is open and not missing.
        if (object.is_open() == true) held.shapes = shapes_of(object);
        // An audit excuses the absence of a leftover, so one that has lost its shapes has to be written to be noticed.
        if (held.shapes.empty() && !(object.leftover && object.is_solid())) return;
        for (Shape& shape : held.shapes) shape.frame = client_.holds(shape.frame, block.id);

        begin_line("object").field("id", object.weenie != nullptr ? to_string(RecordId(object.guid()))
                                                                  : fmt::format("{}-{}", to_string(block.id), number));
        json_.field("landblock", block.id).field("kind", object.kind).field("model", object.model_id);
        json_.field("frame", client_.holds(held.frame, block.id)).field("scale", object.scale);
        json_.field("shapes", held.shapes).field("cells", held.cells).end_object().end_line();
    }

    CellLocator cells_;
    const Selection& selection_;
    const Client& client_;
    JsonWriter json_;
};

void run_snapshot(Context& context, const SnapshotOptions& options) {
    Client client;
    if (options.center) client.center = require(parse_landblock(*options.center));
    if (const std::optional<ClientRules> chosen = resolve_rules(context.files(), options.rules))
        client.rules = chosen->rules;
    const Selection selection = resolve_selection(context, options.selection);
    const World& world = context.world();
    Output& out = context.out();

    JsonWriter first_line;
    first_line.begin_object().field("type", "center").field("landblock", client.center).end_object();
    out.write(first_line.end_line().text());
    survey(selection.landblocks, context.survey_options("snapshot"),
           [&](std::span<const LandblockId> landblocks) -> Delivery {
               SnapshotWriter writer(world, selection, client);
               for (const LandblockId id : landblocks) writer.write_landblock(id);
               return [&out, text = writer.take_text()] { out.write(text); };
           });
}

}  // namespace

void add_snapshot_command(Command& tool) {
    Command command = tool.subcommand("snapshot", "Write the snapshot of a faithful client, or of one with departures");
    auto& options = command.action(run_snapshot);
    add_selection_options(command, options.selection);
    command.option("--center", "LB", options.center,
                   "Give positions relative to this landblock, as a client centred on it has them");
    add_rules_option(command, options.rules);
    command.builds_world();
    command.writes_output();
    command.runs_in_parallel();
    command.examples({"datfixture snapshot --demo --landblock 7F7F -o faithful.jsonl",
                      "datfixture snapshot --demo --all --center A9B4 --rules acdream-2026-06 -o june.jsonl.zst"});
}

}  // namespace datscope::tools
