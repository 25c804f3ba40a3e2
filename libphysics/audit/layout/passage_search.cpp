#include "libphysics/audit/layout/passage_search.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "libphysics/audit/layout/gateway.hpp"
#include "libphysics/query/reach/local_flood.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

/// Metres from a portal's plane at which a player is in its room.
constexpr double got_in_depth = 0.6;
constexpr std::size_t most_flood_spots = 60'000;

/// What a player who comes from one gateway gets to.
struct Tour {
    std::vector<Spot> spots;
    /// By gateway, the first spot that is out through it. For its own, the first that is in.
    std::vector<std::optional<SpotId>> through;

    bool is_whole() const {
        return std::ranges::all_of(through, [](const std::optional<SpotId>& spot) { return spot.has_value(); });
    }
};

class PassageTrials {
public:
    PassageTrials(const Room& room, std::vector<Gateway> gateways, TrialPlayer& player, TrialPlayer& bare)
        : room_(room), player_(player), bare_(bare), gateways_(std::move(gateways)) {}

    /// True if the straight walks have settled it.
    bool check(LayoutFindings& findings) {
        if (std::ranges::all_of(gateways_, [&](const Gateway& gateway) { return is_plainly_clear(gateway); }))
            return true;
        for (std::size_t from = 0; from < gateways_.size(); ++from) check_from(from, findings);
        return false;
    }

private:
    /// Where the player fits, of all the floor before the gateway. An object there may leave room only at its side.
    std::vector<MoverState> sources_before(const Gateway& gateway, double spacing) {
        std::vector<MoverState> sources;
        const auto take = [&](const MoverState& state) {
            const DVec3 point = bare_.walker.point_of(state.position);
            if (gateway.depth_of(point) > -Gateway::through_depth ||
                !gateway.is_near_outside(point, state.position.cell))
                return FloodVerdict::go_no_further;
            if (!player_.overlaps_object(state.position)) sources.push_back(state);
            return FloodVerdict::go_on;
        };
        flood_from(bare_.walker, gateway.approaches, {spacing, most_flood_spots, take});
        return sources;
    }

    double spacing() const { return Walker::stride_of(player_.walker.mover()); }

    /// Most rooms are settled by a straight walk to their middle and back, which costs a hundredth of a flood.
    bool is_plainly_clear(const Gateway& gateway) {
        MoverState state = gateway.approaches.front();
        if (player_.overlaps_object(state.position)) return false;
        const DVec3 outside = player_.walker.point_of(state.position);
        const DVec3 middle = wide(middle_of_floor(room_).frame.origin);
        const DVec3 inside =
            gateway.foot.middle() + gateway.foot.inward * std::min(got_in_depth, gateway.depth_of(middle));
        for (const DVec3* point : {&inside, &middle, &inside, &outside}) {
            const Arrival arrival = player_.walker.go(state, Leg::to(*point, 0.1));
            const DVec3 end = player_.walker.point_of(arrival.state.position);
            // A room can have two floors, one above the other.
            const bool is_astray = point == &middle && std::abs(end.z - middle.z) > 1;
            if (!arrival.stands() || is_astray || glm::length(level_way(end, *point)) > 0.2) return false;
            state = arrival.state;
        }
        return true;
    }

    /// It ends once it is through every gateway.
    Tour tour(Walker& walker, std::span<const MoverState> sources, std::size_t from, double spacing) const {
        Tour result{{}, std::vector<std::optional<SpotId>>(gateways_.size())};
        SpotId count = 0;
        const auto judge = [&](const MoverState& state) {
            const DVec3 point = walker.point_of(state.position);
            const bool is_inside = state.position.cell == room_.id;
            bool is_near = false;
            for (std::size_t i = 0; i < gateways_.size(); ++i) {
                const double depth = gateways_[i].depth_of(point);
                const bool is_at = gateways_[i].is_near_outside(point, state.position.cell);
                const bool is_through =
                    i == from ? is_inside && depth >= got_in_depth : is_at && depth <= -Gateway::through_depth;
                if (is_through && !result.through[i]) result.through[i] = count;
                is_near |= is_at;
            }
            ++count;
            if (result.is_whole()) return FloodVerdict::end_flood;
            return is_inside || is_near ? FloodVerdict::go_on : FloodVerdict::go_no_further;
        };
        result.spots = flood_from(walker, sources, {spacing, most_flood_spots, judge});
        return result;
    }

    const Tour& fine_tour(std::size_t from) {
        const auto [known, is_new] = fine_tours_.try_emplace(from);
        if (is_new)
            known->second = tour(player_.walker, sources_before(gateways_[from], spacing() / 4), from, spacing() / 4);
        return known->second;
    }

    /// A tight squeeze is often found in only one direction. This looks for it from the other end, and walks it back.
    bool gets_back(std::size_t from, std::size_t to, const Tour& free) {
        for (std::size_t other = 0; other < gateways_.size(); ++other) {
            if (other == from || !free.through[other] || (to != from && to != other)) continue;
            const Tour& reverse = fine_tour(other);
            if (reverse.through[from] && retraces(reverse, *reverse.through[from])) return true;
        }
        return false;
    }

    bool retraces(const Tour& tour, SpotId last) {
        Walker& walker = player_.walker;
        MoverState state = tour.spots[last].state;
        DVec3 point = walker.point_of(state.position);
        for (SpotId at = tour.spots[last].parent; at != Spot::none; at = tour.spots[at].parent) {
            point = walker.point_of(tour.spots[at].state.position);
            const Arrival arrival = walker.go(state, Leg::to(point, 0.002));
            if (!arrival.stands()) return false;
            state = arrival.state;
        }
        return glm::distance(walker.point_of(state.position), point) < spacing() / 2;
    }

    void check_from(std::size_t from, LayoutFindings& findings) {
        const Tour rough = tour(player_.walker, sources_before(gateways_[from], spacing()), from, spacing());
        if (rough.is_whole()) return;
        const Tour free = tour(bare_.walker, gateways_[from].approaches, from, spacing());
        const auto falls_short = [&](const Tour& tried, std::size_t i) { return free.through[i] && !tried.through[i]; };
        std::vector<std::size_t> shut;
        for (std::size_t i = 0; i < gateways_.size(); ++i) {
            if (falls_short(rough, i)) shut.push_back(i);
        }
        if (shut.empty()) return;

        const Tour& fine = fine_tour(from);
        if (fine.spots.size() >= most_flood_spots) return;  // What a flood missed says nothing if it was cut short.
        std::erase_if(shut, [&](std::size_t i) { return !falls_short(fine, i) || gets_back(from, i, free); });
        const bool gets_in =
            std::ranges::any_of(fine.spots, [&](const Spot& spot) { return spot.state.position.cell == room_.id; });
        for (const std::size_t i : shut) {
            const bool is_own_fault = !gets_in || std::ranges::count(shut, from) > 0;
            add_blocked(gateways_[is_own_fault ? from : i], fine, free, *free.through[i], findings);
        }
    }

    /// What stops the player on the bare one's way to `last`, after the last point of it that the player got to.
    Blockage blockage_of(const Tour& tried, const Tour& free, SpotId last) {
        Walker& walker = player_.walker;
        const auto point_of = [&](const Spot& spot) { return walker.point_of(spot.state.position); };
        std::vector<SpotId> way;
        for (SpotId at = last; at != Spot::none && !tried.spots.empty(); at = free.spots[at].parent) {
            const DVec3 point = point_of(free.spots[at]);
            const Spot& nearest = *std::ranges::min_element(
                tried.spots, {}, [&](const Spot& spot) { return glm::distance(point_of(spot), point); });
            if (!way.empty() && glm::distance(point_of(nearest), point) < spacing() / 2)
                return walker.what_stops(nearest.state,
                                         point_of(free.spots[way[way.size() - std::min<std::size_t>(way.size(), 2)]]));
            way.push_back(at);
        }
        while (free.spots[last].parent != Spot::none) last = free.spots[last].parent;
        const Position& start = free.spots[last].state.position;
        Explainer explainer;
        player_.resolver.observe(&explainer);
        player_.overlaps_object(start);
        player_.resolver.observe(nullptr);
        return {start, start, explainer.take()};
    }

    void add_blocked(const Gateway& gateway, const Tour& tried, const Tour& free, SpotId last,
                     LayoutFindings& findings) {
        if (!reported_.insert(gateway.portal).second) return;
        LayoutFinding& found =
            findings.emplace_back(portal_finding(FindingKind::blocked_passage, room_, *gateway.portal, ""));
        found.is_usual = true;
        Blockage blockage = blockage_of(tried, free, last);
        Explanation& why = found.explanation = std::move(blockage.explanation);
        if (!blame_an_object(why)) return why.decisive.reset();
        const ObjectKey& object = *why.decisive_reason()->event.obstacle->object;
        Finding& finding = found.finding;
        finding.details.push_back({"portal", std::int64_t{gateway.portal - room_.portals.data()}});
        finding.id.reset();
        finding.model = object.model;
        finding.object_kind = object.kind;
        finding.origin = narrow(wide(object.origin) + block_offset(room_.id.landblock(), object.home.landblock()));
        if (!tried.spots.empty()) finding.place = blockage.place;
    }

    const Room& room_;
    TrialPlayer& player_;
    TrialPlayer& bare_;
    std::vector<Gateway> gateways_;
    std::map<std::size_t, Tour> fine_tours_;
    std::set<const RoomPortal*> reported_;
};

}  // namespace

bool check_passages(const LandblockStructure& block, const Room& room, TrialPlayer& player, TrialPlayer& bare,
                    LayoutFindings& findings) {
    std::vector<Gateway> gateways;
    bool leaves_by_every_exit = true;
    for (const RoomPortal& portal : room.portals) {
        std::optional<Gateway> gateway = gateway_of(block, room, portal, bare);
        leaves_by_every_exit &= gateway || !portal.is_exit();
        if (gateway) gateways.push_back(std::move(*gateway));
    }
    return PassageTrials(room, std::move(gateways), player, bare).check(findings) && leaves_by_every_exit;
}

}  // namespace datscope
