#include "libphysics/audit/layout/lost_passages.hpp"

#include <algorithm>
#include <set>

#include "libphysics/audit/layout/gateway.hpp"

namespace datscope {

void add_lost_passages(const World& world, const World& earlier, LandblockId id,
                       const std::function<bool(const Room&)>& is_wanted, LayoutFindings& findings) {
    const std::shared_ptr<const LandblockStructure> now = world.structure(id), before = earlier.structure(id);
    const Result<Mover> mover = resolve_mover(world, {});
    if (!mover) return;
    TrialPlayer bare(world, *mover, id), bare_before(earlier, *mover, id);
    bare.resolver.leave_out_listed_objects();
    bare_before.resolver.leave_out_listed_objects();

    std::set<std::pair<CellId, CellId>> told;
    for (const auto& [finding, other_cell, is_usual, explanation, loss] : findings) {
        const FindingKind kind = finding.kind;
        if (kind == FindingKind::portal_gap || kind == FindingKind::portal_miswired ||
            kind == FindingKind::blocked_passage)
            told.insert(std::minmax(finding.cell, other_cell));
    }
    for (const Room& room : now->rooms) {
        const Room* old = room.leftover || !is_wanted(room) ? nullptr : before->room(room.id);
        if (old == nullptr) continue;
        for (const RoomPortal& portal : room.portals) {
            const CellId behind = room_beyond(portal);
            const auto same = std::ranges::find_if(old->portals, [&](const RoomPortal& other) {
                return other.polygon == portal.polygon && other.other_cell == portal.other_cell &&
                       other.is_exit() == portal.is_exit();
            });
            if (same == old->portals.end() || (behind && now->room(behind) == nullptr) ||
                told.contains(std::minmax(room.id, behind)))
                continue;
            if (is_walked_both_ways(*now, room, portal, bare) || !bare.walker.status() ||
                !is_walked_both_ways(*before, *old, *same, bare_before))
                continue;
            findings.push_back(
                portal_finding(FindingKind::blocked_passage, room, portal,
                               "taking the objects away does not help; datprobe reach tells what stops the player"));
            findings.back().finding.message =
                "A player on foot got through this portal both ways before the edit, and no longer does.";
        }
    }
}

}  // namespace datscope
