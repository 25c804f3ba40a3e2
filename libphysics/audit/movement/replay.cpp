#include "libphysics/audit/movement/replay.hpp"
#include "libphysics/audit/movement/difference_cause.hpp"

#include <array>
#include <cmath>

namespace datscope {
namespace {

/// The plane that a placement finds underfoot or, if it finds none there, a level one.
Contact assumed_contact(Resolver& resolver, const Mover& mover, const Position& position) {
    constexpr double max_gap = 0.05;
    const Result<PlaceResult> placed = resolver.place(mover, position);
    if (placed && placed->state.contact &&
        std::abs(placed->state.position.frame.origin.z - position.frame.origin.z) <= max_gap) {
        return *placed->state.contact;
    }
    const float sole = position.frame.origin.z + mover.foot.center.z - mover.foot.radius;
    return {{{0, 0, 1}, -sole}, position.cell};
}

ReplayedMove compare(const RecordedMove& move, const MoveResult& result, double tolerance) {
    const MoveResult& client = move.client;
    const MoverState& end = result.state;
    ReplayedMove replayed{result.kept()};
    const DVec3 offset = block_offset(end.position.cell.landblock(), client.state.position.cell.landblock());
    replayed.distance = static_cast<float>(
        glm::distance(wide(client.state.position.frame.origin) + offset, wide(end.position.frame.origin)));

    std::vector<Disagreement>& found = replayed.disagreements;
    if (replayed.distance > tolerance) found.push_back(Disagreement::position);
    if (move.parts.cell && client.state.position.cell != end.position.cell) found.push_back(Disagreement::cell);
    // A record does not say whether "on the ground" includes ground too steep to stand on, so either passes there.
    if (move.parts.on_ground && (client.state.on_walkable ? !end.contact : end.on_walkable))
        found.push_back(Disagreement::on_ground);
    // A move that fails leaves no findings to compare.
    const bool is_same_hit =
        client.collision_normal && result.collision_normal
            ? !move.parts.normal || same_direction(*client.collision_normal, *result.collision_normal)
            : client.collision_normal == result.collision_normal;
    if (move.parts.hit && result.status == MoveStatus::ok && !is_same_hit) {
        found.push_back(Disagreement::collision_normal);
    }
    return replayed;
}

/// Tries each corner of the box that the true start lies in, with and without the sliding normal.
std::optional<ReplayedMove> agreement_within_record(Resolver& resolver, const RecordedMove& move,
                                                    const MoverState& start, double tolerance) {
    if (move.rounding == 0) return std::nullopt;
    for (int variant = 0; variant < (move.possible_sliding_normal ? 16 : 8); ++variant) {
        const auto sign = [&](int bit) { return (variant >> bit & 1) != 0 ? 1.0 : -1.0; };
        const DVec3 nudge = double{move.rounding} * DVec3(sign(0), sign(1), sign(2));
        MoverState other = start;
        other.position.frame.origin = narrow(wide(start.position.frame.origin) + nudge);
        if (sign(3) > 0) other.sliding_normal = move.possible_sliding_normal;
        const Result<MoveResult> result =
            resolver.move_to(move.mover, other, {start.position.cell, {narrow(wide(move.target) + nudge)}});
        if (!result) return std::nullopt;
        if (ReplayedMove replayed = compare(move, *result, tolerance); replayed.disagreements.empty()) return replayed;
    }
    return std::nullopt;
}

}  // namespace

Result<ReplayedMove> replay(Resolver& resolver, const RecordedMove& move, const ReplayOptions& options) {
    MoverState start = move.start;
    if (move.ground_unknown) {
        start.contact = assumed_contact(resolver, move.mover, start.position);
        start.on_walkable = start.contact->plane.normal.z >= floor_z;
    }
    const Position target{start.position.cell, {move.target, start.position.frame.rotation}};
    const Result<MoveResult> result = resolver.move_to(move.mover, start, target);
    if (!result) return failure(result.error());
    ReplayedMove replayed = compare(move, *result, options.tolerance);
    if (replayed.disagreements.empty()) return replayed;
    if (std::optional<ReplayedMove> agreeing = agreement_within_record(resolver, move, start, options.tolerance))
        return std::move(*agreeing);

    // Most records agree, so only those that do not are run with an observer.
    Explainer explainer(true);
    resolver.observe(&explainer);
    const Result<MoveResult> observed = resolver.move_to(move.mover, start, target);
    resolver.observe(nullptr);
    if (!observed) return failure(observed.error());
    replayed.explanation = explainer.take();
    replayed.cause = cause_of_difference(move, replayed, options.tolerance);
    if (!options.trace) replayed.explanation.trace.clear();
    return replayed;
}

std::string_view name_of(const DifferenceCause& cause) {
    constexpr std::array<std::string_view, 4> names{"", "client_obstacle", "other_cell", "unknown"};
    return cause.event ? name_of(cause.event->rule) : names.at(static_cast<std::size_t>(cause.kind));
}

std::string_view name_of(Disagreement disagreement) {
    constexpr std::array<std::string_view, 4> names{"position", "cell", "on_ground", "collision_normal"};
    return names.at(static_cast<std::size_t>(disagreement));
}

}  // namespace datscope
