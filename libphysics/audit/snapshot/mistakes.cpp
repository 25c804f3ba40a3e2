#include "libphysics/audit/snapshot/mistakes.hpp"

#include <array>

namespace datscope {
namespace {

Frame w_last(const Frame& frame, const Frame* /*room*/) {
    const auto [w, x, y, z] = frame.rotation;
    return {frame.origin, {x, y, z, w}};
}

Frame w_second(const Frame& frame, const Frame* /*room*/) {
    const auto [w, x, y, z] = frame.rotation;
    return {frame.origin, {z, w, x, y}};
}

Frame conjugated(const Frame& frame, const Frame* /*room*/) {
    const auto [w, x, y, z] = frame.rotation;
    return {frame.origin, {w, -x, -y, -z}};
}

/// `north` is the sign that y gets on becoming z. `turn` is that of the rotation's axis after the same swap, or 0 if
/// the rotation is left as it is.
template <int north, int turn>
Frame y_up(const Frame& frame, const Frame* /*room*/) {
    const Vec3 origin{frame.origin.x, frame.origin.z, north * frame.origin.y};
    const auto [w, x, y, z] = frame.rotation;
    return {origin, turn == 0 ? frame.rotation : Quat{w, turn * x, turn * z, turn * north * y}};
}

Frame composed_with_room(const Frame& frame, const Frame* room) {
    return room != nullptr ? compose(Transform(*room), frame) : frame;
}

constexpr std::string_view swapped = "y and z are swapped in {}: the game has y north and z up.";
constexpr std::string_view swapped_and_negated =
    "y and z are swapped in {}, and north is -z: the game has y north and z up.";

constexpr auto mistake_table = std::to_array<Mistake>({
    {FindingKind::rotation_order,
     "The rotations of {} are in the order x y z w: the DATs store w first, and each key must hold its own number.",
     w_last},
    {FindingKind::rotation_order,
     "The rotations of {} are in the order z w x y, as when w x y z is given to something that takes x y z w.",
     w_second},
    {FindingKind::rotation_conjugated,
     "The rotations of {} are conjugated, so each turns the other way, as with a transposed matrix.", conjugated},
    {FindingKind::axes_swapped, swapped, y_up<1, 0>},
    {FindingKind::axes_swapped, swapped, y_up<1, 1>},
    {FindingKind::axes_swapped, swapped, y_up<1, -1>},
    {FindingKind::axes_swapped, swapped_and_negated, y_up<-1, 0>},
    {FindingKind::axes_swapped, swapped_and_negated, y_up<-1, 1>},
    {FindingKind::furniture_in_room_frame,
     "The furniture was composed with its room's frame, in {}: an EnvCell stores its statics relative to the "
     "landblock, not to itself.",
     composed_with_room},
});

}  // namespace

std::span<const Mistake> all_mistakes() {
    return mistake_table;
}

}  // namespace datscope
