// Departures in which cells list an object. Each is made of retail's own two searches.
#include <algorithm>
#include <array>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/steps.hpp"
#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/registrar.hpp"

namespace datscope {
namespace {

std::vector<CellId> cells_of_spheres(CellLocator& cells, CellId start, std::span<const Sphere> spheres) {
    CellList found;
    search_by_spheres(cells, start, spheres, found);
    return found.present_ids();
}

/// What of a shape an outdoor search looks at.
Sphere footprint(const Shape& shape) {
    return shape.type == ShapeSource::cylsphere ? Sphere{shape.frame.origin, shape.radius} : bounds_of(shape);
}

bool is_scaled(const Object& object) {
    return object.scale != 1;
}

std::vector<CellId> cells_of_scaled_cylspheres(CellLocator& cells, const Object& object) {
    std::vector<Sphere> spheres;
    cylsphere_volumes(object, spheres);
    const DVec3 origin = wide(object.frame.origin());
    for (Sphere& sphere : spheres) {
        sphere = {narrow(origin + (wide(sphere.center) - origin) * double{object.scale}), sphere.radius * object.scale};
    }
    return cells_of_spheres(cells, object.home, spheres);
}

std::vector<CellId> cells_of_scaled_boxes(CellLocator& cells, const Object& object) {
    const auto scaled = [&](const Vec3& point) { return narrow(wide(point) * double{object.scale}); };
    std::vector<PartVolume> parts;
    part_volumes(object, parts);
    for (PartVolume& part : parts) {
        part.box = {scaled(part.box.min), scaled(part.box.max)};
        if (part.sphere) part.sphere = Sphere{scaled(part.sphere->center), part.sphere->radius * object.scale};
    }
    CellList found;
    search_by_boxes(cells, object.home, parts, found);
    return found.present_ids();
}

void register_at_full_scale(Draft& draft) {
    const bool by_cylspheres = registration_volume(draft.object) == RegistrationVolume::cylspheres;
    draft.object.cells =
        (by_cylspheres ? cells_of_scaled_cylspheres : cells_of_scaled_boxes)(draft.cells, draft.object);
}

bool is_registered_bsp(const Object& object) {
    return object.source == ShapeSource::bsp && object.kind != ObjectKind::building;
}

/// The sources tell only of the cells that such a client misses, so none is added.
void keep_cells_of_root_spheres(Draft& draft) {
    const std::vector<CellId> selected = cells_of_root_spheres(draft.cells, draft.object.home, draft.shapes);
    std::erase_if(draft.object.cells, [&](CellId cell) { return !std::ranges::binary_search(selected, cell); });
}

bool is_registered_by_boxes(const Object& object) {
    return registration_volume(object) == RegistrationVolume::part_boxes;
}

void stop_at_border(Draft& draft) {
    std::erase_if(draft.object.cells, [&](CellId cell) { return cell.landblock() != draft.block.id; });
}

bool is_furniture(const Object& object) {
    return object.kind == ObjectKind::interior;
}

void list_outdoors(Draft& draft) {
    std::vector<Sphere> spheres(draft.shapes.size());
    std::ranges::transform(draft.shapes, spheres.begin(), footprint);
    // Of an outdoor start, the search uses only the landblock.
    draft.object.cells = cells_of_spheres(draft.cells, CellId::landcell(draft.block.id, 0, 0), spheres);
    std::erase_if(draft.object.cells, [](CellId cell) { return cell.is_indoor(); });
}

void list_in_own_room(Draft& draft) {
    draft.object.cells = {draft.object.home};
}

constexpr std::array<Step, 5> cell_step_table{{
    {Rule::scaled_registration, is_scaled, register_at_full_scale},
    {Rule::cells_from_spheres, is_registered_bsp, keep_cells_of_root_spheres},
    {Rule::boxes_stop_at_border, is_registered_by_boxes, stop_at_border},
    {Rule::interior_statics_outdoors, is_furniture, list_outdoors},
    {Rule::interior_statics_in_one_cell, is_furniture, list_in_own_room},
}};

}  // namespace

std::span<const Step> cell_steps() {
    return cell_step_table;
}

std::vector<CellId> cells_of_root_spheres(CellLocator& cells, CellId home, std::span<const Shape> shapes) {
    std::vector<Sphere> spheres;
    for (const Shape& shape : shapes) {
        if (shape.type == ShapeSource::bsp) spheres.push_back(bounds_of(shape));
    }
    return cells_of_spheres(cells, home, spheres);
}

}  // namespace datscope
