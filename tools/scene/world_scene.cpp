#include "tools/scene/world_scene.hpp"

#include <fmt/core.h>

#include "libphysics/world/inspection.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

Layer layer_of(const Object& object) {
    if (object.leftover) return Layer::leftover;
    if (object.weenie != nullptr && object.weenie->type == weenie_type::hook) return Layer::hook;
    if (object.weenie != nullptr && object.is_solid()) return Layer::server;
    if (object.source == ShapeSource::none) return Layer::shapeless;
    if (!object.is_solid()) return Layer::inert;
    if (object.kind == ObjectKind::building) return Layer::building;
    if (object.source == ShapeSource::bsp) return Layer::bsp;
    return object.source == ShapeSource::cylsphere ? Layer::cylsphere : Layer::sphere;
}

Facts facts_of(const Object& object) {
    Facts facts{{"model", to_string(object.model_id)}, {"shape_source", std::string(name_of(object.source))}};
    if (object.weenie != nullptr) {
        facts.insert(facts.begin(), {{"name", excerpt(object.weenie->name)},
                                     {"guid", to_string(RecordId(object.guid()))},
                                     {"weenie", std::to_string(object.weenie->wcid)}});
    }
    if (const std::optional<bool> open = object.is_open()) facts.push_back({"door", *open ? "open" : "closed"});
    if (object.scale != 1) facts.push_back({"scale", short_number(object.scale)});
    if (object.leftover) {
        facts.push_back({"note", "its room is never loaded"});
    } else if (object.second_building) {
        facts.push_back({"note", "it never collides: its landcell has an earlier building"});
    } else if (!object.is_solid()) {
        facts.push_back({"note", "players walk through it"});
    }
    return facts;
}

void add_restriction(Facts& facts, std::uint32_t restriction) {
    if (restriction != 0) facts.push_back({"restriction", to_string(RecordId(restriction))});
}

FaceSet triangles_of(const Terrain& terrain, CellId cell) {
    FaceSet set;
    for (const int which : {0, 1}) {
        const Terrain::Triangle corners = terrain.triangle(cell, which);
        set.faces.push_back({.plane = terrain.plane(cell, which),
                             .first_corner = static_cast<std::uint32_t>(set.corners.size()),
                             .id = static_cast<std::uint16_t>(which),
                             .corner_count = 3,
                             .has_plane = true});
        set.corners.insert(set.corners.end(), corners.begin(), corners.end());
    }
    return set;
}

std::string mesh_name(const RoomShape& shape) {
    return fmt::format("environment {}/{}", to_string(shape.environment), shape.cell_struct);
}

}  // namespace

WorldScene::WorldScene(const World& world, std::string title)
    : SceneBuilder(std::move(title),
                   [to_go = std::make_shared<PlacesToGo>(world)](const Position& place) { return (*to_go)(place); }),
      world_(&world),
      entities_(world) {}

void WorldScene::add_selection(const Selection& selection) {
    if (!has_room_for(selection.landblocks.size())) return;
    for (const LandblockId id : selection.landblocks) add_selected(id, selection);
}

void WorldScene::add_landblock(LandblockId id) {
    add_selected(id, {{id}});
}

void WorldScene::add_selected(LandblockId id, const Selection& selection) {
    if (!landblocks_.insert(id).second || !has_room_for(landblocks_.size())) return;
    const std::shared_ptr<const LandblockLists> lists = world_->lists(id);
    std::vector<CellId> cells;
    for (std::uint16_t low = 1; low <= CellId::landcells_per_block; ++low) cells.emplace_back(id, low);
    for (const Room& room : lists->structure->rooms) cells.push_back(room.id);
    std::erase_if(cells, [&](CellId cell) { return !selection.includes(cell); });

    for (const CellId cell : cells) add_cell(cell);
    const std::shared_ptr<const LandblockObjects> own = world_->objects(id);
    for (const Object& object : own->objects) {
        if (selection.includes(object)) add_object(object);
    }
    for (const CellId cell : cells) {
        for (const Object* object : lists->objects_in(cell)) {
            if (object->landblock() != id && selection.includes(*object)) add_object(*object);
        }
    }
}

std::optional<ItemIndex> WorldScene::add_cell(CellId id) {
    if (const auto known = cells_.find(id); known != cells_.end()) return known->second;
    const std::shared_ptr<const LandblockStructure> block = world_->structure(id.landblock());
    if (id.is_landcell() && block->terrain) return cells_[id] = add_landcell(*block, id);
    if (const Room* room = block->room(id)) return cells_[id] = add_room(*room);
    return std::nullopt;
}

ItemIndex WorldScene::add_landcell(const LandblockStructure& block, CellId id) {
    const Terrain& terrain = *block.terrain;
    Facts facts{{"water", std::string(name_of(terrain.water(id)))}};
    if (terrain.water() == Water::entire) facts.push_back({"note", "a landblock that is all water is a wall"});
    add_restriction(facts, block.landcells[id.low_word() - 1U].restriction);
    const Vec3 standing = narrow(middle_of_ground(terrain, id) + DVec3(0, 0, standing_height));
    const ItemIndex item = add_item("landcell", to_string(id), {id, {standing}}, std::move(facts));
    add_ground(item, terrain.water(id) == Water::none ? Layer::terrain : Layer::water, terrain, id);
    return item;
}

void WorldScene::add_ground(ItemIndex item, Layer layer, const Terrain& terrain, CellId landcell) {
    const FaceSet ground = triangles_of(terrain, landcell);
    add_faces(item, "terrain " + to_string(landcell), ground, ground.faces, {.layer = layer});
}

ItemIndex WorldScene::add_room(const Room& room) {
    const RoomShape& shape = *room.shape;
    Facts facts{{"environment", to_string(shape.environment)}, {"cell_struct", std::to_string(shape.cell_struct)}};
    if (room.seen_outside) facts.push_back({"seen_outside", "yes"});
    add_restriction(facts, room.restriction);
    if (room.leftover) facts.push_back({"note", "nothing leads here, so the client never loads it"});
    const ItemIndex item = add_item("room", to_string(room.id), middle_of_floor(room), std::move(facts));
    add_room_faces(item, room.leftover ? Layer::leftover : Layer::room, shape, room.frame.frame());

    for (std::size_t index = 0; index < room.portals.size(); ++index) {
        const RoomPortal& portal = room.portals[index];
        add_faces(item, fmt::format("{} portal {}", mesh_name(shape), portal.face->id), shape.drawn, {portal.face, 1},
                  {.layer = room.leftover ? Layer::leftover : Layer::portal,
                   .frame = room.frame.frame(),
                   .facts = {{"portal", std::to_string(index)}, {"leads_to", destination_text(portal)}}});
    }
    return item;
}

void WorldScene::add_room_faces(ItemIndex item, Layer layer, const RoomShape& shape, const Frame& frame) {
    add_faces(item, mesh_name(shape), shape.physics, shape.physics.faces, {.layer = layer, .frame = frame},
              shape.volume);
}

ItemIndex WorldScene::add_object(const Object& object) {
    const ObjectKey key = key_of(object);
    const auto known = objects_.find(key);
    // Those that a query adds have no keys of their own.
    if (known != objects_.end() && (object.kind != ObjectKind::server || object.weenie != nullptr))
        return known->second;
    const bool taken_away = taken_away_.contains(key);
    Facts facts = facts_of(object);
    const std::optional<std::uint32_t> entity = object.kind == ObjectKind::server ? std::nullopt : entities_.of(object);
    if (entity) facts.push_back({"entity", to_string(RecordId(*entity))});
    if (taken_away) facts.push_back({"what_if", "it is taken away"});

    const ItemIndex index =
        add_item(std::string(name_of(object.kind)), to_string(object.model_id), object.position(), std::move(facts));
    item(index).cells = object.cells;
    add_object_pieces(index, taken_away ? Layer::inert : layer_of(object), object);
    return objects_[key] = index;
}

void WorldScene::add_model(const Model& model) {
    const Object object = make_object(model, model.id, ObjectKind::static_object, {});
    add_object_pieces(add_item("model", to_string(model.id), {}, facts_of(object)), layer_of(object), object);
}

void WorldScene::add_object_pieces(ItemIndex item, Layer layer, const Object& object) {
    for (const Shape& shape : shapes_of(object)) add_shape(item, layer, shape);
    if (object.source != ShapeSource::none) return;
    for (std::size_t index = 0; index < object.parts.size(); ++index) {
        const Part& part = object.parts[index];
        const Box box{narrow(wide(part.mesh->box.min) * wide(part.scale)),
                      narrow(wide(part.mesh->box.max) * wide(part.scale))};
        add_box(item, layer, part.frame, box, {{"part", std::to_string(index)}, {"gfxobj", to_string(part.mesh->id)}});
    }
}

}  // namespace datscope::tools
