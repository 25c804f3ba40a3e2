#include "libphysics/audit/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <glm/vec4.hpp>
#include <iterator>

namespace datscope {
namespace {

glm::dvec4 unit_vector(const Quat& rotation) {
    return glm::normalize(glm::dvec4(rotation.w, rotation.x, rotation.y, rotation.z));
}

std::vector<CellId> without(std::span<const CellId> cells, std::span<const CellId> unwanted) {
    std::vector<CellId> rest;
    std::ranges::set_difference(cells, unwanted, std::back_inserter(rest));
    return rest;
}

const char* effect_of_wrong_cells(const Finding& finding) {
    if (finding.extra.empty()) return "A player in one of the missing cells walks through it.";
    if (finding.missing.empty()) return "A player in one of the extra cells can hit it where retail lets them pass.";
    return "A player walks through it in the missing cells, and can hit it from the extra ones.";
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

std::vector<Shape> blocking_shapes(const Object& object) {
    return object.is_solid() ? shapes_of(object) : std::vector<Shape>();
}

Sphere bounds_of(const Shape& shape) {
    const Vec3& origin = shape.frame.origin;
    if (shape.type == ShapeSource::sphere) return {origin, shape.radius};
    if (shape.type == ShapeSource::cylsphere) {
        const DVec3 half(shape.radius, 0, shape.height / 2.0);
        return {narrow(wide(origin) + DVec3(0, 0, half.z)), static_cast<float>(glm::length(half))};
    }
    if (shape.mesh == nullptr) return {origin, 0};
    const Sphere& root = shape.mesh->root_sphere();
    return {narrow(Transform(shape.frame).out(wide(root.center) * double{shape.scale})), root.radius * shape.scale};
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

std::optional<Finding> judge_shapes(const Object& object, std::span<const Shape> retail,
                                    std::span<const Shape> client) {
    const ShapeDifference difference = compare_shapes(retail, client);
    if (difference.empty()) return std::nullopt;

    Finding finding = finding_about(object, "wrong_shape", Severity::error,
                                    "A player is stopped in other places than in retail, or slides off another way.");
    if (difference.only_retail.empty()) {
        finding.kind = "phantom_shape";
        finding.message = "A player hits thin air: the client has a shape here that retail lacks.";
    } else if (difference.only_client.empty()) {
        finding.kind = "missing_shape";
        finding.message = "A player walks through something that is solid in retail.";
    }
    finding.retail.shapes.emplace(retail.begin(), retail.end());
    finding.client.shapes.emplace(client.begin(), client.end());
    finding.size = difference.size();
    return finding;
}

std::vector<CellId> ascending_once(std::span<const CellId> cells) {
    std::vector<CellId> sorted(cells.begin(), cells.end());
    std::ranges::sort(sorted);
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    return sorted;
}

std::optional<Finding> judge_cells(const Object& object, std::span<const CellId> client) {
    std::vector<CellId> cells = ascending_once(client);
    if (cells == object.cells) return std::nullopt;

    Finding finding = finding_about(object, "wrong_cells", Severity::error, {});
    finding.missing = without(object.cells, cells);
    finding.extra = without(cells, object.cells);
    finding.message = effect_of_wrong_cells(finding);
    finding.size = static_cast<double>(finding.missing.size() + finding.extra.size());
    finding.retail.cells = object.cells;
    finding.client.cells = std::move(cells);
    return finding;
}

}  // namespace datscope
