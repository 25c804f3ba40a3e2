#include "libphysics/audit/client_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/explain.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

std::vector<CellId> without(std::span<const CellId> cells, std::span<const CellId> unwanted) {
    std::vector<CellId> rest;
    std::ranges::set_difference(cells, unwanted, std::back_inserter(rest));
    return rest;
}

Finding phantom(CellLocator& cells, LandblockId block, const std::optional<Frame>& frame, FindingKind kind) {
    Finding finding{.kind = kind, .landblock = block};
    if (cells.structure(block).is_empty()) {
        finding.message += " These DATs lack the whole landblock: are they the ones that the client read?";
    }
    finding.retail.details.push_back({"exists", false, "does not have it"});
    finding.client.details.push_back({"exists", true, frame ? "" : "has it"});
    finding.client.frame = frame;
    if (frame) finding.origin = frame->origin;
    const Frame middle{narrow(DVec3(landblock_size / 2, landblock_size / 2, 0)), {}};
    finding.place = best_position_of(cells, block, frame.value_or(middle));
    return finding;
}

}  // namespace

Finding stale_frame(Finding about, const Frame& retail, const DVec3& shift, LandblockId center) {
    const std::optional<LandblockId> stored = center_with_corner_at(center, shift);

    about.size = glm::length(shift);
    about.message = fmt::format(
        "A player passes through it here and can meet its ghost {:.0f} m away: its transform was made under {} and "
        "is used under {}.",
        about.size, stored ? "centre " + to_string(*stored) : "another centre", to_string(center));
    about.retail.frame = retail;
    about.client.frame = Frame{narrow(wide(retail.origin) + shift), retail.rotation};
    about.details.push_back({"shift", narrow(shift)});
    about.details.push_back({"stored_at", stored ? Detail::Value(*stored) : Detail::Value(std::nullopt)});
    about.details.push_back({"used_at", center});
    return about;
}

Finding misplaced(Finding about, const Frame& retail, const Frame& client) {
    about.size = glm::distance(wide(retail.origin), wide(client.origin));
    std::string fault = "at another scale";
    if (!same_rotation(retail.rotation, client.rotation)) {
        const double degrees = degrees_between(retail.rotation, client.rotation);
        fault = degrees >= 0 ? fmt::format("turned by {:.0f} degrees", degrees) : "with a rotation of no length";
    }
    if (!same_point(retail.origin, client.origin)) fault = fmt::format("{:.2f} m from its place", about.size);
    about.message = fmt::format("A player collides with it where it is not drawn: the client has it {}.", fault);
    about.retail.frame = retail;
    about.client.frame = client;
    about.details.push_back({"distance", about.size, ""});
    return about;
}

Finding phantom_cell(CellLocator& cells, CellId cell, const std::optional<Frame>& frame) {
    Finding finding = phantom(cells, cell.landblock(), frame, FindingKind::phantom_cell);
    finding.id = to_string(cell);
    finding.cell = cell;
    return finding;
}

Finding phantom_object(CellLocator& cells, LandblockId block, RecordId model, const std::optional<Frame>& frame) {
    Finding finding = phantom(cells, block, frame, FindingKind::phantom_object);
    finding.model = model;
    return finding;
}

Suspects KeptObjects::rule_that_keeps(CellLocator& cells, const LandblockObjects& block, RecordId model,
                                      const Vec3& place) {
    if (!kept_) kept_ = objects_kept_by_any_rule(cells, block);
    // Only x and y, since a client that keeps scenery may also raise it.
    const auto is_there = [&](const Vec3& point) {
        return same_length(point.x, place.x) && same_length(point.y, place.y);
    };
    for (const auto& [rule, object] : *kept_) {
        if (model && model_record(model) != model_record(object.model_id)) continue;
        if (is_there(object.frame.origin())) return {RuleSet{rule}};
        for (const Shape& shape : shapes_of(object)) {
            if (is_there(shape.frame.origin)) return {RuleSet{rule}};
        }
    }
    return {};
}

Finding missing_object(CellLocator& cells, const LandblockStructure& block, const Object& object) {
    Finding finding = finding_about(object, FindingKind::missing_object);
    finding.retail.frame = object.frame.frame();
    finding.retail.shapes = shapes_of(object);
    finding.client.details.push_back({"exists", false, "does not have it"});
    finding.size = compare_shapes(*finding.retail.shapes, {}).size();
    finding.suspects = explain_shapes(cells, block, object, {});
    return finding;
}

std::optional<Finding> judge_shapes(const Object& object, std::span<const Shape> retail,
                                    std::span<const Shape> client) {
    const ShapeDifference difference = compare_shapes(retail, client);
    if (difference.empty()) return std::nullopt;

    FindingKind kind = FindingKind::wrong_shape;
    if (difference.only_retail.empty()) kind = FindingKind::phantom_shape;
    if (difference.only_client.empty()) kind = FindingKind::missing_shape;
    Finding finding = finding_about(object, kind);
    finding.retail.shapes.emplace(retail.begin(), retail.end());
    finding.client.shapes.emplace(client.begin(), client.end());
    finding.size = difference.size();
    return finding;
}

std::optional<Finding> judge_cells(const Object& object, std::span<const CellId> client) {
    std::vector<CellId> cells = ascending_once(client);
    if (cells == object.cells) return std::nullopt;

    Finding finding = finding_about(object, FindingKind::wrong_cells);
    finding.missing = without(object.cells, cells);
    finding.extra = without(cells, object.cells);
    if (finding.extra.empty()) finding.message = "A player in one of the missing cells walks through it.";
    if (finding.missing.empty())
        finding.message = "A player in one of the extra cells can hit it where retail lets them pass.";
    finding.size = static_cast<double>(finding.missing.size() + finding.extra.size());
    finding.retail.cells = object.cells;
    finding.client.cells = std::move(cells);
    return finding;
}

}  // namespace datscope
