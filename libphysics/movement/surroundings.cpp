#include "libphysics/movement/surroundings.hpp"

#include <fmt/core.h>

#include "libphysics/world/extent.hpp"
#include "libphysics/world/registrar.hpp"

namespace datscope::movement {

Surroundings::Surroundings(const World& world) : cells_(std::in_place, world) {}

Surroundings::Surroundings(float ground_height) : level_ground_(std::make_unique<LandblockStructure>()) {
    LandBlock record;
    record.id = Resolver::level_ground_cell.landblock().terrain_record();
    level_ground_->id = Resolver::level_ground_cell.landblock();
    level_ground_->terrain.emplace(record, std::array<float, 256>{ground_height});
}

CellRef Surroundings::find(CellId id) {
    if (cells_) return cells_->find(id);
    return {id, id == Resolver::level_ground_cell ? level_ground_.get() : nullptr};
}

CellRef Surroundings::search(const CellRef& start, std::span<const Sphere> spheres, CellList& found) {
    if (cells_) {
        search_by_spheres(*cells_, start.id, spheres, found);
    } else {
        found.clear();
        found.add(find(start.id));
    }
    // A position can have lost its cell and still have the id of a present one.
    if (!start.is_present() && !find(start.id).is_present()) return {};
    return containing_cell(found, start.id.landblock(), wide(spheres.front().center));
}

std::optional<Position> Surroundings::settle(const Position& given, const DVec3& test_point) {
    if (cells_) return settle_cell(*cells_, given, test_point);
    const CellRef cell = find(given.cell);
    return cell.is_present() && cell.holds(wide(given.frame.origin)) ? std::optional(given) : std::nullopt;
}

Result<void> Surroundings::add(const ServerObject& object) {
    if (server_objects_.contains(object.guid)) return failure(Cause::bad_input, "another object has the same GUID");
    if (!find(object.position.cell).is_present()) {
        return failure(Cause::missing_record, fmt::format("there is no cell {}", to_string(object.position.cell)));
    }
    RegisteredObject& added = server_objects_[object.guid];
    added.object = make_server_object(object);
    added.object.extent = extent_of(added.object);
    added.object.cells = {object.position.cell};
    if (cells_) {
        // Finding and keeping an entry takes about as long as this many tests.
        constexpr std::uint64_t tests_per_listing = 500;
        Registrar registrar(*cells_);
        added.object.cells = registrar.cells_of(
            object.spawn_pose == nullptr
                ? added.object
                : make_server_object(*object.model, object.position, object.scale, object.state, object.spawn_pose));
        registration_tests_ += registrar.latest_search().portal_tests + tests_per_listing * added.object.cells.size();
    }
    added.target = {object.state, object.traits, object.guid, object.attached};
    for (const CellId cell : added.object.cells) listings_.emplace(cell, &added);
    return {};
}

void Surroundings::clear() {
    listings_.clear();
    server_objects_.clear();
    left_out_.clear();
    without_population_ = without_listed_ = false;
    admit_ = nullptr;
}

void Surroundings::trim() {
    constexpr std::size_t most_landblocks_held = 64;
    if (cells_ && cells_->landblocks_held() > most_landblocks_held) cells_->release();
}

}  // namespace datscope::movement
