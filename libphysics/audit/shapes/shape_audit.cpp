#include "libphysics/audit/shapes/shape_audit.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "libphysics/audit/departures/steps.hpp"
#include "libphysics/audit/object_survey.hpp"

namespace datscope {
namespace {

constexpr RecordId first_gfxobj{0x01000000};
constexpr RecordId last_setup{0x02FFFFFF};

/// Of a few landblocks.
struct Sightings {
    std::vector<Sighting> objects;
    std::uint64_t dropped = 0;
    RuleCounts by_rule;
};

class CensusTaker {
public:
    void add(const Sightings& later) {
        census_.objects += later.objects.size();
        census_.dropped += later.dropped;
        census_.by_rule.add(later.by_rule);
        for (const Sighting& object : later.objects) {
            ++census_.by_kind[static_cast<std::size_t>(object.kind)][static_cast<std::size_t>(object.source)];
            uses_[object.model_id.value()].add(object);
        }
    }

    ShapeCensus finish() {
        for (auto& [id, use] : uses_) census_.models.emplace(use.id, std::move(use));
        return std::move(census_);
    }

private:
    ShapeCensus census_;
    std::unordered_map<std::uint32_t, ModelUse> uses_;
};

void count_model(const Model& model, ModelCensus& census) {
    const ShapeSource source = shape_source(model, ObjectKind::static_object, model.has_physics_bsp);
    ++(model.setup ? census.setups : census.gfxobjs)[static_cast<std::size_t>(source)];
    if (!model.setup) return;
    if (!model.cylspheres().empty()) {
        ++census.with_cylspheres;
    } else {
        ++(model.spheres().empty() ? census.without_primitives : census.with_spheres_only);
    }
    if (model.setup->radius > least_setup_radius) ++census.with_radius;
    census.bsp_parts += bsp_part_count(model);
}

}  // namespace

ShapeCensus audit_shapes(const World& world, const Selection& selection, RuleSet rules, const SurveyOptions& options,
                         const FindingSink& sink) {
    const auto audit = [&](ObjectMaker& maker, LandblockId id, Sightings& seen, std::vector<Finding>& findings) {
        const LandblockObjects block = maker.make(id, [&](const Object& object, const ModelOutline* /*outline*/) {
            if (selection.includes(object)) seen.objects.emplace_back(object);
        });
        for (const DroppedObject& object : block.dropped) {
            if (object.kind != ObjectKind::server && selection.includes(object)) ++seen.dropped;
        }
        predict_shapes(maker.cells(), block, selection, rules, seen.by_rule, findings);
    };
    const ObjectDetail to_select = selection.cells.empty() ? ObjectDetail::place : ObjectDetail::cells;
    CensusTaker taker;
    survey_objects<Sightings>(world, selection, rules.empty() ? to_select : ObjectDetail::kept, options, taker, sink,
                              audit);
    return taker.finish();
}

Result<ModelCensus> count_all_models(const World& world, const Selection& selection, ShapeCensus& census) {
    const Result<std::vector<Entry>> entries = world.dats().portal.entries(first_gfxobj, last_setup);
    if (!entries) return failure(entries.error());
    ModelCensus counts;
    for (const Entry& entry : *entries) {
        const Model* model = selection.includes_model(entry.id) ? world.model(entry.id) : nullptr;
        if (model == nullptr) continue;
        count_model(*model, counts);
        census.models.try_emplace(entry.id, ModelUse{entry.id, model});
    }
    return counts;
}

void note_models(const ShapeCensus& census, const FindingSink& sink) {
    for (const auto& [id, use] : census.models) {
        if (use.count() == 0 && !use.model->setup) continue;
        for (Finding& note : notes_on(use)) sink(std::move(note));
    }
}

}  // namespace datscope
