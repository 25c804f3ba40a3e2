#include "libphysics/audit/snapshot/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

namespace datscope {
namespace {

/// `order` has the letters w, x, y and z.
Mistake reordered(std::string_view order, std::string_view why) {
    const auto make = [order = std::string(order)](const Frame& frame, const Frame* /*room*/) {
        const auto [w, x, y, z] = frame.rotation;
        const std::array stored{w, x, y, z};
        const auto at = [&](std::size_t place) { return stored[static_cast<std::size_t>(order[place] - 'w')]; };
        return Frame{frame.origin, {at(0), at(1), at(2), at(3)}};
    };
    return {FindingKind::rotation_order,
            fmt::format("The rotations of {{}} are in the order {}{}", fmt::join(order, " "), why), make};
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

constexpr const char* swapped = "y and z are swapped in {}: the game has y north and z up.";
constexpr const char* swapped_and_negated =
    "y and z are swapped in {}, and north is -z: the game has y north and z up.";

std::vector<Mistake> list_mistakes() {
    std::vector<Mistake> mistakes{
        reordered("xyzw", ": the DATs store w first, and each key must hold its own number."),
        reordered("zwxy", ", as when w x y z is given to something that takes x y z w."),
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
    };
    // Upright objects have x = y = 0, and cannot tell where those two are.
    for (std::string order = "wxyz"; std::ranges::next_permutation(order).found;) {
        if (order != "xyzw" && order != "zwxy")
            mistakes.push_back(
                reordered(order, ", or one that is the same for upright objects; the DATs have w x y z."));
    }
    return mistakes;
}

}  // namespace

std::span<const Mistake> all_mistakes() {
    static const std::vector<Mistake> mistakes = list_mistakes();
    return mistakes;
}

}  // namespace datscope
