#include "tools/datfixture/nearby_geometry.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "libphysics/world/inspection.hpp"
#include "tools/json/landblock_json.hpp"
#include "tools/json/record_json.hpp"
#include "tools/json/world_json.hpp"

namespace datscope::tools {
namespace {

/// Metres around the mover's body, beyond what it can step. A client that errs strays from the right path.
constexpr float margin = 2;

std::vector<Sphere> body_of(const Mover& mover) {
    std::vector<Sphere> spheres{mover.foot};
    if (mover.head) spheres.push_back(*mover.head);
    return spheres;
}

std::set<CellId> nearby_cells(CellLocator& cells, const PlaceAnswer& answer, const std::vector<Position>& visited) {
    const float reach = margin + std::max(answer.mover.step_up_height, answer.mover.step_down_height);
    std::set<CellId> nearby;
    CellList found;
    for (const Position& position : visited) {
        std::vector<Sphere> spheres = body_of(answer.mover);
        for (Sphere& sphere : spheres) {
            sphere = {narrow(Transform(position.frame).out(wide(sphere.center))), sphere.radius + reach};
        }
        found.clear();
        search_by_spheres(cells, position.cell, spheres, found);
        for (const CellId cell : found.present_ids()) nearby.insert(cell);
    }
    return nearby;
}

/// Writes the cells, and then once each the things that they name.
class GeometryWriter {
public:
    GeometryWriter(JsonWriter& json, CellLocator& cells) : json_(json), cells_(cells) {}

    void write_cells(const std::set<CellId>& ids) {
        json_.objects("cells", ids, [&](CellId id) {
            const CellRef cell = cells_.find(id);
            json_.field("cell", id).field("restriction_object", guid(cell.restriction()));
            cell.room != nullptr ? write_room(*cell.room) : write_landcell(cell);
            json_.key("objects").begin_array();
            for (const Object* object : cells_.objects_in(cell)) {
                if (object->kind != ObjectKind::server) json_.value(number_of(*object));
            }
            json_.end_array();
        });
    }

    void write_objects(const std::vector<ServerObject>& sent) {
        json_.objects("objects", objects_, [&](const Object* object) {
            write_object_fields(json_, *object);
            note_meshes(shapes_of(*object));
        });
        json_.objects("server_objects", sent, [&](const ServerObject& given) {
            const Object object = make_server_object(given);
            const std::vector<Shape> shapes = shapes_of(object);
            json_.field("guid", Hex{given.guid}).field("cell", object.home);
            json_.field("shape_source", object.source).field("shapes", shapes);
            note_meshes(shapes);
        });
    }

    void write_meshes() {
        json_.objects("gfxobjs", meshes_, [&](const auto& mesh) {
            write_json(json_.field("id", mesh.first).key("polygons"), *mesh.second);
            write_bsp(json_.key("physics_bsp"), *mesh.second);
        });
        json_.objects("cell_structs", room_shapes_, [&](const auto& shape) {
            write_room_shape_fields(json_, *shape.second);
            write_bsp(json_.key("physics_bsp"), shape.second->physics);
        });
    }

private:
    void write_landcell(const CellRef& cell) {
        const Terrain& terrain = *cell.block->terrain;
        json_.field("water", terrain.water(cell.id)).field("landblock_water", terrain.water());
        json_.field("triangles", std::array{terrain.triangle(cell.id, 0), terrain.triangle(cell.id, 1)});
        const PlacedBuilding* building = cell.building();
        json_.object_if(building != nullptr, "building", [&] {
            json_.field("object", number_of(building->object));
            json_.objects("portals", building->portals, [&](const BuildingPortal& portal) {
                json_.field("other_cell", portal.other_cell).field("other_portal", portal.other_portal);
            });
        });
    }

    void write_room(const Room& room) {
        room_shapes_.emplace(std::pair(room.shape->environment, room.shape->cell_struct), room.shape);
        json_.field("environment", room.shape->environment).field("cell_struct", room.shape->cell_struct);
        json_.field("frame", room.frame.frame()).field("seen_outside", room.seen_outside);
        json_.field("visible_cells", room.visible_cells);
        json_.objects("portals", room.portals, [&](const RoomPortal& portal) { write_portal_fields(json_, portal); });
    }

    std::size_t number_of(const Object& object) {
        const auto [known, is_new] = numbers_.emplace(&object, objects_.size());
        if (is_new) objects_.push_back(&object);
        return known->second;
    }

    void note_meshes(const std::vector<Shape>& shapes) {
        for (const Shape& shape : shapes) {
            if (shape.mesh != nullptr) meshes_.emplace(shape.gfxobj, shape.mesh);
        }
    }

    JsonWriter& json_;
    CellLocator& cells_;
    std::vector<const Object*> objects_;
    std::map<const Object*, std::size_t> numbers_;
    std::map<RecordId, const CollisionMesh*> meshes_;
    std::map<std::pair<RecordId, std::uint32_t>, const RoomShape*> room_shapes_;
};

}  // namespace

void write_nearby_geometry(JsonWriter& json, const World& world, const PlaceAnswer& answer,
                           const std::vector<Position>& visited) {
    json.begin_object().field("schema", "datscope.walk-geometry/1");
    json.key("mover").begin_object().field("spheres", body_of(answer.mover));
    json.field("step_up", answer.mover.step_up_height).field("step_down", answer.mover.step_down_height).end_object();
    CellLocator cells(world);
    GeometryWriter writer(json, cells);
    writer.write_cells(nearby_cells(cells, answer, visited));
    writer.write_objects(answer.objects);
    writer.write_meshes();
    json.end_object().end_line();
}

}  // namespace datscope::tools
