// The portal records that describe shapes (docs/model/dat-format.md section 5).
#include "libdat/records/bodies.hpp"
#include "libdat/records/geometry.hpp"
#include "libdat/records/hooks.hpp"

namespace datscope {
namespace {

static_assert(sizeof(Frame) == 28 && sizeof(Attachment) == 36 && sizeof(CylSphere) == 20 && sizeof(Sphere) == 16 &&
                  sizeof(DegradeLevel) == 20,
              "these are read as they are stored");

constexpr std::size_t light_size = 48;
constexpr std::size_t least_cell_struct_size = 64;

std::uint64_t least_pose_size(std::uint64_t part_count) {
    return part_count * sizeof(Frame) + 4;
}

void read_cell_struct(Reader& in, CellStruct& room) {
    room.id = in.u32("CellStruct id");
    const std::uint32_t drawing_count = in.u32("drawing polygon count");
    const std::uint32_t physics_count = in.u32("physics polygon count");
    const std::uint32_t portal_count = in.u32("portal count");
    read_vertices(in, room.vertices);
    read_polygons(in, drawing_count, room.drawing_polygons);
    in.values(room.portal_polygons, portal_count, "portal polygons");
    in.pad();
    read_cell_bsp(in, room.cell_bsp);
    read_polygons(in, physics_count, room.physics_polygons);
    read_physics_bsp(in, room.physics_bsp);
    room.drawing_bsp = in.u32("drawing BSP switch") != 0 ? read_drawing_bsp(in) : DrawingTreeSummary{};
    in.pad();
    if (in.failed()) return;

    PolygonCheck check(in, room.vertices);
    check.portals(room.drawing_polygons, room.portal_polygons);
    check.physics(room.physics_polygons, room.physics_bsp);
}

}  // namespace

void read_body(Reader& in, GfxObj& record) {
    record.flags = in.u32("flags");
    in.values(record.surfaces, in.compressed_uint("surface count"), "surfaces");
    read_vertices(in, record.vertices);

    const bool has_physics = (record.flags & GfxObj::has_physics) != 0;
    read_polygons(in, has_physics ? in.compressed_uint("physics polygon count") : 0, record.physics_polygons);
    if (has_physics) {
        read_physics_bsp(in, record.physics_bsp);
    } else {
        record.physics_bsp.nodes.clear();
        record.physics_bsp.polygons.clear();
    }
    record.sort_center = in.vec3("sort center");

    const bool has_drawing = (record.flags & GfxObj::has_drawing) != 0;
    read_polygons(in, has_drawing ? in.compressed_uint("drawing polygon count") : 0, record.drawing_polygons);
    record.drawing_bsp = has_drawing ? read_drawing_bsp(in) : DrawingTreeSummary{};
    record.degrade = (record.flags & GfxObj::has_degrade) != 0 ? in.id("degrade table") : RecordId();

    if (has_physics && !in.failed())
        PolygonCheck(in, record.vertices).physics(record.physics_polygons, record.physics_bsp);
}

void read_body(Reader& in, Setup& record) {
    record.flags = in.u32("flags");
    in.values(record.parts, in.u32("part count"), "parts");
    const std::size_t part_count = record.parts.size();
    in.values(record.parents, (record.flags & Setup::has_parents) != 0 ? part_count : 0, "parent parts");
    in.values(record.scales, (record.flags & Setup::has_scales) != 0 ? part_count : 0, "part scales");
    in.values(record.holding_locations, in.u32("holding location count"), "holding locations");
    in.values(record.connection_points, in.u32("connection point count"), "connection points");
    record.placements.resize(in.count("placement count", 4 + least_pose_size(part_count)));
    for (Placement& placement : record.placements) {
        placement.key = in.i32("placement key");
        placement.pose = read_pose(in, part_count);
    }
    in.values(record.cylspheres, in.u32("cylsphere count"), "cylspheres");
    in.values(record.spheres, in.u32("sphere count"), "spheres");
    record.height = in.f32("height");
    record.radius = in.f32("radius");
    record.step_up_height = in.f32("step-up height");
    record.step_down_height = in.f32("step-down height");
    record.sorting_sphere = in.sphere("sorting sphere");
    record.selection_sphere = in.sphere("selection sphere");
    record.light_count = static_cast<std::uint32_t>(in.count("light count", light_size));
    in.skip(record.light_count * light_size, "lights");
    record.default_animation = in.id("default animation");
    record.default_script = in.id("default script");
    record.default_motion_table = in.id("default motion table");
    record.default_sound_table = in.id("default sound table");
    record.default_script_table = in.id("default script table");
}

const Pose* Setup::placement(std::int32_t key) const {
    for (const Placement& candidate : placements) {
        if (candidate.key == key) return &candidate.pose;
    }
    return nullptr;
}

void read_body(Reader& in, Animation& record) {
    record.flags = in.u32("flags");
    record.part_count = in.u32("part count");
    record.frames.resize(in.count("frame count", least_pose_size(record.part_count)));
    const bool has_positions = (record.flags & Animation::has_position_frames) != 0;
    in.values(record.position_frames, has_positions ? record.frames.size() : 0, "position frames");
    for (Pose& pose : record.frames) pose = read_pose(in, record.part_count);
}

void read_body(Reader& in, Environment& record) {
    record.cell_structs.resize(in.count("CellStruct count", least_cell_struct_size));
    for (CellStruct& room : record.cell_structs) {
        if (!in.failed()) read_cell_struct(in, room);
    }
}

void read_body(Reader& in, DegradeTable& record) {
    in.values(record.levels, in.u32("level count"), "degrade levels");
}

}  // namespace datscope
