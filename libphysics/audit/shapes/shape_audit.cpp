#include "libphysics/audit/shapes/shape_audit.hpp"

#include <algorithm>
#include <utility>

#include "libphysics/audit/departures/steps.hpp"
#include "libphysics/audit/object_survey.hpp"

namespace datscope {
namespace {

constexpr RecordId first_gfxobj{0x01000000};
constexpr RecordId last_setup{0x02FFFFFF};

void count_objects(const LandblockObjects& block, const Selection& selection, ShapeCensus& census) {
    for (const Object& object : block.objects) {
        if (!selection.includes(object)) continue;
        ++census.objects;
        ++census.by_kind[static_cast<std::size_t>(object.kind)][static_cast<std::size_t>(object.source)];
        census.models[object.model_id].add(object);
    }
    census.dropped += static_cast<std::uint64_t>(std::ranges::count_if(block.dropped, [&](const DroppedObject& object) {
        return object.kind != ObjectKind::server && selection.includes(object);
    }));
}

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

void ShapeCensus::add(const ShapeCensus& later) {
    objects += later.objects;
    dropped += later.dropped;
    for (std::size_t kind = 0; kind < by_kind.size(); ++kind) {
        for (std::size_t source = 0; source < shape_sources.size(); ++source)
            by_kind[kind][source] += later.by_kind[kind][source];
    }
    for (const auto& [id, use] : later.models) models[id].add(use);
    by_rule.add(later.by_rule);
}

ShapeCensus audit_shapes(const World& world, const Selection& selection, RuleSet rules, const SurveyOptions& options,
                         const FindingSink& sink) {
    return survey_objects<ShapeCensus>(
        world, selection, options, sink,
        [&](CellLocator& cells, const LandblockObjects& block, ShapeCensus& census, std::vector<Finding>& findings) {
            count_objects(block, selection, census);
            predict_shapes(cells, block, selection, rules, census.by_rule, findings);
        });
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
