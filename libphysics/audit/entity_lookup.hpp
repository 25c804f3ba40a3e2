// OpenAC's ids for objects of any landblock, by today's numbering.
#pragma once

#include <map>
#include <optional>

#include "libphysics/audit/entity_ids.hpp"

namespace datscope {

/// Keeps the table of each landblock that it has been asked about.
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
