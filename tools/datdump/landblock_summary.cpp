#include <fmt/core.h>

#include <algorithm>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/datdump/dump.hpp"
#include "tools/io/text_table.hpp"
#include "tools/movement/explanation_text.hpp"

namespace datscope::tools {
namespace {

/// Cells of the landblock in the heading go by their last four digits.
std::string short_cell(CellId cell, LandblockId block) {
    return cell.landblock() == block ? fmt::format("{:04X}", cell.low_word()) : to_string(cell);
}

std::string section(std::string_view title, const TextTable& table) {
    return table.empty() ? "" : fmt::format("\n{}\n{}", title, table.text());
}

TextTable object_table() {
    return TextTable({"kind", "model", "cell", "origin", ">scale", "source", ">shapes", "listed in"});
}

void add_object(TextTable& table, const Object& object) {
    std::vector<std::string> cells;
    for (const CellId cell : object.cells) cells.emplace_back(short_cell(cell, object.landblock()));
    if (object.second_building) cells.emplace_back("(second building of its landcell: never collides)");
    if (object.model_id.top_byte() == 0 && !object.is_solid()) cells.emplace_back("(marker: never collides)");
    if (object.leftover) cells.emplace_back("(leftover)");
    if (object.weenie != nullptr) cells.push_back(" " + server_object_name(object));
    table.add_row({object.kind, object.model_id, short_cell(object.home, object.landblock()),
                   point_text(object.frame.origin()), short_number(object.scale), object.source,
                   shapes_of(object).size(), joined(cells, " ")});
}

std::string extent_line(const LandblockStructure& block) {
    const std::optional<Box> extent = extent_of_rooms(block);
    if (!extent) return "";
    const auto& [min, max] = *extent;
    const double outside = std::max({-double{min.x}, -double{min.y}, max.x - landblock_size, max.y - landblock_size});
    return fmt::format("Its rooms span {} to {}{}.\n", point_text(min), point_text(max),
                       outside > 0 ? fmt::format(", up to {} m outside the landblock", short_number(outside)) : "");
}

std::string rooms_section(const LandblockStructure& block, const Selection& selection) {
    TextTable table({"cell", "structure", "middle of floor", ">polygons", ">radius", "restriction", "portals to"});
    for (const Room& room : block.rooms) {
        if (!selection.includes(room.id)) continue;
        std::vector<std::string> portals;
        for (const RoomPortal& portal : room.portals) {
            portals.emplace_back(portal.is_exit() || portal.is_dead_end() ? destination_text(portal)
                                                                          : short_cell(portal.other_cell, block.id));
        }
        if (room.leftover) portals.emplace_back("(leftover)");
        const CollisionMesh& walls = room.shape->physics;
        table.add_row({short_cell(room.id, block.id),
                       fmt::format("{}/{}", to_string(room.shape->environment), room.shape->cell_struct),
                       point_text(middle_of_floor(room).frame.origin), walls.faces.size(),
                       walls.faces.empty() ? "-" : short_number(walls.root_sphere().radius),
                       room.restriction == 0 ? "-" : fmt::format("0x{:08X}", room.restriction), joined(portals, " ")});
    }
    return section("Rooms", table);
}

std::string restricted_section(const LandblockStructure& block, const Selection& selection) {
    TextTable table({"cell", "restriction"});
    for (std::uint16_t number = 1; number <= CellId::landcells_per_block; ++number) {
        const CellId cell(block.id, number);
        const std::uint32_t restriction = block.landcells[number - 1U].restriction;
        if (restriction != 0 && selection.includes(cell))
            table.add_row({short_cell(cell, block.id), fmt::format("0x{:08X}", restriction)});
    }
    return section("Restricted landcells", table);
}

std::string dropped_section(const LandblockObjects& block, const Selection& selection) {
    TextTable table({"kind", "model", "origin", "reason"});
    bool has_server_rows = false;
    for (const DroppedObject& dropped : block.dropped) {
        if (!selection.includes(dropped)) continue;
        const bool is_sent = dropped.kind == ObjectKind::server;
        has_server_rows |= is_sent;
        table.add_row({is_sent ? fmt::format("server 0x{:08X}", dropped.index) : plain_text(dropped.kind),
                       dropped.model_id, point_text(dropped.frame.origin), dropped.reason});
    }
    return section(
        has_server_rows ? "Named by the DATs or the server but not created" : "Named by the DATs but not created",
        table);
}

std::string rejected_section(const World& world, const LandblockStructure& block, const Selection& selection) {
    TextTable table({"vertex", "scene", ">index", "model", "origin", "failed test"});
    for_each_scenery_candidate(world, block, [&](const SceneryCandidate& candidate) {
        const RecordId model = candidate.description->model;
        if (candidate.rejected_by && selection.includes(candidate.position.cell) && selection.includes_model(model)) {
            table.add_row({fmt::format("{},{}", candidate.column, candidate.row), candidate.scene, candidate.index,
                           model, point_text(candidate.position.frame.origin), *candidate.rejected_by});
        }
        return true;
    });
    return section("Rejected scenery", table);
}

std::string terrain_line(const LandblockStructure& block) {
    if (!block.terrain) return "No terrain.";
    float lowest = block.terrain->vertex(0, 0).z;
    float highest = lowest;
    for (int i = 0; i < 81; ++i) {
        lowest = std::min(lowest, block.terrain->vertex(i / 9, i % 9).z);
        highest = std::max(highest, block.terrain->vertex(i / 9, i % 9).z);
    }
    const Water water = block.terrain->water();
    return fmt::format("Terrain from {} to {} m, {}.", short_number(lowest), short_number(highest),
                       water == Water::none      ? "dry"
                       : water == Water::partial ? "partly water"
                                                 : "all water, so a wall to walkers");
}

}  // namespace

std::string object_summary(const World& world, const Object& object) {
    TextTable table = object_table();
    add_object(table, object);
    return fmt::format("Object in landblock {}\n{}  {}\n\n", to_string(object.landblock()), table.text(),
                       teleloc(PlacesToGo(world)(object.position())));
}

std::string landblock_summary(const World& world, const LandblockObjects& block, const Selection& selection,
                              bool with_rejected) {
    const LandblockStructure& structure = *block.structure;
    TextTable objects = object_table();
    for (const Object& object : block.objects) {
        if (selection.includes(object)) add_object(objects, object);
    }
    std::string text;
    if (selection.models.empty()) {
        const auto solid = static_cast<std::size_t>(std::ranges::count_if(block.objects, &Object::is_solid));
        text = fmt::format("Landblock {}: {} ({} solid), {}. {}\n", to_string(structure.id),
                           counted(block.objects.size(), "object"), with_commas(solid),
                           counted(structure.rooms.size(), "room"), terrain_line(structure));
        text += extent_line(structure) + section("Objects", objects) + rooms_section(structure, selection) +
                restricted_section(structure, selection);
    } else {
        text = fmt::format("Landblock {}\n{}", to_string(structure.id), objects.empty() ? "" : objects.text());
    }
    text += dropped_section(block, selection);
    if (with_rejected) text += rejected_section(world, structure, selection);
    return text + "\n";
}

}  // namespace datscope::tools
