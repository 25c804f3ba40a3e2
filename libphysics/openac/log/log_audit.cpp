#include "libphysics/openac/log/log_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/comparison.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "libphysics/openac/log/hit_watch.hpp"
#include "libphysics/openac/log/logged_objects.hpp"
#include "libphysics/openac/log/logged_rooms.hpp"
#include "libphysics/openac/log/mover_watch.hpp"

namespace datscope {
namespace {

constexpr std::size_t max_landblocks_held = 64;

DVec3 landblock_middle() {
    return {landblock_size / 2, landblock_size / 2, 0};
}

}  // namespace

class LogAudit::State {
public:
    State(const World& world, const LogOptions& options, FindingSink report)
        : report_(std::move(report)),
          cells_(world),
          centers_(options.center),
          finder_(world),
          rooms_(cells_, centers_, report_),
          trust_{options.complete} {}

    void add(std::uint64_t number, const LogLine& line) {
        if (is_full(number)) {
            ++summary_.lines_past_limit;
            return;
        }
        cells_.release_if_large();
        if (blocks_.size() > max_landblocks_held) blocks_.clear();
        line_ = number;
        trust_.last_entity.reset();
        std::visit([this](const auto& content) { see(content); }, line);
    }

    LogSummary finish(bool cut_off, bool listing_has_gaps) {
        trust_.lines_lost = listing_has_gaps;
        trust_.cut_off = cut_off || said_full_;
        // A whole last line can still be the last before a crash; only the user can say that it is not.
        if (trust_.complete && !trust_.cut_off) trust_.last_entity.reset();
        CauseCheck causes;
        for (auto& [landblock, logged] : logged_) {
            summary_.entities += judge_logged_objects(cells_, landblock, logged, trust_, causes.holder());
            cells_.release();
        }
        for (const auto& [owner, transform] : centers_.stale()) report_stale(owner, transform, causes.holder());
        hits_.finish(causes.holder());
        for (const auto& [landblock, logged] : logged_) {
            if (causes.has_suspects()) weigh_logged_objects(cells_, landblock, logged, trust_, causes);
            cells_.release();
        }
        causes.release(report_);
        movers_.finish(cells_, report_);
        summary_.centers = centers_.changes();
        summary_.unlisted_centers = centers_.change_count() - summary_.centers.size();
        return std::move(summary_);
    }

private:
    /// An entity with what retail has of it.
    struct SightedObject {
        LandblockId landblock;
        const Object* object = nullptr;
        std::vector<Shape> shapes;
        Sightings* sightings = nullptr;
    };

    bool is_full(std::uint64_t line) {
        if (entities_.size() + summary_.cells.size() + rooms_.fault_count() <= max_subjects) return false;
        if (!std::exchange(said_full_, true)) {
            report_({.kind = FindingKind::over_limit,
                     .message = fmt::format(
                         "The log names more than {} cells and objects, and is not judged from line {} on; split it.",
                         max_subjects, line),
                     .details = {line_detail(line)}});
        }
        return true;
    }

    const Object* object_of(const LoggedEntity& entity) {
        if (!entity.object) return nullptr;
        std::shared_ptr<const LandblockObjects>& block = blocks_[entity.landblock];
        if (!block) block = cells_.world().objects(entity.landblock);
        return &block->objects[*entity.object];
    }

    std::optional<SightedObject> identify(std::uint32_t id, const EntityClues& clues) {
        std::optional<LoggedEntity> entity;
        if (const auto known = entities_.find(id); known != entities_.end()) {
            entity = known->second;
        } else {
            entity = finder_.find(id, clues);
            if (entity) entities_[id] = entity;
        }
        if (!entity) {
            ++summary_.unjudged_lines;
            return std::nullopt;
        }
        SightedObject sighted{entity->landblock, object_of(*entity), {}, &logged_[entity->landblock].sightings[id]};
        sighted.sightings->object = entity->object;
        if (sighted.object != nullptr) sighted.shapes = blocking_shapes(*sighted.object);
        return sighted;
    }

    void see(const RegisteredShapeLine& line) {
        const auto number = static_cast<std::uint32_t>(std::min<std::uint64_t>(line_, UINT32_MAX));
        logged_[line.landblock].add({line.entity, line.number, line.type, line.gfxobj, line.model, number});
        trust_.last_entity = line.entity;
    }

    void see(const ServerObjectLine& line) {
        if (finder_.find(line.entity, {})) entities_[line.entity].reset();
        hits_.see_server_object();
        ++summary_.unjudged_lines;
    }

    /// Where the corner of the object's landblock is in the frame of a line that puts one of its shapes at `world`.
    DVec3 corner_implied(const SightedObject& sighted, const Vec3& world) const {
        if (sighted.object != nullptr) return whole_landblocks(wide(world) - wide(sighted.object->frame.origin()));
        const std::optional<LandblockId> center = centers_.current();
        return center ? block_offset(*center, sighted.landblock) : whole_landblocks(wide(world) - landblock_middle());
    }

    void see(const ShapeTestLine& line) {
        const std::optional<SightedObject> sighted = identify(line.entity, {line.gfxobj, line.world});
        if (!sighted) return;
        SeenShape seen{{.type = line.type, .gfxobj = line.gfxobj, .radius = line.radius, .height = line.height}, true};
        DVec3 corner = corner_implied(*sighted, line.world);
        for (const Shape& shape : sighted->shapes) {
            if (line.type != ShapeSource::bsp || shape.gfxobj != line.gfxobj) continue;
            // The line has no rotation, and a part can be far from its object's origin.
            seen.shape.frame.rotation = shape.frame.rotation;
            seen.shape.mesh = shape.mesh;
            const float unscaled = shape.mesh->root_sphere().radius;
            seen.shape.scale = unscaled > 0 ? line.radius / unscaled : shape.scale;
            corner = whole_landblocks(wide(line.world) - wide(shape.frame.origin));
        }
        seen.shape.frame.origin = narrow(wide(line.world) - corner);
        sighted->sightings->add(line_, seen, sighted->shapes);
        hits_.see_shape_test(line.entity, sighted->landblock, seen.shape.frame.origin, line.mover_distance);

        const std::optional<LandblockId> implied = center_with_corner_at(sighted->landblock, corner);
        if (!implied || sighted->object == nullptr) return;
        // A mover is tested against the objects of its own cells, so one this far away is not where it should be.
        const std::optional<LandblockId> current = centers_.current();
        if (current && current != implied && line.mover_distance > landblock_size / 2 + line.radius) {
            centers_.stale_transform_seen({.entity = line.entity}, {line_, *implied, *current});
        } else {
            centers_.transform_seen(line_, {.entity = line.entity}, *implied);
        }
    }

    void see(const HitLine& line) {
        const std::optional<SightedObject> sighted = identify(line.entity, {line.gfxobj, line.origin});
        if (!sighted) return;
        const RecordId gfxobj = line.type == ShapeSource::bsp ? line.gfxobj : RecordId();
        sighted->sightings->add(line_, {{.type = line.type, .gfxobj = gfxobj}, false}, sighted->shapes);
        if (sighted->shapes.empty()) return;
        if (const CellId cell = hits_.see_hit(cells_, line_, line, *sighted->object)) {
            ++summary_.cells[cell].object_hits;
        } else {
            ++summary_.unplaced_hits;
        }
    }

    void see(const CellLoadLine& line) { rooms_.see_load(line_, line); }

    void see(const WallTestLine& line) {
        ++summary_.cells[line.cell].results[line.result];
        const Room* room = rooms_.see_wall_test(line_, line, movers_.is_straying(line.cell, line.accepted));
        if (room == nullptr) return;
        movers_.see(cells_, line_, *room, line);
        hits_.see_wall_test(*room, line);
    }

    void see(const TransitLine& line) {
        const bool walked_on = line.from == players_cell_ && are_adjacent(line.from.landblock(), line.to.landblock());
        players_cell_ = line.to;
        if (cells_.structure(line.to.landblock()).is_empty()) ++summary_.unjudged_lines;
        hits_.see_transit(line.to);
        if (const std::optional<LandblockId> implied = rooms_.center_around(line_, line)) {
            centers_.player_moved(line_, *implied, walked_on);
        }
    }

    void report_stale(const TransformOwner& owner, const StaleTransform& transform, const FindingSink& report) {
        const DVec3 shift = block_offset(transform.stored_at, transform.used_at);
        Finding finding;
        if (owner.cell) {
            const Room& room = *cells_.find(owner.cell).room;
            finding = stale_frame(finding_about(room, FindingKind::stale_frame), room.frame.frame(), shift,
                                  transform.used_at);
        } else if (const std::optional<LoggedEntity>& entity = entities_.at(owner.entity)) {
            const Object& object = *object_of(*entity);
            finding = stale_frame(finding_about(object, FindingKind::stale_frame), object.frame.frame(), shift,
                                  transform.used_at);
            finding.id = entity_label(owner.entity);
        } else {
            return;  // The server has since announced an object of that id.
        }
        finding.details.push_back(line_detail(transform.line));
        report(std::move(finding));
        cells_.release();
        blocks_.clear();
    }

    FindingSink report_;
    CellLocator cells_;
    CenterTracker centers_;
    EntityFinder finder_;
    LoggedRooms rooms_;
    MoverWatch movers_;
    HitWatch hits_;
    ListingTrust trust_;
    LogSummary summary_;
    std::uint64_t line_ = 0;
    bool said_full_ = false;
    CellId players_cell_;
    std::map<LandblockId, LoggedLandblock> logged_;
    std::map<LandblockId, std::shared_ptr<const LandblockObjects>> blocks_;
    std::unordered_map<std::uint32_t, std::optional<LoggedEntity>> entities_;  ///< Nothing if the server has that id.
};

LogAudit::LogAudit(const World& world, const LogOptions& options, FindingSink report)
    : state_(std::make_unique<State>(world, options, std::move(report))) {}

LogAudit::~LogAudit() = default;

void LogAudit::add(std::uint64_t line_number, const LogLine& line) {
    state_->add(line_number, line);
}

LogSummary LogAudit::finish(bool cut_off, bool listing_has_gaps) {
    return state_->finish(cut_off, listing_has_gaps);
}

}  // namespace datscope
