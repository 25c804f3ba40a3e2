#include "tools/json/record_json.hpp"

#include "libdat/records/id_index.hpp"
#include "tools/json/world_json.hpp"

namespace datscope::tools {
namespace {

/// A part that a record's flags can leave out: null then, and otherwise whatever `write` makes under the same key.
template <class Write>
void if_flagged(JsonWriter& json, bool present, std::string_view key, const Write& write) {
    if (present) return write(key);
    json.key(key).null();
}

void write_vertices(JsonWriter& json, const std::vector<Vertex>& vertices) {
    json.objects("vertices", vertices,
                 [&](const Vertex& vertex) { json.field("id", vertex.id).field("position", vertex.position); });
}

void write_polygon_fields(JsonWriter& json, const PolygonSet& set, const Polygon& polygon) {
    json.field("id", polygon.id).field("sides", polygon.sides).field("vertices", set.corners_of(polygon));
}

void write_physics(JsonWriter& json, const PolygonSet& set, const BspTree& tree) {
    json.objects("physics_polygons", set.polygons,
                 [&](const Polygon& polygon) { write_polygon_fields(json, set, polygon); });
    write_bsp(json.key("physics_bsp"), tree.nodes, [&tree](std::size_t at) { return tree.polygons[at]; });
}

void write_drawing_counts(JsonWriter& json, const PolygonSet& set, const DrawingTreeSummary& tree) {
    json.field("drawing_polygon_count", set.polygons.size()).field("drawing_bsp_node_count", tree.node_count);
}

const char* direction_name(std::int32_t direction) {
    if (direction == 0) return "both";
    if (direction == 1) return "forward";
    return direction == -1 ? "backward" : "unknown";
}

void write_pose_fields(JsonWriter& json, const Pose& pose) {
    json.field("part_frames", pose.part_frames).objects("hooks", pose.hooks, [&](const Hook& hook) {
        json.field("type", hook.type).field("direction", direction_name(hook.direction));
        switch (hook.type) {
            case HookType::replace_object: json.field("part", hook.part).field("gfxobj", hook.reference); break;
            case HookType::ethereal: json.field("ethereal", hook.ethereal); break;
            case HookType::scale: json.field("end", hook.end).field("time", hook.time); break;
            case HookType::set_omega: json.field("omega", hook.omega); break;
        }
    });
}

void write_statics(JsonWriter& json, std::string_view key, const std::vector<PlacedModel>& statics) {
    json.objects(key, statics,
                 [&](const PlacedModel& placed) { json.field("model", placed.model).field("frame", placed.frame); });
}

void write_fields(JsonWriter& json, const GfxObj& record) {
    json.field("flags", Hex{record.flags}).field("surface_count", record.surfaces.size());
    write_vertices(json, record.vertices);
    if ((record.flags & GfxObj::has_physics) != 0) {
        write_physics(json, record.physics_polygons, record.physics_bsp);
    } else {
        json.key("physics_polygons").null().key("physics_bsp").null();
    }
    json.field("sort_center", record.sort_center);
    write_drawing_counts(json, record.drawing_polygons, record.drawing_bsp);
    json.field("drawing_bsp_root_sphere", record.drawing_bsp.root_sphere).field("degrade", record.degrade);
}

void write_fields(JsonWriter& json, const Setup& record) {
    json.field("flags", Hex{record.flags}).field("parts", record.parts);
    if_flagged(json, (record.flags & Setup::has_parents) != 0, "parents",
               [&](auto key) { json.field(key, record.parents); });
    if_flagged(json, (record.flags & Setup::has_scales) != 0, "scales",
               [&](auto key) { json.field(key, record.scales); });
    const auto write_attachment = [&](const Attachment& at) {
        json.field("key", at.key).field("part", at.part).field("frame", at.frame);
    };
    json.objects("holding_locations", record.holding_locations, write_attachment);
    json.objects("connection_points", record.connection_points, write_attachment);
    json.objects("placements", record.placements, [&](const Placement& placement) {
        write_pose_fields(json.field("key", placement.key), placement.pose);
    });
    json.objects("cylspheres", record.cylspheres, [&](const CylSphere& shape) {
        json.field("base", shape.base).field("radius", shape.radius).field("height", shape.height);
    });
    json.field("spheres", record.spheres)
        .field("height", record.height)
        .field("radius", record.radius)
        .field("step_up_height", record.step_up_height)
        .field("step_down_height", record.step_down_height)
        .field("sorting_sphere", record.sorting_sphere)
        .field("selection_sphere", record.selection_sphere)
        .field("light_count", record.light_count)
        .field("default_animation", record.default_animation)
        .field("default_script", record.default_script)
        .field("default_motion_table", record.default_motion_table)
        .field("default_sound_table", record.default_sound_table)
        .field("default_script_table", record.default_script_table);
}

void write_fields(JsonWriter& json, const Animation& record) {
    json.field("flags", Hex{record.flags}).field("part_count", record.part_count);
    if_flagged(json, (record.flags & Animation::has_position_frames) != 0, "position_frames",
               [&](auto key) { json.field(key, record.position_frames); });
    json.objects("frames", record.frames, [&](const Pose& pose) { write_pose_fields(json, pose); });
}

void write_fields(JsonWriter& json, const Environment& record) {
    json.objects("cell_structs", record.cell_structs, [&](const CellStruct& room) {
        write_vertices(json.field("id", room.id), room.vertices);
        const PolygonSet& drawn = room.drawing_polygons;
        const IdIndex index(drawn.polygons);
        json.objects("portal_polygons", room.portal_polygons, [&](std::uint16_t id) {
            write_polygon_fields(json, drawn, drawn.polygons[index.position_of(id).value()]);
        });
        write_bsp(json.key("cell_bsp"), room.cell_bsp.nodes, nullptr);
        write_physics(json, room.physics_polygons, room.physics_bsp);
        write_drawing_counts(json, drawn, room.drawing_bsp);
    });
}

void write_fields(JsonWriter& json, const Scene& record) {
    json.objects("objects", record.objects, [&](const SceneObject& object) {
        json.field("model", object.model)
            .field("frame", object.frame)
            .field("frequency", object.frequency)
            .field("displace_x", object.displace_x)
            .field("displace_y", object.displace_y)
            .field("min_scale", object.min_scale)
            .field("max_scale", object.max_scale)
            .field("max_rotation", object.max_rotation)
            .field("min_slope", object.min_slope)
            .field("max_slope", object.max_slope)
            .field("align", object.align)
            .field("orient", object.orient)
            .field("weenie", object.weenie);
    });
}

void write_fields(JsonWriter& json, const Region& record) {
    json.field("number", record.number).field("version", record.version).field("name", record.name);
    const LandDefs& land = record.land_defs;
    json.key("land_defs")
        .begin_object()
        .field("blocks_long", land.blocks_long)
        .field("blocks_wide", land.blocks_wide)
        .field("square_length", land.square_length)
        .field("cells_per_block_side", land.cells_per_block_side)
        .field("vertices_per_cell", land.vertices_per_cell)
        .field("max_object_height", land.max_object_height)
        .field("sky_height", land.sky_height)
        .field("road_width", land.road_width)
        .end_object();
    json.field("height_table", record.height_table).field("parts_mask", Hex{record.parts_mask});
    if_flagged(json, (record.parts_mask & Region::has_scene_types) != 0, "scene_types", [&](auto key) {
        json.objects(key, record.scene_types, [&](const SceneType& type) {
            json.field("sound_index", type.sound_index).field("scenes", type.scenes);
        });
    });
    json.objects("terrain_types", record.terrain_types, [&](const TerrainType& type) {
        json.field("name", type.name).field("color", Hex{type.color}).field("scene_types", type.scene_types);
    });
}

void write_motions(JsonWriter& json, std::string_view key, const std::vector<MotionData>& motions) {
    json.objects(key, motions, [&](const MotionData& motion) {
        json.field("key", Hex{motion.key}).field("bits", motion.bits);
        json.objects("clips", motion.clips, [&](const MotionClip& clip) {
            json.field("animation", clip.animation).field("low", clip.low).field("high", clip.high);
            json.field("rate", clip.rate);
        });
        json.field("velocity", motion.velocity).field("omega", motion.omega);
    });
}

void write_fields(JsonWriter& json, const MotionTable& record) {
    json.field("default_style", Hex{record.default_style});
    json.objects("style_defaults", record.style_defaults, [&](const StyleDefault& usual) {
        json.field("style", Hex{usual.style}).field("command", Hex{usual.command});
    });
    write_motions(json, "cycles", record.cycles);
    write_motions(json, "modifiers", record.modifiers);
    json.objects("links", record.links, [&](const MotionLink& link) {
        write_motions(json.field("key", Hex{link.key}), "motions", link.motions);
    });
}

void write_fields(JsonWriter& json, const DegradeTable& record) {
    json.objects("levels", record.levels, [&](const DegradeLevel& level) {
        json.field("gfxobj", level.gfxobj)
            .field("mode", level.mode)
            .field("min_distance", level.min_distance)
            .field("ideal_distance", level.ideal_distance)
            .field("max_distance", level.max_distance);
    });
}

void write_fields(JsonWriter& json, const LandBlock& record) {
    json.field("has_info", record.has_info).key("terrain").begin_array();
    for (const TerrainWord word : record.terrain) json.value(word.bits);
    json.end_array().field("height_indices", record.height_indices);
}

void write_fields(JsonWriter& json, const LandBlockInfo& record) {
    write_statics(json.field("cell_count", record.cell_count), "static_objects", record.static_objects);
    json.objects("buildings", record.buildings, [&](const Building& building) {
        json.field("model", building.model).field("frame", building.frame).field("leaf_count", building.leaf_count);
        json.objects("portals", building.portals, [&](const BuildingPortal& portal) {
            json.field("flags", Hex{portal.flags})
                .field("other_cell", portal.other_cell)
                .field("other_portal", portal.other_portal)
                .field("visible_cells", portal.visible_cells);
        });
    });
    if_flagged(json, record.restrictions.has_value(), "restrictions", [&](auto key) {
        json.objects(key, *record.restrictions, [&](const Restriction& restriction) {
            json.field("cell", Hex{restriction.cell.value()}).field("object", guid(restriction.object));
        });
    });
}

void write_fields(JsonWriter& json, const EnvCell& record) {
    json.field("flags", Hex{record.flags})
        .field("surface_count", record.surfaces.size())
        .field("environment", record.environment)
        .field("cell_struct", record.cell_struct)
        .field("frame", record.frame);
    json.objects("portals", record.portals, [&](const CellPortal& portal) { write_portal_fields(json, portal); });
    json.field("visible_cells", record.visible_cells);
    if_flagged(json, (record.flags & EnvCell::has_statics) != 0, "static_objects",
               [&](auto key) { write_statics(json, key, record.static_objects); });
    json.field("restriction_object", guid(record.restriction_object));
}

}  // namespace

void write_record_fields(JsonWriter& json, const ParsedRecord& record) {
    std::visit(
        [&json](const auto& parsed) {
            write_fields(json.field("id", parsed.id).field("type", type_name(parsed.dat, parsed.id)), parsed);
        },
        record);
}

void write_portal_fields(JsonWriter& json, const CellPortal& portal) {
    json.field("flags", Hex{portal.flags})
        .field("polygon", portal.polygon)
        .field("other_cell", portal.is_exit() ? CellId() : portal.other_cell)
        .field("other_portal", portal.other_portal);
}

void write_json(JsonWriter& json, const Problem& problem) {
    json.begin_object().field("dat", problem.dat);
    // As Hex, since an entry's id can be 0.
    json.field("record", problem.record ? std::optional(Hex{problem.record->value()}) : std::nullopt);
    json.field("cause", problem.cause).field("severity", problem.severity).field("message", problem.message);
    json.end_object();
}

}  // namespace datscope::tools
