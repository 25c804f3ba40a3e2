#include "libphysics/audit/departures/departures.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/steps.hpp"
#include "libphysics/world/registrar.hpp"
#include "libphysics/world/scenery.hpp"

namespace datscope {
namespace {

std::vector<Object> scenery_at_the_edge(const World& world, const LandblockStructure& block) {
    std::vector<Object> objects;
    for_each_scenery_candidate(world, block, [&](SceneryCandidate& candidate) {
        if (candidate.rejected_by == SceneryTest::within_block) objects.push_back(std::move(*candidate.object));
        return true;
    });
    return objects;
}

CellId nearest_landcell(LandblockId block, const Vec3& point) {
    const auto line = [](double along) {
        return static_cast<int>(std::clamp(std::floor(along / landcell_size), 0.0, 7.0));
    };
    return CellId::landcell(block, line(point.x), line(point.y));
}

std::vector<Object> objects_outside(const World& world, const LandblockObjects& block) {
    std::vector<Object> objects;
    for (const DroppedObject& dropped : block.dropped) {
        if (dropped.reason != DropReason::outside_landblock) continue;
        const Model* model = world.model(dropped.model_id);
        if (model == nullptr || model->dropped) continue;
        const Position position{nearest_landcell(block.structure->id, dropped.frame.origin), dropped.frame};
        objects.push_back(make_object(*model, dropped.model_id, dropped.kind, position));
        objects.back().index = dropped.index;
    }
    return objects;
}

void run_steps(std::span<const Step> steps, RuleSet rules, Draft& draft) {
    for (const Step& step : steps) {
        if (rules.has(step.rule)) step.apply(draft);
    }
}

}  // namespace

std::vector<KeptObject> objects_kept_by(CellLocator& cells, const LandblockObjects& block, RuleSet rules) {
    std::vector<KeptObject> kept;
    Registrar registrar(cells);
    const auto keep = [&](Rule rule, std::vector<Object> objects) {
        for (Object& object : objects) {
            object.cells = registrar.cells_of(object);
            kept.push_back({rule, std::move(object)});
        }
    };
    if (rules.has(Rule::edge_scenery_kept)) {
        keep(Rule::edge_scenery_kept, scenery_at_the_edge(cells.world(), *block.structure));
    }
    if (rules.has(Rule::outside_origins_kept)) keep(Rule::outside_origins_kept, objects_outside(cells.world(), block));
    return kept;
}

ClientObject apply_rules(CellLocator& cells, const LandblockStructure& block, const Object& object, RuleSet rules) {
    rules = rules_that_concern(object, rules);
    if (rules.empty()) return {object.frame.frame(), blocking_shapes(object), object.cells};

    Draft draft{cells, block, object};
    run_steps(pose_steps(), rules, draft);
    draft.shapes = blocking_shapes(draft.object);
    run_steps(shape_steps(), rules, draft);
    if (!draft.shapes.empty()) {
        if (draft.moved) draft.object.cells = Registrar(cells).cells_of(draft.object);
        run_steps(cell_steps(), rules, draft);
    }
    return {draft.object.frame.frame(), std::move(draft.shapes), std::move(draft.object.cells)};
}

RuleSet rules_that_concern(const Object& object, RuleSet rules) {
    RuleSet concerned;
    // Every known departure is in how a client builds the objects of the DATs.
    if (rules.empty() || object.kind == ObjectKind::server) return concerned;
    for (const std::span<const Step> steps : {pose_steps(), shape_steps(), cell_steps()}) {
        for (const Step& step : steps) {
            if (rules.has(step.rule) && step.concerns(object)) concerned.add(step.rule);
        }
    }
    return concerned;
}

}  // namespace datscope
