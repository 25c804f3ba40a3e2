#include "libphysics/audit/client_frames.hpp"

#include <fmt/core.h>

#include <cmath>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/explain.hpp"
#include "libphysics/probe/locate.hpp"
#include "libphysics/world/places.hpp"

namespace datscope {
namespace {

/// Further than any two points of the map are apart.
constexpr double map_size = landblock_size * LandblockId::per_side;

Finding phantom(CellLocator& cells, LandblockId block, const std::optional<Frame>& frame, std::string_view kind,
                std::string message) {
    Finding finding;
    finding.kind = kind;
    finding.landblock = block;
    finding.message = std::move(message);
    if (cells.structure(block).is_empty()) {
        finding.message += " These DATs lack the whole landblock: are they the ones that the client read?";
    }
    finding.retail.details.push_back({"exists", false});
    finding.client.details.push_back({"exists", true});
    finding.client.frame = frame;
    if (frame) finding.origin = frame->origin;
    const Frame middle{narrow(DVec3(landblock_size / 2, landblock_size / 2, 0)), {}};
    finding.place = place_at(cells, block, frame.value_or(middle));
    return finding;
}

}  // namespace

DVec3 whole_landblocks(const DVec3& difference) {
    // Adding 0 turns -0 into 0.
    const auto rounded = [](double length) { return std::round(length / landblock_size) * landblock_size + 0.0; };
    return {rounded(difference.x), rounded(difference.y), 0};
}

std::optional<LandblockId> center_with_corner_at(LandblockId block, const DVec3& corner) {
    if (!(std::abs(corner.x) <= map_size && std::abs(corner.y) <= map_size)) return std::nullopt;
    const DVec3 blocks = whole_landblocks(corner) / landblock_size;
    return LandblockId::at(block.x() - static_cast<int>(blocks.x), block.y() - static_cast<int>(blocks.y));
}

Position place_at(CellLocator& cells, LandblockId block, const Frame& frame) {
    if (const std::optional<Position> held = locate(cells, CellId(block, 0), frame)) return *held;
    return place_of(block, CellId(), frame);
}

DVec3 room_middle(const Room& room) {
    return room.frame.out((wide(room.shape->box.min) + wide(room.shape->box.max)) / 2.0);
}

Finding finding_about(const Room& room, std::string_view kind, Severity severity, std::string message) {
    Finding finding;
    finding.kind = kind;
    finding.severity = severity;
    finding.id = to_string(room.id);
    finding.landblock = room.id.landblock();
    finding.cell = room.id;
    finding.origin = room.frame.origin();
    finding.place = place_in(room);
    finding.message = std::move(message);
    return finding;
}

Finding stale_frame(Finding about, const Frame& retail, const DVec3& shift, LandblockId center) {
    const std::optional<LandblockId> stored = center_with_corner_at(center, shift);
    about.kind = "stale_frame";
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
    about.kind = "misplaced";
    about.size = glm::distance(wide(retail.origin), wide(client.origin));
    std::string fault = "at another scale";
    if (!same_rotation(retail.rotation, client.rotation)) fault = "turned another way";
    if (!same_point(retail.origin, client.origin)) fault = fmt::format("{:.2f} m from its place", about.size);
    about.message = fmt::format("A player collides with it where it is not drawn: the client has it {}.", fault);
    about.retail.frame = retail;
    about.client.frame = client;
    about.details.push_back({"distance", about.size});
    return about;
}

Finding phantom_cell(CellLocator& cells, CellId cell, const std::optional<Frame>& frame) {
    Finding finding = phantom(cells, cell.landblock(), frame, "phantom_cell",
                              "A player can meet the walls of a room that retail does not have.");
    finding.id = to_string(cell);
    finding.cell = cell;
    return finding;
}

Finding phantom_object(CellLocator& cells, LandblockId block, RecordId model, const std::optional<Frame>& frame) {
    Finding finding =
        phantom(cells, block, frame, "phantom_object", "A player hits an object that retail does not have here.");
    finding.model = model;
    return finding;
}

RuleSet KeptObjects::rule_that_keeps(CellLocator& cells, const LandblockObjects& block, RecordId model,
                                     const Vec3& place) {
    if (!kept_) kept_ = objects_kept_by_any_rule(cells, block);
    // Only x and y, since a client that keeps scenery may also raise it.
    const auto is_there = [&](const Vec3& point) {
        return same_length(point.x, place.x) && same_length(point.y, place.y);
    };
    for (const auto& [rule, object] : *kept_) {
        if (model && model_record(model) != model_record(object.model_id)) continue;
        if (is_there(object.frame.origin())) return {rule};
        for (const Shape& shape : shapes_of(object)) {
            if (is_there(shape.frame.origin)) return {rule};
        }
    }
    return {};
}

Finding missing_object(CellLocator& cells, const LandblockStructure& block, const Object& object) {
    Finding finding = finding_about(object, "missing_object", Severity::error,
                                    "A player walks through it: it is solid in retail, and the client lacks it.");
    finding.retail.frame = object.frame.frame();
    finding.retail.shapes = shapes_of(object);
    finding.client.details.push_back({"exists", false});
    finding.size = compare_shapes(*finding.retail.shapes, {}).size();
    blame(finding, explain_shapes(cells, block, object, {}));
    return finding;
}

Detail line_detail(std::uint64_t line) {
    return {"line", static_cast<std::int64_t>(line)};
}

}  // namespace datscope
