// The numbers that OpenAC gives to placed objects (docs/model/ecosystem.md 3). Retail has none.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "datscope/physics/observer.hpp"
#include "datscope/physics/world.hpp"

namespace datscope {

/// Versions differ in how an id is laid out and in which objects take a number.
enum class EntityNumbering : std::uint8_t {
    current,  ///< 0xCXXYYnnn
    csharp,   ///< The same layout at 368ae1d, which numbers no editor marker and keeps scenery at a block's edge.
    june,     ///< 0xC0XXYYnn, counted as `csharp` is, but statics from 1. Mostly inferred.
};

inline constexpr std::array entity_numberings{EntityNumbering::current, EntityNumbering::csharp, EntityNumbering::june};

std::string_view name_of(EntityNumbering numbering);

/// The landblocks whose object the id can be: the one that it spells, if it has the layout of a placed object's. For
/// June also the one before, since a landblock with more than 256 objects of a kind ran on into the ids of the next.
std::vector<LandblockId> entity_landblocks(std::uint32_t id, EntityNumbering numbering);

/// What an id's top bits say: a static (or building), an interior static or scenery; otherwise `server`.
ObjectKind entity_kind(std::uint32_t id);

struct Entity {
    std::uint32_t id = 0;
    ObjectKind kind = ObjectKind::static_object;
    RecordId model_id;
    Position position;
    const Object* object = nullptr;  ///< Null if retail makes no object of it.
};

/// The entities of one landblock.
class EntityTable {
public:
    EntityTable(const World& world, LandblockId landblock, EntityNumbering numbering);

    /// In ascending id.
    std::span<const Entity> entities() const { return entities_; }
    /// Null if no object has that id.
    const Entity* find(std::uint32_t id) const;
    /// Nothing if OpenAC gives it no number. The object may come from any build of this landblock.
    std::optional<std::uint32_t> id_of(const Object& object) const;

    /// Owns what the entities point to.
    const std::shared_ptr<const LandblockObjects>& objects() const { return objects_; }

private:
    class Builder;

    std::shared_ptr<const LandblockObjects> objects_;
    std::vector<Entity> entities_;
    std::map<ObjectKey, std::uint32_t> ids_;
};

/// The ids of objects of any landblock, by today's numbering. It keeps the table of each landblock that it has been
/// asked about.
class EntityIds {
public:
    explicit EntityIds(const World& world) : world_(&world) {}

    std::optional<std::uint32_t> of(const Object& object) {
        const LandblockId block = object.landblock();
        return tables_.try_emplace(block, *world_, block, EntityNumbering::current).first->second.id_of(object);
    }

private:
    const World* world_;
    std::map<LandblockId, EntityTable> tables_;
};

}  // namespace datscope
