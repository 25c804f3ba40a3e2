#include "libphysics/world/registrar.hpp"

#include <algorithm>
#include <array>

#include "libphysics/world/object_making.hpp"

namespace datscope {
namespace {

/// The client looks at no more than these.
constexpr std::size_t registered_cylspheres = 10;

/// Otherwise the furniture of a room that the client never loads would stand in the street.
void keep_only_leftovers(CellList& found) {
    for (std::size_t i = found.size(); i-- > 0;) {
        if (found[i].room != nullptr && found[i].room->leftover) continue;
        found.tell({SearchTest::not_leftover, found[i].id});
        found.remove_at(i);
    }
}

}  // namespace

RegistrationVolume registration_volume(const Object& object) {
    if (object.kind == ObjectKind::building || (object.state & physics_state::particle_emitter) != 0) {
        return RegistrationVolume::home_cell;
    }
    if (object.source == ShapeSource::cylsphere) return RegistrationVolume::cylspheres;
    if (object.source == ShapeSource::bsp || object.kind != ObjectKind::server) return RegistrationVolume::part_boxes;
    return RegistrationVolume::sorting_sphere;
}

std::string_view name_of(RegistrationVolume volume) {
    constexpr std::array<std::string_view, 4> names{"home_cell", "part_boxes", "cylspheres", "sorting_sphere"};
    return names[static_cast<std::size_t>(volume)];
}

void part_volumes(const Object& object, std::vector<PartVolume>& out) {
    out.clear();
    for (const Part& part : object.parts)
        out.push_back({&part.frame, part.mesh->box, part.mesh->sphere, part.billboard});
}

void cylsphere_volumes(const Object& object, std::vector<Sphere>& out) {
    out.clear();
    const std::span<const CylSphere> all = object.model->cylspheres();
    // The height is ignored, so a tall post is not listed in the room above.
    for (const CylSphere& shape : all.first(std::min(all.size(), registered_cylspheres))) {
        out.push_back({narrow(object.frame.out(wide(shape.base))), shape.radius});
    }
}

void Registrar::search(const Object& object) {
    switch (registration_volume(object)) {
        case RegistrationVolume::home_cell:
            found_.clear();
            if (object.second_building) {
                found_.tell({SearchTest::second_building, object.home});
            } else {
                found_.add(cells_->find(object.home), {SearchTest::home});
            }
            break;
        case RegistrationVolume::part_boxes:
            part_volumes(object, parts_);
            search_by_boxes(*cells_, object.home, parts_, found_);
            break;
        case RegistrationVolume::cylspheres:
            cylsphere_volumes(object, spheres_);
            search_by_spheres(*cells_, object.home, spheres_, found_);
            if (const Room* home = cells_->find(object.home).room;
                home != nullptr && object.kind != ObjectKind::server) {
                prune_to_visible(*home, found_);
            }
            break;
        case RegistrationVolume::sorting_sphere:
            const Sphere& sorting = object.model->sorting_sphere;
            spheres_.assign(1, {narrow(object.frame.out(wide(sorting.center))), sorting.radius});
            search_by_spheres(*cells_, object.home, spheres_, found_);
            break;
    }
    if (object.leftover) keep_only_leftovers(found_);
}

std::vector<CellId> Registrar::cells_of(const Object& object) {
    search(object);
    return found_.present_ids();
}

void Registrar::list(Object& object, const ModelOutline* outline) {
    const bool is_by_boxes = registration_volume(object) == RegistrationVolume::part_boxes;
    const CellRef home = cells_->find(object.home);
    if (outline != nullptr && (is_by_boxes || home.room == nullptr) &&
        stays_at_home(home, outline->registered, object.frame)) {
        found_.clear();
        found_.add(home);
        // As the search would count them, so that the same objects are past a landblock's limit.
        if (home.room != nullptr) found_.portal_tests = home.room->portals.size() * outline->parts;
    } else {
        if (is_by_boxes) pose_parts(object);
        search(object);
    }
    found_.present_ids(object.cells);
}

std::vector<CellId> registered_cells(const World& world, const Object& object) {
    CellLocator cells(world);
    return Registrar(cells).cells_of(object);
}

}  // namespace datscope
