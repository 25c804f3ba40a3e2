#include "libphysics/audit/snapshot/snapshot_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/snapshot/line_findings.hpp"

namespace datscope {
namespace {

Result<void> check_shape_count(std::size_t count) {
    if (count <= SnapshotAudit::max_shapes_per_object) return {};
    return failure(Cause::over_limit, fmt::format("one object has more than {} shapes; give each object its own id",
                                                  SnapshotAudit::max_shapes_per_object));
}

Result<void> add_shapes(SnapshotObject& object, const SnapshotObject& more) {
    if (Result<void> allowed = check_shape_count(object.shapes->size() + more.shapes->size()); !allowed) return allowed;
    for (Shape shape : *more.shapes) {
        shape.index = static_cast<std::uint32_t>(object.shapes->size());
        object.shapes->push_back(shape);
    }
    if (!object.kind) object.kind = more.kind;
    if (more.cells) {
        std::vector<CellId> cells = object.cells.value_or(std::vector<CellId>());
        cells.insert(cells.end(), more.cells->begin(), more.cells->end());
        object.cells = ascending_once(cells);
    }
    return {};
}

}  // namespace

void SnapshotAudit::add_landblock(LandblockId landblock, std::span<const ObjectKind> kinds) {
    std::vector<ObjectKind>& loaded = landblocks_[landblock].loaded_kinds;
    for (const ObjectKind kind : kinds) {
        if (std::ranges::count(loaded, kind) == 0) loaded.push_back(kind);
    }
}

Result<void> SnapshotAudit::add(SnapshotObject object) {
    if (object.kind == ObjectKind::server) {
        ++counts_.server_objects;
        return {};
    }
    if (Result<void> allowed = check_shape_count(object.shapes ? object.shapes->size() : 0); !allowed) return allowed;
    if (object.from_shapes) {
        last_shape_id_ = object.id;
        const auto [earlier, is_new] = landblocks_[object.landblock].shape_objects.try_emplace(object.id, object);
        if (!is_new) return add_shapes(earlier->second, object);
    } else {
        Landblock& landblock = landblock_for_new_line(object.landblock);
        landblock.objects.push_back(std::move(object));
    }
    ++counts_.objects;
    return {};
}

void SnapshotAudit::add(const SnapshotCell& cell) {
    ++counts_.cells;
    landblock_for_new_line(cell.cell.landblock()).cells.push_back(cell);
}

void SnapshotAudit::add(const SnapshotPose& pose) {
    ++counts_.poses;
    shadows_.add(pose);
}

SnapshotAudit::Landblock& SnapshotAudit::landblock_for_new_line(LandblockId id) {
    // Waiting for as many new lines as there are unsettled ones keeps the total work linear.
    if (++new_lines_ > std::max(batch_size_, unsettled_lines_)) settle_batch();
    Landblock& landblock = landblocks_[id];
    landblock.has_new_lines = true;
    return landblock;
}

void SnapshotAudit::settle_batch() {
    new_lines_ = 0;
    unsettled_lines_ = 0;
    for (auto& [id, landblock] : landblocks_) {
        if (std::exchange(landblock.has_new_lines, false)) {
            const std::shared_ptr<const LandblockObjects> retail = world_.objects(id);
            landblock.paired.resize(retail->objects.size());
            settle_faithful_lines({retail->objects, landblock.paired, {}}, landblock.objects);
            CellLocator cells(world_);
            std::erase_if(landblock.cells, [&](const SnapshotCell& line) { return !judge_cell_line(cells, line); });
            landblock.cells.shrink_to_fit();
        }
        unsettled_lines_ += landblock.objects.size() + landblock.cells.size();
    }
}

void SnapshotAudit::judge(LandblockId id, Landblock& landblock, const SnapshotOptions& options,
                          const FindingSink& report) const {
    CellLocator cells(world_);
    const std::shared_ptr<const LandblockObjects> block = world_.objects(id);
    landblock.paired.resize(block->objects.size());
    const RetailObjects retail{block->objects, landblock.paired, landblock.loaded_kinds};

    for (auto& [label, object] : landblock.shape_objects) landblock.objects.push_back(std::move(object));
    std::ranges::sort(landblock.objects, {}, &SnapshotObject::line);
    judge_object_lines(cells, *block, retail, landblock.objects, [&](Finding finding) {
        const bool only_lacks = finding.kind == FindingKind::missing_shape ||
                                (finding.kind == FindingKind::wrong_cells && finding.extra.empty());
        if (options.cut_off && only_lacks && finding.id == last_shape_id_) {
            finding.severity = Severity::note;
            finding.message = "The snapshot lacks part of it, which may have been in its lost end.";
        }
        report(std::move(finding));
    });

    for (std::size_t index = 0; index < block->objects.size(); ++index) {
        if (landblock.paired[index] || !retail.is_expected(index)) continue;
        Finding finding = missing_object(cells, *block->structure, block->objects[index]);
        if (options.cut_off) {
            finding.severity = Severity::note;
            finding.message = "It is solid in retail and not in the snapshot, but may have been in its lost end.";
        }
        report(std::move(finding));
    }

    std::set<std::pair<CellId, FindingKind>> reported;
    for (const SnapshotCell& line : landblock.cells) {
        std::optional<Finding> finding = judge_cell_line(cells, line);
        if (!finding || !reported.emplace(line.cell, finding->kind).second) continue;
        finding->details.push_back(line_detail(line.line));
        report(std::move(*finding));
    }
}

SnapshotCounts SnapshotAudit::finish(const SnapshotOptions& options, const FindingSink& report) {
    counts_.landblocks = landblocks_.size();
    counts_.moving_objects = shadows_.object_count();
    for (auto& [id, landblock] : landblocks_) {
        if (!landblock.loaded_kinds.empty()) ++counts_.loaded_landblocks;
        judge(id, landblock, options, report);
        landblock = {};
    }
    CellLocator cells(world_);
    shadows_.finish(cells, options.max_lag_ms, report);
    return counts_;
}

}  // namespace datscope
