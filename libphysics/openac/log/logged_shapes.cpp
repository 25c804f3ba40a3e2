#include "libphysics/openac/log/logged_shapes.hpp"

#include <algorithm>

#include "libdat/support/text.hpp"
#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/explain.hpp"
#include "libphysics/audit/departures/steps.hpp"
#include "libphysics/geometry/shape_distances.hpp"

namespace datscope {
namespace {

bool same_sort(const Shape& a, const Shape& b) {
    return a.type == b.type && a.gfxobj == b.gfxobj;
}

bool same_logged_point(const Shape& a, const Shape& b) {
    return glm::distance(wide(a.frame.origin), wide(b.frame.origin)) <= logged_point_tolerance;
}

/// The log gives a BSP's size as the radius of its root sphere.
bool same_size(const Shape& seen, const Shape& other) {
    if (other.mesh == nullptr) {
        return same_length(seen.radius, other.radius) && same_length(seen.height, other.height);
    }
    return same_length(seen.radius, bounds_of(other).radius) ||
           (seen.mesh != nullptr && same_scale(seen.scale, other.scale));
}

/// Takes one shape of that sort out of the list, if it has one.
bool take_like(std::vector<Shape>& shapes, const Shape& sort) {
    const auto found = std::ranges::find_if(shapes, [&](const Shape& shape) { return same_sort(shape, sort); });
    if (found == shapes.end()) return false;
    shapes.erase(found);
    return true;
}

/// The listing against some shapes, by sort alone.
ShapeDifference compare_listing(std::span<const Shape> shapes, const ShapeEvidence& evidence) {
    ShapeDifference difference{{shapes.begin(), shapes.end()}, {}};
    for (const ListedShape& listed : evidence.listed) {
        const Shape sort{.type = listed.type, .gfxobj = listed.gfxobj};
        if (!take_like(difference.only_retail, sort)) difference.only_client.push_back(sort);
    }
    if (!evidence.listing_is_whole) difference.only_retail.clear();
    return difference;
}

struct Verdict {
    ShapeDifference difference;
    /// Retail's frame and the client's, if all that is wrong is where shapes stand.
    std::optional<std::pair<Frame, Frame>> moved;
};

/// The one of retail's shapes that a stray is a wrong form of, if any: for choice one that differs only in its place.
const Shape* original_of(const Shape& stray, std::span<const Shape> unconfirmed, bool listing_is_whole) {
    const Shape* original = nullptr;
    for (const Shape& shape : unconfirmed) {
        if (same_sort(shape, stray) && same_size(stray, shape)) return &shape;
        // A whole listing would have shown a sphere made into a cylinder by itself.
        const bool both_round = shape.type != ShapeSource::bsp && stray.type != ShapeSource::bsp;
        if (original == nullptr && (same_sort(shape, stray) || (both_round && !listing_is_whole))) original = &shape;
    }
    return original;
}

/// A stray is one of the extra shapes of the listing, or else a wrong form of one of retail's that was not seen to be
/// right, or else one more extra shape.
Verdict weigh(std::span<const Shape> retail, const ShapeEvidence& evidence) {
    Verdict verdict{compare_listing(retail, evidence)};
    bool only_moved = verdict.difference.empty();
    std::vector<Shape> listed_extras = verdict.difference.only_client;
    std::vector<Shape> unconfirmed;
    for (std::size_t index = 0; index < retail.size() && !evidence.strays().empty(); ++index) {
        if (!evidence.sightings->confirmed[index]) unconfirmed.push_back(retail[index]);
    }

    for (const auto& [stray, measured] : evidence.strays()) {
        verdict.difference.only_client.push_back(stray);
        if (take_like(listed_extras, stray)) continue;
        const Shape* original = original_of(stray, unconfirmed, evidence.listing_is_whole);
        if (original != nullptr) verdict.difference.only_retail.push_back(*original);
        only_moved =
            only_moved && measured && original != nullptr && same_sort(*original, stray) && same_size(stray, *original);
        if (only_moved && !verdict.moved)
            verdict.moved = {original->frame, {stray.frame.origin, original->frame.rotation}};
    }
    if (!only_moved) verdict.moved.reset();
    return verdict;
}

bool predicts(const Shape& predicted, const SeenShape& seen) {
    if (predicted.index != mesh_cylinder_index || !seen.measured) return seen.could_be(predicted);
    const float radius = std::clamp(seen.shape.radius, least_mesh_cylinder_radius, greatest_mesh_cylinder_radius);
    return same_sort(seen.shape, predicted) && same_logged_point(seen.shape, predicted) &&
           same_length(seen.shape.radius, radius);
}

bool fits(std::span<const Shape> predicted, const ShapeEvidence& evidence) {
    return compare_listing(predicted, evidence).empty() &&
           std::ranges::all_of(evidence.strays(), [&](const SeenShape& stray) {
               return std::ranges::any_of(predicted, [&](const Shape& shape) { return predicts(shape, stray); });
           });
}

}  // namespace

bool SeenShape::could_be(const Shape& other) const {
    if (!measured) return shape.type == ShapeSource::none || same_sort(shape, other);
    // No line is known for the test of a sphere, so one of a cylinder without height is taken for that.
    const bool is_sphere = other.type == ShapeSource::sphere && shape.type == ShapeSource::cylsphere;
    return (is_sphere || same_sort(shape, other)) && same_logged_point(shape, other) && same_size(shape, other);
}

void ShapeEvidence::describe(Side& client) const {
    const auto sort_of = [](ShapeSource type, RecordId gfxobj) {
        return std::string(type == ShapeSource::none ? "a shape" : name_of(type)) +
               (gfxobj ? " " + to_string(gfxobj) : "");
    };
    const auto listed_sort = [&](const ListedShape& shape) { return sort_of(shape.type, shape.gfxobj); };
    if (!listed.empty()) client.details.push_back({"registered", joined(listed, ", ", listed_sort)});
    client.has_every_shape = false;
    std::vector<std::string> hit;
    for (const SeenShape& stray : strays()) {
        if (!stray.measured) {
            hit.push_back(sort_of(stray.shape.type, stray.shape.gfxobj));
            continue;
        }
        if (!client.shapes) client.shapes.emplace();
        client.shapes->push_back(stray.shape);
    }
    if (!hit.empty()) client.details.push_back({"hit", joined(hit, ", ")});
}

bool ShapeEvidence::allows(std::span<const Shape> predicted, std::span<const Shape> retail) const {
    for (std::size_t index = 0; sightings != nullptr && index < sightings->confirmed.size(); ++index) {
        const auto is_it = [&](const Shape& shape) { return same_shape(shape, retail[index]); };
        if (sightings->confirmed[index] && std::ranges::none_of(predicted, is_it)) return false;
    }
    return fits(predicted, *this);
}

std::optional<Finding> judge_logged_shapes(CellLocator& cells, const LandblockStructure& block, const Object& object,
                                           const ShapeEvidence& evidence) {
    const std::vector<Shape> retail = blocking_shapes(object);
    const Verdict verdict = weigh(retail, evidence);
    std::optional<Finding> finding =
        judge_shapes(object, verdict.difference.only_retail, verdict.difference.only_client);
    if (!finding) return std::nullopt;

    if (verdict.moved) {
        finding = misplaced(finding_about(object, FindingKind::misplaced), verdict.moved->first, verdict.moved->second);
    }
    finding->retail.shapes = retail;
    finding->client.shapes.reset();
    evidence.describe(finding->client);
    const bool only_adds = verdict.difference.only_retail.empty();
    finding->suspects = explain(cells, block, object, [&](const ClientObject& predicted) {
        return fits(predicted.shapes, evidence) &&
               compare_shapes(retail, predicted.shapes).only_retail.empty() == only_adds;
    });
    return finding;
}

}  // namespace datscope
