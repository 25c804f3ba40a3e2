#include "tools/dataudit/spawn_list.hpp"

#include <fmt/core.h>

#include "tools/io/text_table.hpp"
#include "tools/json/query_json.hpp"

namespace datscope::tools {
namespace {

void write_pose(JsonWriter& json, const Object& object) {
    const RestPose& pose = *object.pose;
    json.key("pose").begin_object().field("animation", pose.animation);
    json.field("animation_frame", pose.animation ? std::optional(pose.animation_frame) : std::nullopt);
    json.key("parts").begin_array();
    for (const Part& part : object.parts) json.value(part.frame.frame());
    json.end_array().end_object();
}

void write_template_fields(JsonWriter& json, const Weenie& weenie) {
    json.field("name", weenie.name).field("type", weenie.type).field("server_only", weenie.server_only);
    json.field("setup", weenie.setup).field("motion_table", weenie.pose.motion_table).field("scale", weenie.scale);
    json.field("state_without_bsp", Hex{weenie.state}).field("traits", weenie.traits);
}

}  // namespace

void SpawnList::remember(const Finding& finding) {
    if (!finding.instance) return;
    Faults& faults = faults_[finding.instance->guid];
    faults.kinds.push_back(finding.kind);
    for (const Detail& detail : finding.details) {
        if (detail.name == "displaced_to") faults.displaced_to = std::get<Vec3>(detail.value);
    }
}

const SpawnList::Faults& SpawnList::faults_of(const Spawn& spawn) const {
    static const Faults none;
    const auto found = faults_.find(spawn.row->guid);
    return found == faults_.end() ? none : found->second;
}

std::string SpawnList::landblock_text(LandblockId block) const {
    TextTable table({"guid", ">weenie", "spawn", "cell", "origin", "name", "findings"});
    for (const Spawn& spawn : selected_spawns(question_, block)) {
        const InstanceRow& row = *spawn.row;
        std::string name = spawn.weenie != nullptr ? excerpt(spawn.weenie->name) : "-";
        if (spawn.weenie != nullptr && spawn.weenie->server_only) name += " (server only)";
        if (spawn.weenie != nullptr && spawn.weenie->is_door())
            name += question_.server.is_open(row.guid, *spawn.weenie) ? " (open)" : " (closed)";
        table.add_row({RecordId(row.guid), row.wcid, spawn.outcome() ? name_of(*spawn.outcome()) : "never",
                       spawn.position ? spawn.position->cell : row.cell, point_text(row.frame.origin), name,
                       joined(faults_of(spawn).kinds, ", ")});
    }
    return table.empty() ? "" : fmt::format("Landblock {}\n{}\n", to_string(block), table.text());
}

void SpawnList::tell_text(Report& report) const {
    for (const LandblockId block : question_.selection.landblocks) report.tell({[&] { return landblock_text(block); }});
}

void SpawnList::write_instance_fields(JsonWriter& json, const Spawn& spawn) const {
    const Population& population = *question_.server.population;
    const InstanceRow& row = *spawn.row;
    json.field("guid", Hex{row.guid}).field("wcid", row.wcid).field("stated_cell", Hex{row.cell.value()});
    json.field("frame", row.frame).field("is_link_child", row.is_link_child).key("children").begin_array();
    for (const LinkRow& link : population.links_from(row.guid)) json.value(Hex{link.child});
    json.end_array().field("file", population.file_of(row.source)).field("line", row.source.line);
    json.field("spawn", spawn.outcome()).field("findings", faults_of(spawn).kinds);
    if (faults_of(spawn).displaced_to) json.field("displaced_to", faults_of(spawn).displaced_to);
    if (spawn.weenie == nullptr) return;

    write_template_fields(json, *spawn.weenie);
    const bool is_open = question_.server.is_open(row.guid, *spawn.weenie);
    if (spawn.weenie->is_door()) json.field("open", is_open);
    if (!spawn.position) return;
    Object object = make_spawned_object(*question_.world, spawn);
    set_door(*question_.world, object, is_open);
    write_pose(json.field("cell", object.home).field("state", Hex{object.state}), object);
}

void SpawnList::write_instances(JsonWriter& json, Report& report) const {
    json.key("instances").begin_array();
    for (const LandblockId block : question_.selection.landblocks) {
        for (const Spawn& spawn : selected_spawns(question_, block)) {
            write_instance_fields(json.begin_object(), spawn);
            json.end_object();
            report.send_long_json();
        }
    }
    json.end_array();
}

}  // namespace datscope::tools
