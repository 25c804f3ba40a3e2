#include "libphysics/audit/layout/layout_finding.hpp"

#include <fmt/core.h>

#include "libphysics/world/locate.hpp"
#include "libphysics/world/threshold.hpp"

namespace datscope {

LayoutFinding portal_finding(FindingKind kind, const Room& room, const RoomPortal& portal, std::string why) {
    LayoutFinding found{finding_about(room, kind), room_beyond(portal)};
    Finding& finding = found.finding;
    finding.id = fmt::format("portal {}", &portal - room.portals.data());
    finding.why = std::move(why);
    if (!portal.face->has_plane) return found;

    finding.origin = narrow(portal_middle(room, portal));
    constexpr double before = 1;  // Metres.
    if (const std::optional<Threshold> foot = threshold_of(room, portal, before)) {
        const DVec3 point = foot->middle() + DVec3(0, 0, standing_height);
        if (room.holds(point)) finding.place->frame.origin = narrow(point);
        finding.place->frame.rotation = turned_to_heading({}, heading_of(-foot->inward.x, -foot->inward.y));
    }
    return found;
}

}  // namespace datscope
