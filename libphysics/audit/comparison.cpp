#include "libphysics/audit/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <glm/vec4.hpp>

#include "libphysics/geometry/shape_distances.hpp"

namespace datscope {
namespace {

glm::dvec4 unit_vector(const Quat& rotation) {
    return glm::normalize(glm::dvec4(rotation.w, rotation.x, rotation.y, rotation.z));
}

}  // namespace

bool same_length(double a, double b) {
    return std::abs(a - b) <= length_tolerance;
}

bool same_scale(double a, double b) {
    return std::abs(a - b) <= scale_tolerance;
}

bool same_point(const Vec3& a, const Vec3& b) {
    return glm::distance(wide(a), wide(b)) <= length_tolerance;
}

bool same_rotation(const Quat& a, const Quat& b) {
    // Equality covers a stored quaternion of no length, which has no unit form.
    return a == b || std::abs(glm::dot(unit_vector(a), unit_vector(b))) >= least_rotation_dot;
}

double degrees_between(const Quat& a, const Quat& b) {
    const auto dot = [](const Quat& p, const Quat& q) {
        return double{p.w} * q.w + glm::dot(wide({p.x, p.y, p.z}), wide({q.x, q.y, q.z}));
    };
    return glm::degrees(2 * std::acos(std::min(std::abs(dot(a, b)) / std::sqrt(dot(a, a) * dot(b, b)), 1.0)));
}

bool same_frame(const Frame& a, const Frame& b) {
    return same_point(a.origin, b.origin) && same_rotation(a.rotation, b.rotation);
}

bool same_shape(const Shape& a, const Shape& b) {
    if (a.type != b.type) return false;
    if (a.type == ShapeSource::bsp) {
        return a.gfxobj == b.gfxobj && same_scale(a.scale, b.scale) && same_frame(a.frame, b.frame);
    }
    return same_point(a.frame.origin, b.frame.origin) && same_length(a.radius, b.radius) &&
           (a.type == ShapeSource::sphere || same_length(a.height, b.height));
}

DVec3 pose_point(const Frame& frame) {
    // Shorter than a metre, so that half a degree moves it by less than a centimetre; and along no likely axis.
    constexpr DVec3 arm{0.31, 0.53, 0.71};
    if (frame.rotation == Quat{0, 0, 0, 0}) return wide(frame.origin);
    const glm::vec4 unit(unit_vector(frame.rotation));
    return Transform({frame.origin, {unit[0], unit[1], unit[2], unit[3]}}).out(arm);
}

std::vector<Shape> blocking_shapes(const Object& object) {
    return object.is_solid() ? shapes_of(object) : std::vector<Shape>();
}

double ShapeDifference::size() const {
    float largest = 0;
    for (const Shape& shape : only_retail) largest = std::max(largest, bounds_of(shape).radius);
    for (const Shape& shape : only_client) largest = std::max(largest, bounds_of(shape).radius);
    return largest;
}

ShapeDifference compare_shapes(std::span<const Shape> retail, std::span<const Shape> client) {
    ShapeDifference difference;
    if (std::ranges::equal(retail, client, same_shape)) return difference;
    difference.only_retail.assign(retail.begin(), retail.end());
    for (const Shape& shape : client) {
        const auto twin =
            std::ranges::find_if(difference.only_retail, [&](const Shape& other) { return same_shape(shape, other); });
        if (twin == difference.only_retail.end()) {
            difference.only_client.push_back(shape);
        } else {
            difference.only_retail.erase(twin);
        }
    }
    return difference;
}

std::vector<CellId> ascending_once(std::span<const CellId> cells) {
    std::vector<CellId> sorted(cells.begin(), cells.end());
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    return sorted;
}

}  // namespace datscope
