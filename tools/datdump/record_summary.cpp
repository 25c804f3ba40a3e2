#include <fmt/core.h>

#include "datscope/physics/place_text.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/datdump/dump.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

std::string polygon_table(const FaceSet& set) {
    TextTable table({">polygon", ">corners", "normal", ">d"});
    for (const Face& face : set.faces) {
        table.add_row({face.id, face.corner_count, face.has_plane ? point_text(face.plane.normal) : "no area",
                       face.has_plane ? short_number(face.plane.d) : ""});
    }
    return table.empty() ? "" : table.text();
}

std::string shape_table(const Object& object) {
    TextTable table({"shape", ">index", "at", "size"});
    for (const Shape& shape : shapes_of(object)) {
        std::string size = "radius " + short_number(shape.radius);
        if (shape.type == ShapeSource::cylsphere) size += ", height " + short_number(shape.height);
        if (shape.type == ShapeSource::bsp) {
            size = fmt::format("{}, {}, scale {}", to_string(shape.gfxobj),
                               counted(shape.mesh->faces.size(), "polygon"), short_number(shape.scale));
        }
        table.add_row({shape.type, shape.index, point_text(shape.frame.origin), size});
    }
    return table.empty() ? "" : table.text();
}

struct Description {
    const World& world;

    std::string model(RecordId id) const {
        const Model* prepared = world.model(id);
        if (prepared == nullptr) return "";
        if (prepared->dropped) return fmt::format("  No object can be made of it: {}.\n", name_of(*prepared->dropped));
        const Object object = make_object(*prepared, id, ObjectKind::static_object, {});
        return fmt::format("  Shape source: {}. Pose: {}.\n{}", name_of(object.source), name_of(prepared->pose_source),
                           shape_table(object));
    }

    std::string operator()(const GfxObj& record) const {
        return fmt::format("{}, {}, {}\n{}{}", counted(record.vertices.size(), "vertex", "vertices"),
                           counted(record.physics_polygons.polygons.size(), "physics polygon"),
                           counted(record.drawing_polygons.polygons.size(), "drawing polygon"), model(record.id),
                           polygon_table(make_faces(record.vertices, record.physics_polygons)));
    }
    std::string operator()(const Setup& record) const {
        return fmt::format("{}, {}, {}; steps up {} m and down {} m\n{}", counted(record.parts.size(), "part"),
                           counted(record.cylspheres.size(), "cylsphere"), counted(record.spheres.size(), "sphere"),
                           short_number(record.step_up_height), short_number(record.step_down_height),
                           model(record.id));
    }
    std::string operator()(const Animation& record) const {
        return fmt::format("{} of {}\n", counted(record.frames.size(), "frame"), counted(record.part_count, "part"));
    }
    std::string operator()(const Environment& record) const {
        TextTable table({">CellStruct", ">physics polygons", ">portals"});
        for (const CellStruct& room : record.cell_structs) {
            table.add_row({room.id, room.physics_polygons.polygons.size(), room.portal_polygons.size()});
        }
        return counted(record.cell_structs.size(), "CellStruct") + "\n" + table.text();
    }
    std::string operator()(const Scene& record) const {
        TextTable table({"model", ">frequency", "scale", "made by"});
        for (const SceneObject& object : record.objects) {
            table.add_row({object.model, short_number(object.frequency),
                           short_number(object.min_scale) + " to " + short_number(object.max_scale),
                           object.weenie ? "server" : "client"});
        }
        return counted(record.objects.size(), "object") + "\n" + table.text();
    }
    std::string operator()(const Region& record) const {
        return fmt::format("{}, {}, heights from {} to {} m\n", counted(record.terrain_types.size(), "terrain type"),
                           counted(record.scene_types.size(), "scene type"), short_number(record.height_table.front()),
                           short_number(record.height_table.back()));
    }
    std::string operator()(const DegradeTable& record) const {
        return counted(record.levels.size(), "level") +
               (record.levels.empty()
                    ? "\n"
                    : "; the first, which collides, is " + to_string(record.levels.front().gfxobj) + "\n");
    }
    std::string operator()(const MotionTable& record) const {
        TextTable table({"cycle", "Animation", ">low", ">high", ">rate"});
        for (const MotionData& cycle : record.cycles) {
            for (const MotionClip& clip : cycle.clips)
                table.add_row({RecordId(cycle.key), clip.animation, clip.low, clip.high, short_number(clip.rate)});
        }
        return fmt::format("default style 0x{:08X}, {}, {}, {}\n{}", record.default_style,
                           counted(record.cycles.size(), "cycle"), counted(record.modifiers.size(), "modifier"),
                           counted(record.links.size(), "link"), table.empty() ? "" : table.text());
    }
    std::string operator()(const LandBlock& record) const {
        return fmt::format("{} an info record; --landblock {} shows its collision\n",
                           record.has_info ? "with" : "without", to_string(LandblockId::of(record.id)));
    }
    std::string operator()(const LandBlockInfo& record) const {
        return fmt::format("{}, {}, {}\n", counted(record.buildings.size(), "building"),
                           counted(record.static_objects.size(), "static"), counted(record.cell_count, "counted room"));
    }
    std::string operator()(const EnvCell& record) const {
        std::string text =
            fmt::format("CellStruct {} of {} at {}, {}, {}\n", record.cell_struct, to_string(record.environment),
                        point_text(record.frame.origin), counted(record.portals.size(), "portal"),
                        counted(record.static_objects.size(), "static"));
        TextTable portals({">portal polygon", "leads to"});
        for (const CellPortal& portal : record.portals) {
            portals.add_row({portal.polygon, destination_text(portal)});
        }
        if (!portals.empty()) text += portals.text();
        const auto block = world.structure(LandblockId::of(record.id));
        const Room* room = block->room(CellId(record.id.value()));
        if (room == nullptr) return text;
        return text + polygon_table(room->shape->physics) + "  " + teleloc(PlacesToGo(world)(middle_of_floor(*room))) +
               "\n";
    }
};

}  // namespace

std::string record_summary(const World& world, const ParsedRecord& record) {
    return std::visit(
        [&world](const auto& parsed) {
            return fmt::format("{} {}: {}", type_name(parsed.dat, parsed.id), to_string(parsed.id),
                               Description{world}(parsed));
        },
        record);
}

}  // namespace datscope::tools
