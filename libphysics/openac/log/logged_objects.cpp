#include "libphysics/openac/log/logged_objects.hpp"

#include <algorithm>

#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/explain.hpp"
#include "libphysics/openac/log/logged_shapes.hpp"

namespace datscope {
namespace {

struct LoggedObject {
    std::uint32_t id = 0;
    ShapeEvidence evidence;
    std::optional<std::size_t> object;
    bool by_model_only = false;
    const Entity* dropped = nullptr;  ///< What the id names, if retail does not create that.

    RecordId model() const { return evidence.listed.empty() ? RecordId() : evidence.listed.front().model; }
};

/// The numbers of one object's lines run from 0 without a gap, unless some lines are lost.
bool has_every_number(std::span<const ListedShape> shapes) {
    int next = 0;
    for (const ListedShape& shape : shapes) {
        if (shape.number > next && shape.number != RegisteredShapeLine::unnumbered) return false;
        next = shape.number + 1;
    }
    return true;
}

class LandblockJudge {
public:
    LandblockJudge(CellLocator& cells, LandblockId landblock, const LoggedLandblock& logged, const ListingTrust& trust)
        : cells_(cells), landblock_(landblock), trust_(trust), block_(cells.world().objects(landblock)) {
        gather(logged);
        listed_.resize(block_->objects.size());
        if (logged.listed.empty()) return;
        for (const EntityNumbering numbering : entity_numberings)
            tables_.emplace_back(cells.world(), landblock, numbering);
        for (const ObjectKind kind : {ObjectKind::static_object, ObjectKind::interior, ObjectKind::scenery}) {
            pair_by_id(kind);
        }
        pair_by_model();
    }

    std::size_t report_to(const FindingSink& report) {
        for (const LoggedObject& logged : objects_) {
            std::optional<Finding> finding = judge(logged);
            if (!finding) continue;
            finding->id = entity_label(logged.id);
            finding->details.push_back(line_detail(logged.evidence.line()));
            report(std::move(*finding));
        }
        for (const ObjectKind kind : {ObjectKind::static_object, ObjectKind::interior, ObjectKind::scenery}) {
            report_unlisted(kind, report);
        }
        return objects_.size();
    }

    void weigh(CauseCheck& causes) {
        for (const LoggedObject& logged : objects_) {
            if (!logged.object || !causes.has_suspects() || judge(logged)) continue;
            const Object& object = block_->objects[*logged.object];
            const std::vector<Shape> retail = blocking_shapes(object);
            ShapeEvidence evidence = logged.evidence;
            // Lost lines excuse no suspect, or damage to a log would make a cause firmer.
            if (trust_.last_entity == logged.id) evidence.listing_is_whole = false;
            causes.weigh(cells_, *block_->structure, object,
                         [&](const ClientObject& predicted) { return evidence.allows(predicted.shapes, retail); });
        }
    }

private:
    bool may_go_on(const LoggedObject& logged) const { return trust_.lines_lost || trust_.last_entity == logged.id; }

    void gather(const LoggedLandblock& logged) {
        std::map<std::uint32_t, LoggedObject> by_id;
        for (auto first = logged.listed.begin(); first != logged.listed.end();) {
            const auto last =
                std::ranges::upper_bound(first, logged.listed.end(), first->entity, {}, &ListedShape::entity);
            const std::span<const ListedShape> shapes(first, last);
            by_id[first->entity].evidence = {shapes, has_every_number(shapes)};
            cut_off_here_ = cut_off_here_ || (trust_.cut_off && trust_.last_entity == first->entity);
            first = last;
        }
        for (const auto& [id, sightings] : logged.sightings) {
            LoggedObject& object = by_id[id];
            const bool same_model = sightings.object && block_->objects[*sightings.object].model_id == object.model();
            // The listing names the model, which outranks what the finder made of a position.
            if (object.model() && sightings.object && !same_model) continue;
            object.evidence.sightings = &sightings;
            object.object = sightings.object;
        }
        for (auto& [id, object] : by_id) {
            object.id = id;
            objects_.push_back(object);
        }
    }

    static const Entity* entity_with_model(const EntityTable& table, const LoggedObject& logged) {
        const Entity* entity = table.find(logged.id);
        return entity != nullptr && entity->model_id == logged.model() ? entity : nullptr;
    }

    /// Under the numbering that gives most of the ids their logged model. An object that was seen in its place, or
    /// where retail has none, is settled already.
    void pair_by_id(ObjectKind kind) {
        const auto best = std::ranges::max_element(tables_, {}, [&](const EntityTable& table) {
            return std::ranges::count_if(objects_, [&](const LoggedObject& logged) {
                return entity_kind(logged.id) == kind && entity_with_model(table, logged) != nullptr;
            });
        });
        for (const LoggedObject& logged : objects_) {
            if (logged.object && logged.model()) listed_[*logged.object] = true;
        }
        for (LoggedObject& logged : objects_) {
            const Entity* entity = entity_kind(logged.id) == kind ? entity_with_model(*best, logged) : nullptr;
            if (entity == nullptr || logged.object) continue;
            if (entity->object == nullptr) {
                logged.dropped = entity;
                continue;
            }
            const auto index = static_cast<std::size_t>(entity->object - best->objects()->objects.data());
            if (!listed_[index] && logged.evidence.sightings == nullptr) pair(logged, index);
        }
    }

    /// Shapes follow from the model, so they can be judged even where no numbering that we know is the client's.
    void pair_by_model() {
        std::multimap<std::pair<ObjectKind, RecordId>, std::size_t> unlisted;
        for (std::size_t index = 0; index < listed_.size(); ++index) {
            const Object& object = block_->objects[index];
            if (!listed_[index]) unlisted.emplace(std::pair(object.kind, object.model_id), index);
        }
        for (LoggedObject& logged : objects_) {
            if (logged.object || logged.dropped != nullptr || logged.evidence.sightings != nullptr) continue;
            const std::pair key(entity_kind(logged.id), logged.model());
            const auto found = unlisted.lower_bound(key);
            if (found == unlisted.end() || found->first != key) continue;
            pair(logged, found->second);
            logged.by_model_only = true;
            unlisted.erase(found);
        }
    }

    void pair(LoggedObject& logged, std::size_t index) {
        logged.object = index;
        listed_[index] = true;
    }

    std::optional<Finding> judge(const LoggedObject& logged) {
        if (!logged.object) return phantom(logged);
        std::optional<Finding> finding = judge_shapes_of(logged, block_->objects[*logged.object]);
        if (finding && logged.by_model_only) {
            finding->message += " Its id fits no known numbering, so the place may be that of another of its model.";
        }
        return finding;
    }

    /// The log can end, or be unreadable, between two lines of one object, which matters only if it has fewer than
    /// retail has shapes.
    std::optional<Finding> judge_shapes_of(const LoggedObject& logged, const Object& object) {
        const auto judge_by = [&](const ShapeEvidence& evidence) {
            return judge_logged_shapes(cells_, *block_->structure, object, evidence);
        };
        if (!may_go_on(logged) || logged.evidence.listed.size() >= blocking_shapes(object).size()) {
            return judge_by(logged.evidence);
        }
        ShapeEvidence unfinished = logged.evidence;
        unfinished.listing_is_whole = false;
        if (std::optional<Finding> finding = judge_by(unfinished); finding || trust_.cut_off || trust_.lines_lost)
            return finding;

        std::optional<Finding> doubtful = judge_by(logged.evidence);
        if (doubtful) {
            doubtful->severity = Severity::note;
            doubtful->message =
                "The log ends with fewer shapes of it than retail has: unless lines were lost there, a player walks "
                "through the others.";
        }
        return doubtful;
    }

    Finding phantom(const LoggedObject& logged) {
        std::optional<Frame> frame;
        for (const SeenShape& stray : logged.evidence.strays()) {
            if (stray.measured && !frame) frame = stray.shape.frame;
        }
        if (logged.dropped != nullptr) frame = logged.dropped->position.frame;
        Finding finding = phantom_object(cells_, landblock_, logged.model(), frame);
        finding.object_kind = entity_kind(logged.id);
        logged.evidence.describe(finding.client);
        if (frame) finding.suspects = kept_.rule_that_keeps(cells_, *block_, logged.model(), frame->origin);
        return finding;
    }

    /// No line says that a landblock is loaded, and a log may be an excerpt. So unless the user vouches for it, absence
    /// is a note, and only where the log lists most objects of the kind, or most of those with a BSP.
    void report_unlisted(ObjectKind kind, const FindingSink& report) const {
        if (tables_.empty() || cut_off_here_ || trust_.lines_lost) return;
        std::vector<std::size_t> unlisted;
        int listed_less_unlisted = 0;
        int the_same_with_bsp = 0;
        for (std::size_t index = 0; index < listed_.size(); ++index) {
            const Object& object = block_->objects[index];
            if (object.kind != kind || !object.is_solid() || object.leftover) continue;
            listed_less_unlisted += listed_[index] ? 1 : -1;
            if (object.source == ShapeSource::bsp) the_same_with_bsp += listed_[index] ? 1 : -1;
            if (!listed_[index]) unlisted.push_back(index);
        }
        if (!trust_.complete && listed_less_unlisted <= 0 && the_same_with_bsp <= 0) return;
        for (const std::size_t index : unlisted) {
            Finding finding = missing_object(cells_, *block_->structure, block_->objects[index]);
            if (!trust_.complete) {
                finding.severity = Severity::note;
                finding.message =
                    "It is solid in retail and has no [entity-source] line: unless lines were left out "
                    "of the log, a player walks through it.";
            }
            report(std::move(finding));
        }
    }

    CellLocator& cells_;
    LandblockId landblock_;
    const ListingTrust& trust_;
    std::shared_ptr<const LandblockObjects> block_;
    std::vector<EntityTable> tables_;  ///< None if the log lists no object here.
    std::vector<LoggedObject> objects_;
    std::vector<bool> listed_;  ///< For each of retail's objects.
    bool cut_off_here_ = false;
    KeptObjects kept_;
};

}  // namespace

void Sightings::add(std::uint64_t line_number, const SeenShape& seen, std::span<const Shape> retail) {
    confirmed.resize(retail.size());
    bool is_retails = false;
    for (std::size_t index = 0; index < retail.size(); ++index) {
        if (!seen.could_be(retail[index])) continue;
        is_retails = true;
        if (seen.measured) confirmed[index] = true;
    }
    if (is_retails || strays.size() == max_strays) return;
    if (std::ranges::any_of(strays, [&](const SeenShape& stray) { return seen.could_be(stray.shape); })) return;
    if (strays.empty()) line = line_number;
    std::erase_if(strays, [&](const SeenShape& stray) { return !stray.measured && stray.could_be(seen.shape); });
    strays.push_back(seen);
}

void LoggedLandblock::add(const ListedShape& shape) {
    if (listed.size() == listed.capacity()) {
        drop_repeats();
        listed.reserve(listed.size() + listed.size() / 2 + 8);
    }
    listed.push_back(shape);
}

void LoggedLandblock::drop_repeats() {
    std::ranges::sort(listed);
    const auto repeats = std::ranges::unique(listed, {}, [](ListedShape shape) {
        shape.line = 0;
        return shape;
    });
    listed.erase(repeats.begin(), repeats.end());
}

std::size_t judge_logged_objects(CellLocator& cells, LandblockId landblock, LoggedLandblock& logged,
                                 const ListingTrust& trust, const FindingSink& report) {
    logged.drop_repeats();
    return LandblockJudge(cells, landblock, logged, trust).report_to(report);
}

void weigh_logged_objects(CellLocator& cells, LandblockId landblock, const LoggedLandblock& logged,
                          const ListingTrust& trust, CauseCheck& causes) {
    LandblockJudge(cells, landblock, logged, trust).weigh(causes);
}

std::string entity_label(std::uint32_t id) {
    return to_string(RecordId(id));
}

}  // namespace datscope
