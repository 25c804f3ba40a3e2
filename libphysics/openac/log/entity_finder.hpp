// Which placed object a line of a log is about, when the log does not say which version of OpenAC numbered it.
#pragma once

#include <map>
#include <optional>

#include "libphysics/geometry/point_index.hpp"
#include "libphysics/openac/entity_ids.hpp"

namespace datscope {

struct LoggedEntity {
    LandblockId landblock;
    /// Position among the landblock's objects. Nothing if retail has no such object.
    std::optional<std::size_t> object;
};

/// What else a line says of its entity.
struct EntityClues {
    RecordId gfxobj;  ///< Of one of its parts, or its model; 0 if the line has none.
    /// Of one of its shapes, give or take whole landblocks.
    std::optional<Vec3> position;
};

/// Numberings differ, and parts of them are inferred, so a place counts for more than a number: the object that the
/// id names under some numbering if it stands there, else any that stands there, else the nearest that the id names.
/// Nothing for an id that is not that of a placed object of these DATs' landblocks.
class EntityFinder {
public:
    explicit EntityFinder(const World& world) : world_(world) {}

    std::optional<LoggedEntity> find(std::uint32_t id, const EntityClues& clues);

private:
    /// Where a landblock's objects and their shapes stand.
    struct Places {
        PointIndex index;
        std::vector<std::size_t> objects;  ///< For each point.
    };

    const EntityTable& table(LandblockId landblock, EntityNumbering numbering);
    const Places& places(LandblockId landblock);

    const World& world_;
    std::map<std::pair<LandblockId, EntityNumbering>, EntityTable> tables_;
    std::map<LandblockId, Places> places_;
};

}  // namespace datscope
