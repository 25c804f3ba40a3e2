// datfixture openac
#include <fmt/core.h>

#include <set>

#include "datscope/dat/id_text.hpp"
#include "datscope/dat/record_type.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/cli/context.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/cli/selection_options.hpp"
#include "tools/datfixture/commands.hpp"
#include "tools/json/printable.hpp"
#include "tools/openac/fixture.hpp"

namespace datscope::tools {
namespace {

struct OpenacOptions {
    std::vector<std::string> ids;
    std::optional<std::string> dat;
    SelectionOptions selection;
    std::optional<std::string> center;
};

struct Wanted {
    std::map<RecordId, const CollisionMesh*> gfxobjs;
    std::set<CellId> rooms;
};

void add_record(const World& world, const FoundRecord& found, Wanted& wanted) {
    const RecordId id = found.entry.id;
    const RecordType type = type_of(found.dat, id);
    std::vector<const PartMesh*> meshes;
    if (type == RecordType::envcell) {
        wanted.rooms.insert(CellId(id.value()));
    } else if (type == RecordType::gfxobj) {
        if (const PartMesh* mesh = world.part_mesh(id)) meshes.push_back(mesh);
    } else if (type != RecordType::setup) {
        refuse(fmt::format("{} is of the type {}; give a GfxObj, a Setup or an EnvCell, or --landblock", to_string(id),
                           type_name(found.dat, id)));
    } else if (const Model* model = world.model(id)) {
        for (const ModelPart& part : model->parts) meshes.push_back(part.mesh);
    }
    if (meshes.empty()) return;

    std::erase_if(meshes, [](const PartMesh* mesh) { return mesh == nullptr || !mesh->physics; });
    if (meshes.empty()) {
        refuse(fmt::format(
            "{0} has no physics BSP, so OpenAC has no fixture for it; datdump {0} shows what it collides with",
            to_string(id)));
    }
    for (const PartMesh* mesh : meshes) wanted.gfxobjs.emplace(mesh->id, &*mesh->physics);
}

void add_selection(const World& world, const Selection& selection, Wanted& wanted) {
    for (const LandblockId id : selection.landblocks) {
        const LandblockObjects block = world.build_objects(id);
        wanted.gfxobjs.merge(used_geometry(block, selection).gfxobjs);
        for (const Room& room : block.structure->rooms) {
            if (selection.models.empty() && selection.includes(room.id)) wanted.rooms.insert(room.id);
        }
    }
}

void run_openac(Context& context, const OpenacOptions& options) {
    if (options.ids.empty() && !options.selection.given()) refuse("name GfxObjs or EnvCells, or give --landblock LB");
    std::optional<LandblockId> center;
    if (options.center) center = require(parse_landblock(*options.center));

    const World& world = context.world();
    Wanted wanted;
    for (const std::string& text : options.ids)
        add_record(world, require_record(context, text, parse_dat_choice(options.dat)), wanted);
    if (options.selection.given()) add_selection(world, resolve_selection(context, options.selection), wanted);

    const std::filesystem::path folder = context.output_folder();
    // Listed last, so that a reader who goes away does not stop the writing.
    std::string listing;
    const auto write = [&](const std::string& name, const std::string& text) {
        write_file(folder / name, text);
        listing += to_utf8(folder / name) + "\n";
    };
    for (const auto& [id, mesh] : wanted.gfxobjs)
        write(to_string(id) + ".gfxobj.json", openac_gfxobj_fixture(id, *mesh));
    for (const CellId id : wanted.rooms) {
        // A room that is not present has been reported.
        const auto block = world.structure(id.landblock());
        if (const Room* room = block->room(id))
            write(to_string(id) + ".json", openac_cell_fixture(*room, center.value_or(block->id)));
    }
    if (listing.empty())
        context.say("note: nothing was written: there is no usable room or physics BSP in what was named");
    context.out().write(printable(listing));
}

}  // namespace

void add_openac_command(Command& tool) {
    Command command = tool.subcommand("openac", "Write GfxObjs and EnvCells as OpenAC's test fixtures");
    auto& options = command.action(run_openac);
    command.option("ID", "", options.ids, "GfxObjs and EnvCells; a Setup stands for its parts that have a physics BSP");
    add_dat_choice_option(command, options.dat);
    add_selection_options(command, options.selection);
    command.option("--center", "LB", options.center,
                   "The client's streaming centre (default: each cell's own landblock)");
    command.builds_world();
    command.writes_folder("The folder to write into");
    command.examples({"datfixture openac --demo 0x01000015 0x7F7F0105 -o fixtures",
                      "datfixture openac --demo --landblock 7F7E -o fixtures"});
}

}  // namespace datscope::tools
