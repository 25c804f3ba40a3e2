// Departures in what an object collides with.
#include <algorithm>
#include <array>
#include <glm/common.hpp>

#include "libphysics/audit/departures/steps.hpp"

namespace datscope {
namespace {

/// No client gives a building or a marker anything but what retail does.
bool takes_primitives(const Object& object) {
    return object.kind != ObjectKind::building && (object.state & physics_state::ignore_collisions) == 0;
}

bool has_cylspheres(const Object& object) {
    return takes_primitives(object) && !object.model->cylspheres().empty();
}

bool has_spheres(const Object& object) {
    return takes_primitives(object) && !object.model->spheres().empty();
}

bool has_primitives(const Object& object) {
    return has_cylspheres(object) || has_spheres(object);
}

Shape cylinder(const Vec3& base, float radius, float height) {
    return {.type = ShapeSource::cylsphere, .frame = {base, {}}, .radius = radius, .height = height};
}

bool is_furniture_with_marker(const Object& object) {
    return object.kind == ObjectKind::interior && std::ranges::any_of(object.model->parts, &ModelPart::editor_marker);
}

void drop_editor_markers(Draft& draft) {
    std::erase_if(draft.shapes, [&](const Shape& shape) {
        return shape.type == ShapeSource::bsp && draft.object.model->parts[shape.index].editor_marker;
    });
}

bool has_primitives_beside_bsp(const Object& object) {
    return object.source == ShapeSource::bsp && has_primitives(object);
}

void add_primitives(Draft& draft) {
    const Object& object = draft.object;
    const std::vector<Shape> primitives = shapes_of(object, shape_source(*object.model, object.kind, false));
    draft.shapes.insert(draft.shapes.end(), primitives.begin(), primitives.end());
}

bool is_static_of_primitives(const Object& object) {
    return object.kind == ObjectKind::static_object && object.source != ShapeSource::bsp && has_primitives(object);
}

void drop_primitives(Draft& draft) {
    std::erase_if(draft.shapes, [](const Shape& shape) { return shape.type != ShapeSource::bsp; });
}

bool has_empty_primitive(const Object& object) {
    const auto is_empty = [](const auto& primitive) { return primitive.radius <= 0; };
    return std::ranges::any_of(object.model->cylspheres(), is_empty) ||
           std::ranges::any_of(object.model->spheres(), is_empty);
}

void drop_empty_primitives(Draft& draft) {
    std::erase_if(draft.shapes, [](const Shape& shape) { return shape.type != ShapeSource::bsp && shape.radius <= 0; });
}

bool has_flat_cylsphere(const Object& object) {
    return std::ranges::any_of(object.model->cylspheres(), [](const CylSphere& post) { return post.height <= 0; });
}

void raise_flat_cylspheres(Draft& draft) {
    for (Shape& shape : draft.shapes) {
        if (shape.type == ShapeSource::cylsphere && shape.height <= 0) shape.height = 4 * shape.radius;
    }
}

void turn_spheres_into_cylinders(Draft& draft) {
    for (Shape& shape : draft.shapes) {
        if (shape.type != ShapeSource::sphere) continue;
        shape.type = ShapeSource::cylsphere;
        shape.frame.origin.z -= shape.radius;
        shape.height = 2 * shape.radius;
    }
}

bool has_only_a_radius(const Object& object) {
    const std::optional<Setup>& setup = object.model->setup;
    return takes_primitives(object) && !has_primitives(object) && setup && setup->radius > least_setup_radius;
}

void add_radius_cylinder(Draft& draft) {
    const Object& object = draft.object;
    const Setup& setup = *object.model->setup;
    draft.shapes.push_back(cylinder(object.frame.origin(), object.scale * setup.radius, object.scale * setup.height));
}

/// Gates 2 and 3 of docs/model/ecosystem.md 8.1: the client leaves alone what it takes to be meant as intangible.
bool may_get_mesh_cylinder(const Object& object) {
    if (!object.model->setup) return takes_primitives(object) && object.model->has_physics_bsp;
    return has_primitives(object) || has_only_a_radius(object);
}

bool may_get_mesh_cylinder_unless_static(const Object& object) {
    return object.kind != ObjectKind::static_object && may_get_mesh_cylinder(object);
}

bool may_get_mesh_cylinder_as_static(const Object& object) {
    return object.kind == ObjectKind::static_object && may_get_mesh_cylinder(object);
}

/// The box around the drawn vertices of all parts, in the landblock.
std::optional<Box> drawn_box(const Object& object) {
    std::optional<Box> all;
    for (const Part& part : object.parts) {
        const std::optional<Box>& own = part.mesh->drawn_box;
        if (!own) continue;
        const DVec3 scale = wide(part.scale);
        const Box box = carry_box({narrow(wide(own->min) * scale), narrow(wide(own->max) * scale)}, part.frame);
        if (!all) all = box;
        all = {narrow(glm::min(wide(all->min), wide(box.min))), narrow(glm::max(wide(all->max), wide(box.max)))};
    }
    return all;
}

void add_mesh_cylinder(Draft& draft) {
    const bool has_bsp_or_cylinder =
        std::ranges::any_of(draft.shapes, [](const Shape& shape) { return shape.type != ShapeSource::sphere; });
    if (has_bsp_or_cylinder && draft.object.kind != ObjectKind::scenery) return;
    const std::optional<Box> box = drawn_box(draft.object);
    if (!box) return;
    const Vec3 extent = narrow(wide(box->max) - wide(box->min));
    const float radius =
        std::clamp(std::max(extent.x, extent.y) / 2, least_mesh_cylinder_radius, greatest_mesh_cylinder_radius);
    draft.shapes.push_back(cylinder(draft.object.frame.origin(), radius, extent.z));
    draft.shapes.back().index = mesh_cylinder_index;
}

constexpr std::array<Step, 10> shape_step_table{{
    {Rule::editor_markers_dropped, is_furniture_with_marker, drop_editor_markers},
    {Rule::primitives_beside_bsp, has_primitives_beside_bsp, add_primitives},
    {Rule::static_primitives_skipped, is_static_of_primitives, drop_primitives},
    {Rule::only_bsps, has_primitives, drop_primitives},
    {Rule::empty_primitives_dropped, has_empty_primitive, drop_empty_primitives},
    {Rule::flat_cylsphere_raised, has_flat_cylsphere, raise_flat_cylspheres},
    {Rule::spheres_as_cylinders, has_spheres, turn_spheres_into_cylinders},
    {Rule::radius_cylinder, has_only_a_radius, add_radius_cylinder},
    {Rule::mesh_cylinder, may_get_mesh_cylinder_unless_static, add_mesh_cylinder},
    {Rule::mesh_cylinder_on_statics, may_get_mesh_cylinder_as_static, add_mesh_cylinder},
}};

}  // namespace

std::span<const Step> shape_steps() {
    return shape_step_table;
}

}  // namespace datscope
