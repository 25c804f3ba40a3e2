#include "datscope/physics/object.hpp"

#include "datscope/physics/population.hpp"
#include "libphysics/world/object_making.hpp"

namespace datscope {
namespace {

namespace bits = physics_state;

constexpr std::uint32_t dat_object_state =
    bits::is_static | bits::report_collisions | bits::gravity | bits::lighting_on | bits::edge_slide;
constexpr std::uint32_t marker_state = bits::ethereal | bits::ignore_collisions;

Object without_parts(const Model& model, ObjectKind kind, const Position& position, std::uint32_t state) {
    return {.kind = kind,
            .source = shape_source(model, kind, (state & bits::has_physics_bsp) != 0),
            .model_id = model.id,
            .model = &model,
            .home = position.cell,
            .state = state,
            .frame = Transform(position.frame)};
}

void add_parts(Object& object, float offset_scale) {
    object.parts.reserve(object.model->parts.size());
    for (const ModelPart& part : object.model->parts) {
        // Quirk: a part without a pose stays at the corner of the landblock.
        object.parts.push_back({part.mesh,
                                part.pose ? Transform(compose(object.frame, *part.pose, offset_scale)) : Transform(),
                                part.default_scale, part.billboard});
    }
    if (object.scale != 1) scale_in_place(object, object.scale);
}

std::uint32_t marker_state_of(RecordId model_id) {
    return model_id.top_byte() == 0 ? marker_state : 0;
}

}  // namespace

std::uint32_t dat_state_of(const Model& model) {
    std::uint32_t state = dat_object_state;
    if (model.has_physics_bsp) state |= bits::has_physics_bsp;
    if (model.setup && model.setup->default_animation) state |= bits::has_default_animation;
    if (model.setup && model.setup->default_script) state |= bits::has_default_script;
    return state;
}

void begin_object(Object& object, const ModelOutline& outline, RecordId model_id, ObjectKind kind,
                  const Position& position) {
    const bool has_physics_bsp = (outline.state & bits::has_physics_bsp) != 0;
    object = {
        .kind = kind,
        .source = kind == ObjectKind::building ? shape_source(*outline.model, kind, has_physics_bsp) : outline.source,
        .model_id = model_id,
        .model = outline.model,
        .home = position.cell,
        .state = outline.state | marker_state_of(model_id),
        .frame = Transform(position.frame),
        .parts = std::move(object.parts),
        .cells = std::move(object.cells)};
    object.parts.clear();
    object.cells.clear();
}

void pose_parts(Object& object) {
    if (object.parts.empty()) add_parts(object, 1);
}

ShapeSource shape_source(const Model& model, ObjectKind kind, bool has_physics_bsp) {
    if (kind == ObjectKind::building) {
        const PartMesh* shell = model.parts.empty() ? nullptr : model.parts.front().mesh;
        return shell != nullptr && shell->physics ? ShapeSource::bsp : ShapeSource::none;
    }
    if (has_physics_bsp) return ShapeSource::bsp;
    if (!model.cylspheres().empty()) return ShapeSource::cylsphere;
    return model.spheres().empty() ? ShapeSource::none : ShapeSource::sphere;
}

bool Object::is_solid() const {
    // A shell is not in an object list, so its state is never asked.
    if (kind == ObjectKind::building) return source != ShapeSource::none && !second_building;
    if ((state & (bits::ethereal | bits::is_static)) == bits::ethereal) return false;
    return source != ShapeSource::none && (state & marker_state) != marker_state;
}

std::optional<bool> Object::is_open() const {
    if (weenie == nullptr || !weenie->is_door()) return std::nullopt;
    return pose->request.command == motion_command::on;
}

Object make_object(const Model& model, RecordId model_id, ObjectKind kind, const Position& position) {
    Object object = without_parts(model, kind, position, dat_state_of(model) | marker_state_of(model_id));
    object.model_id = model_id;
    pose_parts(object);
    return object;
}

void scale_in_place(Object& object, float scale) {
    object.scale = scale;
    object.extent = Object::everywhere;
    for (std::size_t i = 0; i < object.parts.size(); ++i) {
        object.parts[i].scale = narrow(wide(object.model->parts[i].default_scale) * double{scale});
    }
}

Object make_server_object(const Model& model, const Position& position, float scale, std::uint32_t state) {
    Object object = without_parts(model, ObjectKind::server, position, state);
    object.scale = scale;
    add_parts(object, scale);
    return object;
}

Object make_server_object(const Model& model, const Position& position, float scale, std::uint32_t state,
                          const RestPose* pose) {
    Object object = make_server_object(model, position, scale, state);
    object.pose = pose;
    for (std::size_t i = 0; pose != nullptr && i < object.parts.size(); ++i) {
        // Quirk: a part that the pose lacks stays where it was when the object was made, by the landblock's corner.
        object.parts[i].frame =
            Transform(i < pose->part_frames.size() ? compose(object.frame, pose->part_frames[i], scale)
                                                   : model.parts[i].pose.value_or(Frame()));
    }
    return object;
}

std::vector<Shape> shapes_of(const Object& object) {
    return shapes_of(object, object.source);
}

std::vector<Shape> shapes_of(const Object& object, ShapeSource source) {
    std::vector<Shape> shapes;
    std::uint32_t index = 0;
    const auto add_primitive = [&](const Vec3& point, float radius, float height) {
        const Frame frame{narrow(object.frame.out(wide(point) * double{object.scale})), {}};
        shapes.push_back({source, index++, frame, {}, nullptr, 1, radius * object.scale, height * object.scale});
    };
    if (source == ShapeSource::bsp) {
        for (const Part& part : object.parts) {
            if (part.mesh->physics) {
                shapes.push_back(
                    {source, index, part.frame.frame(), part.mesh->id, &*part.mesh->physics, part.scale.z});
            }
            if (object.kind == ObjectKind::building) break;
            ++index;
        }
    } else if (source == ShapeSource::cylsphere) {
        for (const CylSphere& shape : object.model->cylspheres()) add_primitive(shape.base, shape.radius, shape.height);
    } else if (source == ShapeSource::sphere) {
        for (const Sphere& shape : object.model->spheres()) add_primitive(shape.center, shape.radius, 0);
    }
    return shapes;
}

std::string_view name_of(ObjectKind kind) {
    constexpr std::array<std::string_view, 5> names{"building", "static", "interior", "scenery", "server"};
    return names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(ShapeSource source) {
    constexpr std::array<std::string_view, 4> names{"bsp", "cylsphere", "sphere", "none"};
    return names[static_cast<std::size_t>(source)];
}

}  // namespace datscope
