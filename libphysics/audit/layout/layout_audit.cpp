#include "libphysics/audit/layout/layout_audit.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "libphysics/audit/layout/changed_rooms.hpp"
#include "libphysics/audit/layout/hole_search.hpp"
#include "libphysics/audit/layout/lost_passages.hpp"
#include "libphysics/audit/layout/object_checks.hpp"
#include "libphysics/audit/layout/passage_search.hpp"
#include "libphysics/audit/layout/portal_checks.hpp"
#include "libphysics/audit/layout/room_network.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {
namespace {

bool is_found_by_walking(FindingKind kind) {
    return kind == FindingKind::hole || kind == FindingKind::blocked_passage;
}

/// These are the same finding from either side of their portal.
bool is_two_sided(FindingKind kind) {
    return kind == FindingKind::portal_gap || kind == FindingKind::blocked_passage;
}

using LayoutKey = std::tuple<FindingKind, CellId, CellId, RecordId>;

LayoutKey layout_key(const LayoutFinding& found) {
    const Finding& finding = found.finding;
    const bool is_swapped = is_two_sided(finding.kind) && found.other_cell && found.other_cell < finding.cell;
    return {finding.kind, is_swapped ? found.other_cell : finding.cell, is_swapped ? finding.cell : found.other_cell,
            finding.kind == FindingKind::blocked_passage ? RecordId() : finding.model};
}

/// Of two with the same key. A gap that has grown is new, and so is a hole that no longer takes a jump.
bool is_no_worse(const Finding& now, const Finding& before) {
    if (now.kind == FindingKind::portal_gap || now.kind == FindingKind::hole)
        return now.size <= before.size + length_tolerance;
    const bool is_about_object = now.model && now.kind != FindingKind::blocked_passage;
    return !is_about_object ||
           (now.origin && before.origin ? same_point(*now.origin, *before.origin) : now.origin == before.origin);
}

/// One landblock of one world.
class LayoutJudge {
public:
    LayoutJudge(const World& world, LandblockId id)
        : world_(world), structure_(world.structure(id)), block_(*structure_) {}

    /// All that needs no player.
    void check_records(const Selection& selection) {
        if (selection.models.empty()) {
            check_portals(block_, findings);
            check_room_network(block_, findings);
        }
        if (block_.statics.empty() && block_.buildings.empty() && block_.dropped_buildings.empty() &&
            block_.rooms.empty())
            return;
        census.objects += check_objects(world_, *world_.objects(block_.id), selection, findings);
    }

    template <class IsWanted>
    void walk_rooms(const IsWanted& is_wanted) {
        // Of shapes. In one landblock, about a minute. In one room, 30 times what the sample's costliest takes.
        constexpr std::uint64_t most_tests = 4'000'000'000, most_tests_a_room = 200'000'000;
        if (std::ranges::none_of(block_.rooms, is_wanted)) return;
        const Result<Mover> mover = resolve_mover(world_, {});
        TrialPlayer player(world_, mover.value_or(Mover()), block_.id),
            bare(world_, mover.value_or(Mover()), block_.id);
        HoleSearch holes(block_, player);
        CellLocator cells(world_);
        for (const Room& room : block_.rooms) {
            if (room.leftover || !is_wanted(room)) continue;
            const std::size_t sound = findings.size();
            const bool can_walk = mover && player.resolver.tests_made() + bare.resolver.tests_made() <= most_tests;
            if (can_walk) {
                player.walker.allow_tests(most_tests_a_room);
                bare.walker.allow_tests(most_tests_a_room);
                holes.check(world_, room, findings);
                if (may_be_blocked(cells, room)) walk_passages(room, player, bare);
            }
            const bool is_walked = can_walk && player.is_sound() && bare.is_sound();
            ++(is_walked ? census.rooms_walked : census.rooms_not_walked);
            if (!is_walked) findings.resize(sound);
        }
    }

    void count_rooms(const Selection& selection) {
        for (const Room& room : block_.rooms) {
            if (!selection.includes(room.id)) continue;
            ++(room.leftover ? census.leftovers : census.rooms);
            census.portals += room.leftover ? 0 : room.portals.size();
        }
    }

    LayoutFindings findings;
    LayoutCensus census;

private:
    /// What stands before an exit need not be listed in its room.
    bool may_be_blocked(CellLocator& cells, const Room& room) const {
        return std::ranges::any_of(room.portals, &RoomPortal::is_exit) ||
               std::ranges::any_of(cells.objects_in(cells.find(room.id)), &Object::is_solid);
    }

    /// The buildings stay at first, since the ground before a door can be theirs.
    void walk_passages(const Room& room, TrialPlayer& player, TrialPlayer& bare) {
        bare.resolver.clear();
        bare.resolver.leave_out_listed_objects();
        if (check_passages(block_, room, player, bare, findings) ||
            std::ranges::none_of(room.portals, &RoomPortal::is_exit))
            return;
        for (const PlacedBuilding& building : block_.buildings) bare.resolver.leave_out(key_of(building.object));
        check_passages(block_, room, player, bare, findings);
    }

    const World& world_;
    std::shared_ptr<const LandblockStructure> structure_;
    const LandblockStructure& block_;
};

void keep_selected_once(LayoutFindings& findings, const Selection& selection) {
    std::set<LayoutKey> seen;
    std::erase_if(findings, [&](const LayoutFinding& found) {
        const Finding& finding = found.finding;
        const bool is_of_selected_object = finding.model && finding.kind != FindingKind::blocked_passage;
        if (!is_of_selected_object && !selection.includes(finding.cell) && !selection.includes(found.other_cell))
            return true;
        if (!selection.models.empty() && !is_of_selected_object && !selection.includes_model(finding.model))
            return true;
        return is_two_sided(finding.kind) && !seen.insert(layout_key(found)).second;
    });
}

/// The earlier pair's rooms are walked only where that can make a difference.
std::size_t erase_those_of(const World& earlier, LandblockId id, const Selection& selection, LayoutFindings& findings) {
    if (findings.empty() || has_too_many_portals(*earlier.structure(id))) return 0;
    std::set<CellId> walked;
    for (const LayoutFinding& found : findings) {
        if (is_found_by_walking(found.finding.kind)) walked.insert({found.finding.cell, found.other_cell});
    }
    LayoutJudge judge(earlier, id);
    judge.check_records(selection);
    judge.walk_rooms([&](const Room& room) { return walked.contains(room.id); });
    std::multimap<LayoutKey, const Finding*> known;
    for (const LayoutFinding& found : judge.findings) known.emplace(layout_key(found), &found.finding);
    return std::erase_if(findings, [&](const LayoutFinding& found) {
        const auto [first, last] = known.equal_range(layout_key(found));
        return std::any_of(first, last, [&](const auto& entry) { return is_no_worse(found.finding, *entry.second); });
    });
}

void judge_landblock(const World& world, const EarlierLayout* earlier, const Selection& selection, LandblockId id,
                     LayoutCensus& census, LayoutFindings& findings) {
    const std::shared_ptr<const LandblockStructure> block = world.structure(id);
    if (has_too_many_portals(*block)) {
        ++census.over_limit;
        return;
    }
    const std::set<CellId> near = earlier != nullptr ? rooms_near(*block, earlier->changed_cells) : std::set<CellId>();
    // A portal of a selected room can be closed from its other side.
    const auto is_wanted = [&](const Room& room) {
        const auto leads_to_selected = [&](const RoomPortal& portal) { return selection.includes(portal.other_cell); };
        return (selection.includes(room.id) || std::ranges::any_of(room.portals, leads_to_selected)) &&
               (earlier == nullptr || near.contains(room.id));
    };
    LayoutJudge judge(world, id);
    judge.count_rooms(selection);
    judge.check_records(selection);
    judge.walk_rooms(is_wanted);
    if (earlier != nullptr && judge.census.rooms_walked > 0 && judge.census.rooms_not_walked == 0)
        add_lost_passages(world, earlier->world, id, is_wanted, judge.findings);
    keep_selected_once(judge.findings, selection);
    if (earlier != nullptr) judge.census.found_before = erase_those_of(earlier->world, id, selection, judge.findings);
    census.add(judge.census);
    std::ranges::move(judge.findings, std::back_inserter(findings));
}

}  // namespace

void LayoutCensus::add(const LayoutCensus& more) {
    rooms += more.rooms;
    rooms_walked += more.rooms_walked;
    portals += more.portals;
    objects += more.objects;
    leftovers += more.leftovers;
    over_limit += more.over_limit;
    rooms_not_walked += more.rooms_not_walked;
    found_before += more.found_before;
}

LayoutCensus audit_layout(const World& world, const EarlierLayout* earlier, const Selection& selection,
                          const SurveyOptions& options, const std::function<void(const LayoutFinding&)>& found) {
    LayoutCensus total;
    survey(selection.landblocks, options, [&](std::span<const LandblockId> landblocks) -> Delivery {
        LayoutCensus census;
        const auto findings = std::make_shared<LayoutFindings>();
        for (const LandblockId id : landblocks) {
            judge_landblock(world, earlier, selection, id, census, *findings);
        }
        return [&, census, findings] {
            total.add(census);
            for (LayoutFinding& finding : *findings) {
                if (earlier == nullptr && finding.is_usual) finding.finding.severity = Severity::note;
                found(finding);
            }
        };
    });
    return total;
}

}  // namespace datscope
