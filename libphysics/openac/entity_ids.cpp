#include "libphysics/openac/entity_ids.hpp"

#include <algorithm>

#include "libphysics/world/locate.hpp"
#include "libphysics/world/scenery.hpp"

namespace datscope {
namespace {

constexpr std::uint32_t interior_bits = 0x40000000;
constexpr std::uint32_t scenery_bits = 0x80000000;
constexpr std::uint32_t static_bits = 0xC0000000;
constexpr std::uint32_t numbers_per_kind = 0x1000;

/// How far the landblock is shifted within an id.
int number_width(EntityNumbering numbering) {
    return numbering == EntityNumbering::june ? 8 : 12;
}

bool names_gfxobj_or_setup(RecordId model) {
    return model.top_byte() == 1 || model.top_byte() == 2;
}

}  // namespace

std::string_view name_of(EntityNumbering numbering) {
    switch (numbering) {
        case EntityNumbering::current: return "current";
        case EntityNumbering::csharp: return "csharp";
        case EntityNumbering::june: return "june";
    }
    return {};
}

ObjectKind entity_kind(std::uint32_t id) {
    switch (id & 0xF0000000) {
        case static_bits: return ObjectKind::static_object;
        case interior_bits: return ObjectKind::interior;
        case scenery_bits: return ObjectKind::scenery;
        default: return ObjectKind::server;
    }
}

std::vector<LandblockId> entity_landblocks(std::uint32_t id, EntityNumbering numbering) {
    const std::uint32_t spelt = (id & 0x0FFFFFFF) >> number_width(numbering);
    if (entity_kind(id) == ObjectKind::server || spelt > 0xFFFF) return {};
    std::vector landblocks{LandblockId(static_cast<std::uint16_t>(spelt))};
    if (numbering == EntityNumbering::june && spelt > 0) landblocks.emplace_back(static_cast<std::uint16_t>(spelt - 1));
    std::erase_if(landblocks, [](LandblockId landblock) { return !landblock.on_map(); });
    return landblocks;
}

class EntityTable::Builder {
public:
    Builder(const World& world, EntityNumbering numbering, EntityTable& table)
        : world_(world), block_(*table.objects_->structure), numbering_(numbering), table_(table) {
        for (const Object& object : table.objects_->objects) made_.emplace(key_of(object), &object);
    }

    void number_interiors() {
        start(interior_bits, 0);
        for (const Room& room : block_.rooms) {
            if (std::uint32_t{room.id.low_word()} - CellId::first_room >= block_.counted_rooms.value_or(0)) break;
            for (std::uint32_t index = 0; index < room.statics.size(); ++index) {
                const PlacedModel& placed = room.statics[index];
                if (!interior_takes_number(placed.model)) continue;
                add(ObjectKind::interior, placed.model, {room.id, placed.frame}, index);
            }
        }
    }

    void number_scenery() {
        start(scenery_bits, 0);
        for_each_scenery_candidate(world_, block_, [&](const SceneryCandidate& candidate) {
            if (scenery_takes_number(candidate)) {
                add(ObjectKind::scenery, candidate.description->model, candidate.position, candidate.index);
            }
            return true;
        });
    }

    void number_statics_and_buildings() {
        start(static_bits, numbering_ == EntityNumbering::june ? 1 : 0);
        for (std::uint32_t index = 0; index < block_.statics.size(); ++index) {
            add_outdoors(ObjectKind::static_object, block_.statics[index], index);
        }
        std::map<std::uint32_t, PlacedModel> buildings;
        for (const PlacedBuilding& building : block_.buildings) {
            buildings[building.object.index] = {building.object.model_id, building.object.frame.frame()};
        }
        for (const DroppedObject& dropped : block_.dropped_buildings) {
            buildings[dropped.index] = {dropped.model_id, dropped.frame};
        }
        for (const auto& [index, placed] : buildings) add_outdoors(ObjectKind::building, placed, index);
    }

private:
    void start(std::uint32_t kind_bits, std::uint32_t first_number) {
        base_ = kind_bits | std::uint32_t{block_.id.value()} << number_width(numbering_);
        number_ = first_number;
    }

    void add(ObjectKind kind, RecordId model, const Position& position, std::uint32_t index) {
        if (number_ >= numbers_per_kind) return;
        const ObjectKey key{kind, model, position.cell, index, position.frame.origin};
        const auto made = made_.find(key);
        const Object* object = made == made_.end() ? nullptr : made->second;
        const std::uint32_t id = base_ + number_++;
        table_.entities_.push_back({id, kind, model, position, object});
        table_.ids_.emplace(key, id);
    }

    void add_outdoors(ObjectKind kind, const PlacedModel& placed, std::uint32_t index) {
        if (!names_gfxobj_or_setup(placed.model)) return;
        // One that stands outside its landblock has no home, and is not created.
        const CellId under = position_of(block_.id, CellId(), placed.frame).cell;
        const CellId home = under.landblock() == block_.id ? under : CellId::landcell(block_.id, 0, 0);
        add(kind, placed.model, {home, placed.frame}, index);
    }

    const Model* readable_model(RecordId id) const { return names_gfxobj_or_setup(id) ? world_.model(id) : nullptr; }

    bool interior_takes_number(RecordId id) const {
        const Model* model = readable_model(id);
        if (model == nullptr) return false;
        const bool current = numbering_ == EntityNumbering::current;
        const auto is_kept = [&](const ModelPart& part) {
            const PartMesh* mesh = world_.part_mesh(part.named);
            return mesh != nullptr && (!part.editor_marker || (current && mesh->physics));
        };
        if (std::ranges::any_of(model->parts, is_kept)) return true;
        if (!model->setup) return false;
        const Setup& setup = *model->setup;
        return setup.light_count > 0 || (current && (setup.default_script || setup.default_script_table));
    }

    bool scenery_takes_number(const SceneryCandidate& candidate) const {
        if (!candidate.rejected_by) return true;
        if (candidate.rejected_by == SceneryTest::within_block) return numbering_ != EntityNumbering::current;
        if (candidate.rejected_by != SceneryTest::model) return false;
        // Retail drops an object that lacks any part, OpenAC only one that lacks them all.
        const Model* model = readable_model(candidate.description->model);
        return model != nullptr && std::ranges::any_of(model->parts, [&](const ModelPart& part) {
                   return world_.part_mesh(part.named) != nullptr;
               });
    }

    const World& world_;
    const LandblockStructure& block_;
    EntityNumbering numbering_;
    EntityTable& table_;
    std::map<ObjectKey, const Object*> made_;
    std::uint32_t base_ = 0;
    std::uint32_t number_ = 0;
};

EntityTable::EntityTable(const World& world, LandblockId landblock, EntityNumbering numbering)
    : objects_(world.objects(landblock)) {
    Builder builder(world, numbering, *this);
    builder.number_interiors();
    builder.number_scenery();
    builder.number_statics_and_buildings();
}

const Entity* EntityTable::find(std::uint32_t id) const {
    const auto found = std::ranges::lower_bound(entities_, id, {}, &Entity::id);
    return found != entities_.end() && found->id == id ? &*found : nullptr;
}

std::optional<std::uint32_t> EntityTable::id_of(const Object& object) const {
    const auto found = ids_.find(key_of(object));
    return found != ids_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace datscope
