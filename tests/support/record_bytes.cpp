#include "tests/support/record_bytes.hpp"

#include <algorithm>

namespace datscope::testing {
namespace {

/// Appends the primitives of docs/model/dat-format.md section 3.
class Packer {
public:
    explicit Packer(const RecordBase& record) : trailing_(record.trailing_bytes) { put(record.id); }

    /// Values that are laid out in memory as they are in the record.
    template <class... T>
    void put(const T&... values) {
        (append(&values, sizeof(values)), ...);
    }
    void u8(std::size_t value) { put(static_cast<std::uint8_t>(value)); }
    void u16(std::size_t value) { put(static_cast<std::uint16_t>(value)); }
    void u32(std::size_t value) { put(static_cast<std::uint32_t>(value)); }

    template <class Range>
    void all(const Range& values) {
        for (const auto& value : values) put(value);
    }
    template <class Range>
    void list(const Range& values) {
        u32(values.size());
        all(values);
    }

    void compressed_uint(std::size_t value) {
        if (value < 0x80) return u8(value);
        const bool is_short = value < 0x4000;
        u8(is_short ? 0x80 | value >> 8 : 0xC0 | value >> 24);
        u8(is_short ? value : value >> 16);
        if (!is_short) u16(value);
    }
    void packed_id(std::uint32_t offset) {
        if (offset >= 0x4000) u16(0x8000 | offset >> 16);
        u16(offset);
    }
    /// ASCII only.
    void string(std::string_view text) {
        u16(text.size());
        all(text);
        pad();
    }
    void zeros(std::size_t count) { bytes_.resize(bytes_.size() + count); }
    void pad() { zeros((4 - bytes_.size() % 4) % 4); }

    Bytes finish() {
        zeros(trailing_);
        return std::move(bytes_);
    }

private:
    void append(const void* value, std::size_t size) {
        const auto* first = static_cast<const std::uint8_t*>(value);
        bytes_.insert(bytes_.end(), first, first + size);
    }

    Bytes bytes_;
    std::uint32_t trailing_;
};

std::uint32_t bit_if(bool condition, std::uint32_t bit) {
    return condition ? bit : 0;
}

void put_vertices(Packer& out, const std::vector<Vertex>& vertices) {
    out.u32(1);
    out.u32(vertices.size());
    for (const Vertex& vertex : vertices) out.put(vertex.id, std::uint16_t{0}, vertex.position, Vec3{});
}

void put_polygons(Packer& out, const PolygonSet& set) {
    constexpr std::uint8_t no_uvs = 0x4 | 0x8;
    constexpr std::int16_t no_surface = -1;
    for (const Polygon& polygon : set.polygons) {
        out.put(polygon.id, polygon.corner_count, no_uvs, polygon.sides, no_surface, no_surface);
        out.all(set.corners_of(polygon));
    }
}

void put_tag(Packer& out, BspTag tag) {
    const std::string_view name = name_of(tag);
    out.put(name[3], name[2], name[1], name[0]);
}

/// A physics tree has spheres and polygons; a cell tree has neither. A tree without nodes becomes one empty leaf.
void put_tree(Packer& out, const BspTree& tree, bool physics) {
    // A node is visited again after its children, for its sphere. Tests make trees too deep for recursion.
    struct Visit {
        std::int32_t node;
        bool again;
    };
    for (std::vector<Visit> stack{{0, false}}; !stack.empty();) {
        const Visit visit = stack.back();
        stack.pop_back();
        if (visit.node == BspNode::no_child) continue;
        const BspNode node = tree.nodes.empty() ? BspNode() : tree.nodes.at(static_cast<std::size_t>(visit.node));
        if (visit.again) {
            if (physics && node.tag != BspTag::PORT) out.put(node.sphere);
            continue;
        }
        put_tag(out, node.tag);
        if (!node.is_leaf()) {
            out.put(node.plane);
            stack.insert(stack.end(), {{visit.node, true}, {node.negative, false}, {node.positive, false}});
        } else if (physics) {
            out.put(node.leaf_index, std::uint32_t{node.solid}, node.sphere);
            out.list(tree.polygons_of(node));
        } else {
            out.put(node.leaf_index);
        }
    }
}

/// A chain of that many nodes, or one leaf if there is no sphere.
void put_drawing_tree(Packer& out, const DrawingTreeSummary& tree) {
    if (!tree.root_sphere) {
        put_tag(out, BspTag::LEAF);
        return out.u32(0);
    }
    const std::uint32_t count = std::max(tree.node_count, 1U);
    for (std::uint32_t i = 1; i <= count; ++i) {
        put_tag(out, i < count ? BspTag::BPnn : BspTag::BPOL);
        out.put(Plane{{0, 0, 1}, 0});
    }
    for (std::uint32_t i = 0; i < count; ++i) out.put(*tree.root_sphere, std::uint32_t{0});
}

void put_hook(Packer& out, const Hook& hook) {
    constexpr std::array<std::size_t, 27> payload_sizes{0, 4, 4, 28, 0, 0, 4,  16, 12, 16, 12, 16, 8, 40,
                                                        4, 4, 4, 0,  4, 8, 12, 16, 12, 8,  12, 4,  40};
    out.put(hook.type, hook.direction);
    switch (hook.type) {
        case HookType::replace_object:
            out.put(hook.part);
            out.packed_id(hook.reference.value() & 0xFFFFFF);
            return out.pad();
        case HookType::ethereal: return out.u32(hook.ethereal);
        case HookType::scale: return out.put(hook.end, hook.time);
        case HookType::set_omega: return out.put(hook.omega);
    }
    const auto type = static_cast<std::size_t>(hook.type);
    if (type >= payload_sizes.size() || payload_sizes[type] == 0) return;
    out.put(hook.reference);  // A hook that names a record does so first.
    out.zeros(payload_sizes[type] - sizeof(RecordId));
}

void put_pose(Packer& out, const Pose& pose) {
    out.all(pose.part_frames);
    out.u32(pose.hooks.size());
    for (const Hook& hook : pose.hooks) put_hook(out, hook);
}

void put_cell_struct(Packer& out, const CellStruct& shape) {
    out.put(shape.id);
    out.u32(shape.drawing_polygons.polygons.size());
    out.u32(shape.physics_polygons.polygons.size());
    out.u32(shape.portal_polygons.size());
    put_vertices(out, shape.vertices);
    put_polygons(out, shape.drawing_polygons);
    out.all(shape.portal_polygons);
    out.pad();
    put_tree(out, shape.cell_bsp, false);
    put_polygons(out, shape.physics_polygons);
    put_tree(out, shape.physics_bsp, true);
    const bool drawn = shape.drawing_bsp.node_count > 0;
    out.u32(drawn);
    if (drawn) put_drawing_tree(out, shape.drawing_bsp);
    out.pad();
}

void put_cell_numbers(Packer& out, const std::vector<CellId>& cells) {
    for (const CellId cell : cells) out.put(cell.low_word());
}

void put_building(Packer& out, const Building& building) {
    out.put(building.model, building.frame, building.leaf_count);
    out.u32(building.portals.size());
    for (const BuildingPortal& portal : building.portals) {
        out.put(portal.flags, portal.other_cell.low_word(), portal.other_portal);
        out.u16(portal.visible_cells.size());
        put_cell_numbers(out, portal.visible_cells);
        out.pad();
    }
}

}  // namespace

Bytes to_bytes(const GfxObj& record) {
    Packer out(record);
    const std::uint32_t flags = record.flags | bit_if(static_cast<bool>(record.degrade), GfxObj::has_degrade);
    out.put(flags);
    out.compressed_uint(record.surfaces.size());
    out.all(record.surfaces);
    put_vertices(out, record.vertices);
    if (flags & GfxObj::has_physics) {
        out.compressed_uint(record.physics_polygons.polygons.size());
        put_polygons(out, record.physics_polygons);
        put_tree(out, record.physics_bsp, true);
    }
    out.put(record.sort_center);
    if (flags & GfxObj::has_drawing) {
        out.compressed_uint(record.drawing_polygons.polygons.size());
        put_polygons(out, record.drawing_polygons);
        put_drawing_tree(out, record.drawing_bsp);
    }
    if (flags & GfxObj::has_degrade) out.put(record.degrade);
    return out.finish();
}

Bytes to_bytes(const Setup& record) {
    constexpr std::size_t light_size = 48;
    Packer out(record);
    out.put(record.flags | bit_if(!record.parents.empty(), Setup::has_parents) |
            bit_if(!record.scales.empty(), Setup::has_scales));
    out.list(record.parts);
    out.all(record.parents);
    out.all(record.scales);
    out.list(record.holding_locations);
    out.list(record.connection_points);
    out.u32(record.placements.size());
    for (const Placement& placement : record.placements) {
        out.put(placement.key);
        put_pose(out, placement.pose);
    }
    out.list(record.cylspheres);
    out.list(record.spheres);
    out.put(record.height, record.radius, record.step_up_height, record.step_down_height);
    out.put(record.sorting_sphere, record.selection_sphere, record.light_count);
    out.zeros(light_size * record.light_count);
    out.put(record.default_animation, record.default_script, record.default_motion_table, record.default_sound_table,
            record.default_script_table);
    return out.finish();
}

Bytes to_bytes(const Animation& record) {
    Packer out(record);
    out.put(record.flags | bit_if(!record.position_frames.empty(), Animation::has_position_frames), record.part_count);
    out.u32(record.frames.size());
    out.all(record.position_frames);
    for (const Pose& pose : record.frames) put_pose(out, pose);
    return out.finish();
}

Bytes to_bytes(const Environment& record) {
    Packer out(record);
    out.u32(record.cell_structs.size());
    for (const CellStruct& shape : record.cell_structs) put_cell_struct(out, shape);
    return out.finish();
}

Bytes to_bytes(const Scene& record) {
    Packer out(record);
    out.u32(record.objects.size());
    for (const SceneObject& object : record.objects) {
        out.put(object.model, object.frame, object.frequency, object.displace_x, object.displace_y, object.min_scale,
                object.max_scale, object.max_rotation, object.min_slope, object.max_slope);
        out.put(std::uint32_t{object.align}, std::uint32_t{object.orient}, std::uint32_t{object.weenie});
    }
    return out.finish();
}

Bytes to_bytes(const Region& record) {
    constexpr std::size_t empty_calendar = 36, empty_sky = 20, empty_list = 4, misc_size = 24;
    Packer out(record);
    out.put(record.number, record.version);
    out.string(record.name);
    out.put(record.land_defs, record.height_table);
    out.zeros(empty_calendar);
    const std::uint32_t mask = record.parts_mask | bit_if(!record.scene_types.empty(), Region::has_scene_types);
    out.put(mask);
    if (mask & Region::has_sky) out.zeros(empty_sky);
    if (mask & Region::has_sound) out.zeros(empty_list);
    if (mask & Region::has_scene_types) out.u32(record.scene_types.size());
    for (const SceneType& type : record.scene_types) {
        out.put(type.sound_index);
        out.list(type.scenes);
    }
    out.u32(record.terrain_types.size());
    for (const TerrainType& type : record.terrain_types) {
        out.string(type.name);
        out.put(type.color);
        out.list(type.scene_types);
    }
    // The land surface: its type and size, then four lists, of which the first holds all the other references.
    out.zeros(8);
    out.u32(record.other_references.size());
    for (const RecordId id : record.other_references) out.put(std::uint32_t{0}, id);
    out.zeros(3 * empty_list);
    if (mask & Region::has_misc) out.zeros(misc_size);
    return out.finish();
}

Bytes to_bytes(const DegradeTable& record) {
    Packer out(record);
    out.list(record.levels);
    return out.finish();
}

Bytes to_bytes(const LandBlock& record) {
    Packer out(record);
    out.put(std::uint32_t{record.has_info}, record.terrain, record.height_indices);
    out.pad();
    return out.finish();
}

Bytes to_bytes(const LandBlockInfo& record) {
    constexpr std::size_t bucket_count = 8;
    Packer out(record);
    out.put(record.cell_count);
    out.list(record.static_objects);
    out.u16(record.buildings.size());
    out.u16(record.restrictions.has_value());
    for (const Building& building : record.buildings) put_building(out, building);
    if (record.restrictions) {
        out.u16(record.restrictions->size());
        out.u16(bucket_count);
        out.all(*record.restrictions);
    }
    return out.finish();
}

Bytes to_bytes(const EnvCell& record) {
    Packer out(record);
    const std::uint32_t flags = record.flags | bit_if(!record.static_objects.empty(), EnvCell::has_statics) |
                                bit_if(record.restriction_object != 0, EnvCell::has_restriction);
    out.put(flags, record.id);
    out.u8(record.surfaces.size());
    out.u8(record.portals.size());
    out.u16(record.visible_cells.size());
    for (const RecordId surface : record.surfaces) out.u16(surface.value());
    out.u16(record.environment.value());
    out.put(record.cell_struct, record.frame);
    for (const CellPortal& portal : record.portals) {
        out.put(portal.flags, portal.polygon, portal.other_cell.low_word(), portal.other_portal);
    }
    put_cell_numbers(out, record.visible_cells);
    if (flags & EnvCell::has_statics) out.list(record.static_objects);
    if (flags & EnvCell::has_restriction) out.put(record.restriction_object);
    return out.finish();
}

Bytes to_bytes(const AnyRecord& record) {
    return std::visit([](const auto& alternative) { return to_bytes(alternative); }, record);
}

}  // namespace datscope::testing
