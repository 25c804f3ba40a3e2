#include "libphysics/audit/snapshot/line_findings.hpp"

#include <fmt/core.h>

#include <set>

#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/explain.hpp"
#include "libphysics/geometry/center_frame.hpp"

namespace datscope {
namespace {

Frame frame_of(const SnapshotObject& line) {
    return line.from_shapes ? Frame{narrow(middle_of(*line.shapes)), {}} : line.frame;
}

class LineJudge {
public:
    LineJudge(CellLocator& cells, const LandblockObjects& block, const FindingSink& report)
        : cells_(cells), block_(block), structure_(*block.structure), report_(report) {}

    /// The client's first building of that landcell is solid, so a later one has not taken its place.
    void keep_building(CellId landcell) { kept_buildings_.insert(landcell); }

    /// Nothing unless the line has its object in retail's pose, and so could be compared in all that it gives.
    std::optional<Witnessed> judge(const SnapshotObject& line, const Pair& pair) {
        if (pair.pass == Pass::none || pair.pass == Pass::shifted_copy) {
            judge_left_over(line, pair);
            return std::nullopt;
        }
        const Object& object = block_.objects[pair.object];
        if (pair.pass == Pass::duplicate) {
            report(line, duplicate(line, object));
        } else if (pair.pass == Pass::shifted) {
            report(line, stale_frame(finding_about(object, FindingKind::stale_frame), object.frame.frame(), pair.shift,
                                     line.center));
        } else if (pair.pass == Pass::near || !has_same_pose(line, object)) {
            report(line, out_of_place(line, object));
        } else {
            return Witnessed{true, !line.from_shapes, line.shapes && has_right_shapes(line, object),
                             line.cells && object.is_solid() && has_right_cells(line, object)};
        }
        return std::nullopt;
    }

private:
    void report(const SnapshotObject& line, Finding finding) const {
        finding.id = line.id;
        finding.details.push_back(line_detail(line.line));
        report_(std::move(finding));
    }

    /// With their meshes, which give a finding its size and a scene something to draw.
    std::vector<Shape> client_shapes(const SnapshotObject& line) const {
        std::vector<Shape> shapes = *line.shapes;
        for (Shape& shape : shapes) {
            const PartMesh* part = shape.gfxobj.top_byte() == 1 ? cells_.world().part_mesh(shape.gfxobj) : nullptr;
            if (part != nullptr && part->physics) shape.mesh = &*part->physics;
        }
        return shapes;
    }

    // These two report what is wrong.

    bool has_right_shapes(const SnapshotObject& line, const Object& object) const {
        // A landblock dump shows the shapes of a marker and of a second building, which never block. A client may too.
        const bool displaces_first = object.second_building && !kept_buildings_.contains(object.home);
        if (!object.is_solid() && !displaces_first && compare_shapes(shapes_of(object), *line.shapes).empty())
            return true;
        const std::vector<Shape> shapes = client_shapes(line);
        std::optional<Finding> finding = judge_shapes(object, blocking_shapes(object), shapes);
        if (!finding) return true;
        finding->suspects = explain_shapes(cells_, structure_, object, shapes);
        report(line, std::move(*finding));
        return false;
    }

    bool has_right_cells(const SnapshotObject& line, const Object& object) const {
        std::optional<Finding> finding = judge_cells(object, *line.cells);
        if (!finding) return true;
        finding->suspects = explain_cells(cells_, structure_, object, *line.cells);
        report(line, std::move(*finding));
        return false;
    }

    static Finding duplicate(const SnapshotObject& line, const Object& object) {
        Finding finding = finding_about(object, FindingKind::duplicate_object);
        finding.retail.frame = object.frame.frame();
        finding.client.frame = frame_of(line);
        return finding;
    }

    Finding out_of_place(const SnapshotObject& line, const Object& object) const {
        Frame retail = object.frame.frame();
        if (line.from_shapes) retail = {narrow(middle_of(shapes_of(object))), {}};
        Finding finding = misplaced(finding_about(object, FindingKind::misplaced), retail, frame_of(line));
        if (line.scale) {
            finding.retail.scale = object.scale;
            finding.client.scale = line.scale;
        }
        if (line.shapes) {
            finding.retail.shapes = shapes_of(object);
            finding.client.shapes = client_shapes(line);
        }
        finding.suspects = line.from_shapes ? explain_shapes(cells_, structure_, object, *line.shapes)
                                            : explain(cells_, structure_, object, [&](const ClientObject& predicted) {
                                                  return same_frame(predicted.frame, line.frame);
                                              });
        return finding;
    }

    void judge_left_over(const SnapshotObject& line, const Pair& pair) {
        if (line.shapes && line.shapes->empty()) return;
        Finding finding = phantom_object(cells_, line.landblock, line.model, frame_of(line));
        finding.object_kind = line.kind;
        finding.client.cells = line.cells;
        if (line.shapes) {
            finding.client.shapes = client_shapes(line);
            finding.size = compare_shapes({}, *finding.client.shapes).size();
        }
        if (pair.pass == Pass::shifted_copy) {
            finding.message += fmt::format(
                " It lies {:.0f} m from one that the client also has, as a copy made under another centre would.",
                glm::length(pair.shift));
            finding.details.push_back({"shift", narrow(pair.shift)});
        }
        const Vec3& place = line.from_shapes ? line.shapes->front().frame.origin : line.frame.origin;
        finding.suspects = kept_.rule_that_keeps(cells_, block_, line.model, place);
        report(line, std::move(finding));
    }

    CellLocator& cells_;
    const LandblockObjects& block_;
    const LandblockStructure& structure_;
    const FindingSink& report_;
    std::set<CellId> kept_buildings_;
    KeptObjects kept_;
};

void count_uncompared(const SnapshotObject& line, Pass pass, Uncompared& counts) {
    const bool is_left_over = pass == Pass::none || pass == Pass::shifted_copy;
    const bool is_misplaced = !is_left_over && pass != Pass::duplicate;
    if (is_left_over && line.shapes && line.shapes->empty()) ++counts.shapeless_strangers;
    if (line.shapes && !line.from_shapes) {
        ++counts.shapes;
        if (is_misplaced) ++counts.misplaced_shapes;
    }
    if (line.cells) {
        ++counts.cells;
        if (is_misplaced) ++counts.misplaced_cells;
    }
}

}  // namespace

Uncompared judge_object_lines(CellLocator& cells, const LandblockObjects& block, RetailObjects retail,
                              std::span<const SnapshotObject> lines, const FindingSink& report) {
    const std::vector<Pair> pairs = pair_lines(retail, lines);
    std::vector<bool> has_shapes;
    for (const Witnessed& seen : retail.seen) has_shapes.push_back(seen.paired);
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const bool shapeless = lines[line].shapes && lines[line].shapes->empty();
        if (pairs[line].pass == Pass::same_place && shapeless) has_shapes[pairs[line].object] = false;
    }

    LineJudge judge(cells, block, report);
    for (std::size_t index = 0; index < block.objects.size(); ++index) {
        const Object& object = block.objects[index];
        if (object.kind == ObjectKind::building && object.is_solid() && has_shapes[index]) {
            judge.keep_building(object.home);
        }
    }
    Uncompared uncompared;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (const std::optional<Witnessed> seen = judge.judge(lines[line], pairs[line])) {
            retail.seen[pairs[line].object] = *seen;
            continue;
        }
        count_uncompared(lines[line], pairs[line].pass, uncompared);
    }
    return uncompared;
}

std::optional<Finding> judge_cell_line(CellLocator& cells, const SnapshotCell& line) {
    const Room* room = cells.find(line.cell).room;
    if (room == nullptr) return phantom_cell(cells, line.cell, line.frame);
    const Frame& retail = room->frame.frame();
    if (same_frame(retail, line.frame)) return std::nullopt;

    const DVec3 shift = whole_landblocks(wide(line.frame.origin) - wide(retail.origin));
    if (shift != DVec3(0) && same_point(narrow(wide(line.frame.origin) - shift), retail.origin)) {
        return stale_frame(finding_about(*room, FindingKind::stale_frame), retail, shift, line.center);
    }
    return misplaced(finding_about(*room, FindingKind::misplaced), retail, line.frame);
}

}  // namespace datscope
