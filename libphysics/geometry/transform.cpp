#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "datscope/physics/coordinates.hpp"
#include "datscope/physics/geometry.hpp"

namespace datscope {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

Quat narrow_quat(double w, double x, double y, double z) {
    return {static_cast<float>(w), static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

}  // namespace

Transform::Transform(const Frame& frame) : frame_(frame) {
    const double w = frame.rotation.w;
    const double x = frame.rotation.x;
    const double y = frame.rotation.y;
    const double z = frame.rotation.z;
    x_ = narrow({1 - 2 * y * y - 2 * z * z, 2 * x * y + 2 * w * z, 2 * x * z - 2 * w * y});
    y_ = narrow({2 * x * y - 2 * w * z, 1 - 2 * x * x - 2 * z * z, 2 * y * z + 2 * w * x});
    z_ = narrow({2 * x * z + 2 * w * y, 2 * y * z - 2 * w * x, 1 - 2 * x * x - 2 * y * y});
}

Frame compose(const Transform& parent, const Frame& child, float scale) {
    const Quat& a = parent.rotation();
    const Quat& b = child.rotation;
    const DVec3 a_axis(a.x, a.y, a.z);
    const DVec3 b_axis(b.x, b.y, b.z);
    const double w = double{a.w} * b.w - glm::dot(a_axis, b_axis);
    const DVec3 axis = double{a.w} * b_axis + double{b.w} * a_axis + glm::cross(a_axis, b_axis);
    const double length = std::sqrt(w * w + glm::dot(axis, axis));

    const Vec3 origin = narrow(parent.out(double{scale} * wide(child.origin)));
    // A quaternion of zeros has the identity's axes, and no direction to normalise.
    if (!(length > 0)) return {origin, {}};
    return {origin, narrow_quat(w / length, axis.x / length, axis.y / length, axis.z / length)};
}

double heading_of(double x, double y) {
    if (x * x + y * y < epsilon * epsilon) return 0;
    return std::fmod(450 - std::atan2(y, x) / radians_per_degree, 360);
}

double heading_of_frame(const Frame& frame) {
    const Vec3 ahead = Transform(frame).y_axis();
    return heading_of(ahead.x, ahead.y);
}

DVec3 way_of_heading(double degrees) {
    // Each angle is brought within a right angle in degrees, where that is exact, so that due east has no north in it.
    const auto sine = [](double angle) {
        const double reduced = std::remainder(angle, 360);
        return std::sin((std::abs(reduced) > 90 ? std::copysign(180, reduced) - reduced : reduced) *
                        radians_per_degree);
    };
    return {sine(degrees), sine(90 - degrees), 0};
}

Quat turned_to_heading(const Quat& rotation, double degrees) {
    if (!(degrees >= 0 && degrees < 360)) degrees -= 360 * std::floor(degrees / 360);
    // The turn is by -degrees. Its half angle is reduced in degrees, where that is exact: platforms disagree on the
    // tiny cosine of what is nearly a right angle in radians.
    const double cos_turn = std::sin((180 - degrees) * radians_per_degree / 2);
    const double sin_turn = -std::sin(std::min(degrees, 360 - degrees) * radians_per_degree / 2);
    const double rise = Transform({{}, rotation}).y_axis().z;
    if (rise == 0) return narrow_quat(cos_turn, 0, 0, sin_turn);

    const double pitch = std::atan(rise) / 2;
    return narrow_quat(cos_turn * std::cos(pitch), cos_turn * std::sin(pitch), sin_turn * std::sin(pitch),
                       sin_turn * std::cos(pitch));
}

Box carry_box(const Box& box, const Transform& from, const DVec3& offset, const Transform* to) {
    // The map is affine, so along each axis the extreme corner is made of the extreme end of each edge.
    DVec3 low = wide(from.origin()) + offset;
    if (to != nullptr) low = to->in(low);
    DVec3 high = low;
    const auto add_edge = [&](const Vec3& axis, double start, double end) {
        const DVec3 direction = to != nullptr ? to->rotate_in(wide(axis)) : wide(axis);
        low += glm::min(start * direction, end * direction);
        high += glm::max(start * direction, end * direction);
    };
    add_edge(from.x_axis(), box.min.x, box.max.x);
    add_edge(from.y_axis(), box.min.y, box.max.y);
    add_edge(from.z_axis(), box.min.z, box.max.z);
    return {narrow(low), narrow(high)};
}

std::optional<OutdoorPoint> normalise_outdoors(LandblockId block, const Vec3& point) {
    const double x = std::abs(point.x) < epsilon ? 0 : point.x;
    const double y = std::abs(point.y) < epsilon ? 0 : point.y;
    if (x >= 0 && x < landblock_size && y >= 0 && y < landblock_size && block.on_map()) {
        // The usual case needs no division of floats.
        constexpr int side = static_cast<int>(landcell_size);
        return OutdoorPoint{CellId::landcell(block, static_cast<int>(x) / side, static_cast<int>(y) / side),
                            narrow({x, y, point.z + 0.0})};
    }
    // Also keeps NaN and huge values from the conversion to int.
    constexpr double map_size = 256 * landblock_size;
    if (!(std::abs(x) < map_size && std::abs(y) < map_size)) return std::nullopt;

    const CellId cell = landcell_at_grid(8 * block.x() + static_cast<int>(std::floor(x / landcell_size)),
                                         8 * block.y() + static_cast<int>(std::floor(y / landcell_size)));
    if (!cell) return std::nullopt;
    return OutdoorPoint{cell, narrow(DVec3(x, y, point.z) + block_offset(cell.landblock(), block))};
}

}  // namespace datscope
