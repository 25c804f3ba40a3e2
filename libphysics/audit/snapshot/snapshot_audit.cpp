#include "libphysics/audit/snapshot/snapshot_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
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
        if (!judges_server_lines()) return {};
    }
    if (Result<void> allowed = check_shape_count(object.shapes ? object.shapes->size() : 0); !allowed) return allowed;
    landblocks_[object.landblock].has_objects = true;
    const bool is_sent = object.kind == ObjectKind::server;
    if (object.from_shapes) {
        last_shape_id_ = object.id;
        const auto [earlier, is_new] = landblocks_[object.landblock].shape_objects.try_emplace(object.id, object);
        if (!is_new) return add_shapes(earlier->second, object);
    } else if (is_sent) {
        landblocks_[object.landblock].server_lines.push_back(std::move(object));
    } else {
        count_values(object);
        Landblock& landblock = landblock_for_new_line(object.landblock);
        landblock.objects.push_back(std::move(object));
    }
    if (!is_sent) ++counts_.objects;
    return {};
}

void SnapshotAudit::count_values(const SnapshotObject& object) {
    if (!object.from_shapes) ++counts_.frames;
    if (object.scale) ++counts_.scales;
    ++(object.shapes ? counts_.shapes : counts_.without_shapes);
    if (object.cells) ++counts_.object_cells;
    if (!object.cells && !(object.shapes && object.shapes->empty())) ++counts_.without_cells;
}

void SnapshotAudit::add(const SnapshotCell& cell) {
    ++counts_.cells;
    counts_.rooms.insert(cell.cell);
    landblock_for_new_line(cell.cell.landblock()).cells.push_back(cell);
}

void SnapshotAudit::add(const SnapshotPose& pose) {
    ++counts_.poses;
    counts_.moving_ids.insert(pose.id);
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
            landblock.seen.resize(retail->objects.size());
            settle_faithful_lines({retail->objects, landblock.seen, {}}, landblock.objects);
            std::erase_if(landblock.cells, [&](const SnapshotCell& line) {
                const Room* room = retail->structure->room(line.cell);
                const bool is_right = room != nullptr && same_frame(room->frame.frame(), line.frame);
                if (is_right) mistakes_.see_right(*room);
                return is_right;
            });
            landblock.cells.shrink_to_fit();
        }
        unsettled_lines_ += landblock.objects.size() + landblock.cells.size();
    }
}

bool SnapshotAudit::has_something_to_judge(const SnapshotOptions& options) const {
    if (counts_.objects + counts_.cells + counts_.poses > 0) return true;
    if (judges_server_lines() && counts_.server_objects > 0) return true;
    return !options.cut_off && !options.lines_lost && std::ranges::any_of(landblocks_, [&](const auto& entry) {
        const std::shared_ptr<const LandblockObjects> block = world_.objects(entry.first);
        std::vector<Witnessed> none;
        const RetailObjects retail{block->objects, none, entry.second.loaded_kinds};
        return std::ranges::any_of(std::views::iota(std::size_t{0}, block->objects.size()),
                                   [&](std::size_t index) { return retail.is_expected(index); });
    });
}

void SnapshotAudit::undo_mistakes(const FindingSink& report) {
    const auto for_each_unsettled = [&](const auto& visit) {
        for (auto& [id, landblock] : landblocks_) {
            if (!landblock.objects.empty() || !landblock.cells.empty())
                visit(SuspectLines{*world_.objects(id), landblock.objects, landblock.cells});
        }
    };
    if (unsettled_lines_ == 0) return;
    for (const auto& [id, landblock] : landblocks_) {
        if (std::ranges::none_of(landblock.seen, &Witnessed::paired)) continue;
        const std::shared_ptr<const LandblockObjects> block = world_.objects(id);
        for (std::size_t index = 0; index < landblock.seen.size(); ++index) {
            mistakes_.see_right(*block->structure, block->objects[index], landblock.seen[index]);
        }
    }
    for_each_unsettled([&](const SuspectLines& lines) { mistakes_.weigh(lines); });
    mistakes_.conclude();
    for_each_unsettled([&](const SuspectLines& lines) { counts_.cells_under_mistake += mistakes_.undo(lines); });
    counts_.object_cells -= counts_.cells_under_mistake;
    mistakes_.report(report);
}

void SnapshotAudit::judge(LandblockId id, Landblock& landblock, const SnapshotOptions& options,
                          const FindingSink& report) {
    CellLocator cells(world_);
    const std::shared_ptr<const LandblockObjects> block = world_.objects(id);
    (block->structure->is_empty() ? counts_.absent_landblocks : counts_.judged_landblocks).push_back(id);
    if (!landblock.loaded_kinds.empty()) ++counts_.loaded_landblocks;
    if (landblock.loaded_kinds.empty() && landblock.has_objects) ++counts_.unloaded_landblocks;
    landblock.seen.resize(block->objects.size());
    const RetailObjects retail{block->objects, landblock.seen, landblock.loaded_kinds};
    const char* gap = options.lines_lost ? "a line that cannot be read" : "its lost end";

    std::ranges::sort(landblock.objects, {}, &SnapshotObject::line);
    const Uncompared uncompared = judge_object_lines(cells, *block, retail, landblock.objects, [&](Finding finding) {
        const bool only_lacks = finding.kind == FindingKind::missing_shape ||
                                (finding.kind == FindingKind::wrong_cells && finding.extra.empty());
        const bool may_have_more = (options.cut_off && finding.id == last_shape_id_) ||
                                   (options.lines_lost && landblock.shape_objects.contains(*finding.id));
        if (only_lacks && may_have_more) {
            finding.severity = Severity::note;
            finding.message = fmt::format("The snapshot lacks part of it, which may have been in {}.", gap);
            finding.suspects.clear();
        }
        report(std::move(finding));
    });
    counts_.shapes -= uncompared.shapes;
    counts_.object_cells -= uncompared.cells;
    counts_.frames -= uncompared.shapeless_strangers;
    counts_.misplaced_shapes += uncompared.misplaced_shapes;
    counts_.misplaced_cells += uncompared.misplaced_cells;
    counts_.shapeless_strangers += uncompared.shapeless_strangers;

    std::ranges::sort(landblock.server_lines, {}, &SnapshotObject::line);
    judge_server_lines(cells, *block, landblock.server_lines, landblock.seen, counts_.of_population, report);

    const bool proves_absence = !options.cut_off && !options.lines_lost;
    for (std::size_t index = 0; index < block->objects.size(); ++index) {
        const Object& object = block->objects[index];
        if (object.weenie != nullptr && !landblock.seen[index].paired &&
            (counts_.server_objects == 0 || !retail.is_expected(index) || !is_always_sent(cells, object))) {
            continue;
        }
        if (!retail.is_expected(index)) {
            if (!landblock.loaded_kinds.empty() && object.is_solid() && !object.leftover &&
                !landblock.seen[index].paired) {
                counts_.of_other_kinds.emplace(std::pair(id, object.model_id), object.frame.origin());
            }
            continue;
        }
        if (proves_absence) ++counts_.expected;
        if (landblock.seen[index].paired) continue;
        Finding finding = missing_object(cells, *block->structure, object);
        mention_open_doors(object, finding);
        if (!proves_absence) {
            finding.severity = Severity::note;
            finding.message =
                fmt::format("It is solid in retail and not in the snapshot, but may have been in {}.", gap);
            finding.suspects.clear();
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

void SnapshotAudit::weigh_causes(LandblockId id, const Landblock& landblock, const SnapshotOptions& options,
                                 CauseCheck& causes) const {
    CellLocator cells(world_);
    const std::shared_ptr<const LandblockObjects> block = world_.objects(id);
    for (std::size_t index = 0; index < landblock.seen.size(); ++index) {
        const Object& object = block->objects[index];
        const Witnessed& seen = landblock.seen[index];
        if (!seen.frame && !seen.shapes && !seen.cells) continue;
        causes.weigh(cells, *block->structure, object, [&](const ClientObject& predicted) {
            return (!seen.frame || same_frame(predicted.frame, object.frame.frame())) &&
                   (!seen.shapes || compare_shapes(blocking_shapes(object), predicted.shapes).empty()) &&
                   (!seen.cells || !object.is_solid() || predicted.shapes.empty() || predicted.cells == object.cells);
        });
    }
    if (!options.cut_off && !options.lines_lost) causes.weigh_kept_objects(cells, *block, landblock.loaded_kinds);
}

SnapshotCounts SnapshotAudit::finish(const SnapshotOptions& options, const FindingSink& report) {
    counts_.landblocks = landblocks_.size();
    counts_.moving_objects = counts_.moving_ids.size();
    settle_batch();
    for (auto& [id, landblock] : landblocks_) {
        for (auto& [label, object] : landblock.shape_objects) {
            if (object.kind == ObjectKind::server) {
                landblock.server_lines.push_back(std::move(object));
                continue;
            }
            count_values(object);
            landblock.objects.push_back(std::move(object));
            ++unsettled_lines_;
        }
    }
    undo_mistakes(report);

    CauseCheck causes;
    for (auto& [id, landblock] : landblocks_) {
        judge(id, landblock, options, causes.holder());
        landblock = {.loaded_kinds = std::move(landblock.loaded_kinds), .seen = std::move(landblock.seen)};
    }
    for (const auto& [id, landblock] : landblocks_) {
        if (causes.has_suspects()) weigh_causes(id, landblock, options, causes);
    }
    causes.release(report);

    CellLocator cells(world_);
    shadows_.finish(cells, options.max_lag_ms, report);
    return std::move(counts_);
}

}  // namespace datscope
