#include "libphysics/audit/movement/replay.hpp"

#include <array>
#include <cmath>

namespace datscope {
namespace {

/// Unit normals may be this far apart: about one degree.
constexpr double normal_tolerance = 0.02;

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

/// Some clients store a normal without normalising it.
bool same_direction(const std::optional<Vec3>& first, const std::optional<Vec3>& second) {
    if (!first || !second) return first == second;
    const auto direction = [](const Vec3& v) {
        return glm::length(wide(v)) < epsilon ? DVec3(0) : glm::normalize(wide(v));
    };
    return glm::distance(direction(*first), direction(*second)) <= normal_tolerance;
}

ReplayedMove compare(const MoveResult& client, const MoveResult& result, double tolerance) {
    const MoverState& end = result.state;
    ReplayedMove replayed{result.kept()};
    const DVec3 offset = block_offset(end.position.cell.landblock(), client.state.position.cell.landblock());
    replayed.distance = static_cast<float>(
        glm::distance(wide(client.state.position.frame.origin) + offset, wide(end.position.frame.origin)));

    std::vector<Disagreement>& found = replayed.disagreements;
    if (replayed.distance > tolerance) found.push_back(Disagreement::position);
    if (client.state.position.cell != end.position.cell) found.push_back(Disagreement::cell);
    // A record does not say whether "on the ground" includes ground too steep to stand on, so either passes there.
    if (client.state.on_walkable ? !end.contact : end.on_walkable) found.push_back(Disagreement::on_ground);
    // A move that fails leaves no findings to compare.
    if (result.status == MoveStatus::ok && !same_direction(client.collision_normal, result.collision_normal)) {
        found.push_back(Disagreement::collision_normal);
    }
    return replayed;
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
    ReplayedMove replayed = compare(move.client, *result, options.tolerance);
    if (replayed.disagreements.empty()) return replayed;

    // Most records agree, so only those that do not are run with an observer.
    Explainer explainer(options.trace);
    resolver.observe(&explainer);
    const Result<MoveResult> observed = resolver.move_to(move.mover, start, target);
    resolver.observe(nullptr);
    if (!observed) return failure(observed.error());
    replayed.explanation = explainer.take();
    return replayed;
}

bool suggests_server_object(const RecordedMove& move, const ReplayedMove& replayed) {
    return move.client.collision_normal && !replayed.retail.collision_normal && !replayed.disagreements.empty();
}

std::string_view name_of(Disagreement disagreement) {
    constexpr std::array<std::string_view, 4> names{"position", "cell", "on_ground", "collision_normal"};
    return names.at(static_cast<std::size_t>(disagreement));
}

}  // namespace datscope
