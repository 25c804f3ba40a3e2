#include "libphysics/audit/finding.hpp"

#include "datscope/physics/population.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {

Finding finding_about(const Object& object, FindingKind kind) {
    Finding finding{.kind = kind,
                    .landblock = object.landblock(),
                    .model = object.model_id,
                    .object_kind = object.kind,
                    .cell = object.home,
                    .origin = object.frame.origin(),
                    .place = object.position()};
    if (object.weenie != nullptr) finding.instance = {object.guid(), object.weenie->wcid, object.weenie};
    return finding;
}

Finding finding_about(const Room& room, FindingKind kind) {
    return {.kind = kind,
            .id = to_string(room.id),
            .landblock = room.id.landblock(),
            .cell = room.id,
            .origin = room.frame.origin(),
            .place = middle_of_floor(room)};
}

Detail line_detail(std::uint64_t line) {
    return {"line", static_cast<std::int64_t>(line)};
}

}  // namespace datscope
