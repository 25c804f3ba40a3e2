#include "libphysics/audit/departures/prediction.hpp"

#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/explain.hpp"

namespace datscope {
namespace {

/// One object, of one landblock, under several sets of rules.
struct Trial {
    CellLocator& cells;
    const LandblockStructure& block;
    const Object& object;

    ClientObject under(RuleSet rules) const { return apply_rules(cells, block, object, rules); }

    /// The object under all the `rules`, having counted each of the `counted` that alone makes it one that `differs`.
    template <class Differs>
    ClientObject under_counting(RuleSet rules, RuleSet counted, RuleCounts& counts, const Differs& differs) const {
        ClientObject client = under(rules);
        for (const Rule rule : counted.rules()) {
            if (rules == RuleSet{rule} ? differs(client) : differs(under({rule}))) counts.count(rule);
        }
        return client;
    }

    /// Those of the rules without which the object would not have these shapes.
    RuleSet causes_of(const std::vector<Shape>& shapes, RuleSet rules) const {
        return needed_rules(cells, block, object, rules,
                            [&](const ClientObject& other) { return compare_shapes(other.shapes, shapes).empty(); });
    }
};

RuleSet without_stage(RuleSet rules, RuleStage stage) {
    for (const Rule rule : rules_of(stage).rules()) rules.remove(rule);
    return rules;
}

Finding shape_finding(const Object& object, const std::vector<Shape>& retail, const std::vector<Shape>& client) {
    Finding finding = *judge_shapes(object, retail, client);
    finding.severity = Severity::warning;
    finding.kind = FindingKind::different_shape;
    if (retail.empty()) finding.kind = FindingKind::solid_only_in_client;
    if (client.empty()) finding.kind = FindingKind::solid_only_in_retail;
    return finding;
}

void predict_kept_objects(CellLocator& cells, const LandblockObjects& block, const Selection& selection, RuleSet rules,
                          RuleCounts& counts, std::vector<Finding>& findings) {
    for (const KeptObject& kept : objects_kept_by(cells, block, rules)) {
        if (!selection.includes(kept.object)) continue;
        const Trial trial{cells, *block.structure, kept.object};
        if (kept.object.is_solid()) counts.count(kept.rule);
        const ClientObject client = trial.under(rules);
        if (client.shapes.empty()) continue;

        RuleSet causes{kept.rule};
        if (!compare_shapes(blocking_shapes(kept.object), client.shapes).empty()) {
            causes.add(trial.causes_of(client.shapes, rules_that_concern(kept.object, rules)));
        }
        Finding& finding = findings.emplace_back(shape_finding(kept.object, {}, client.shapes));
        finding.message = "A player hits an object that retail does not create.";
        finding.departures = causes;
    }
}

}  // namespace

void predict_shapes(CellLocator& cells, const LandblockObjects& block, const Selection& selection, RuleSet rules,
                    RuleCounts& counts, std::vector<Finding>& findings) {
    if (rules.empty()) return;
    rules = without_stage(rules, RuleStage::cells);
    for (const Object& object : block.objects) {
        const RuleSet concerned = rules_that_concern(object, rules);
        if (concerned.empty() || !selection.includes(object)) continue;

        const Trial trial{cells, *block.structure, object};
        const std::vector<Shape> retail = blocking_shapes(object);
        const auto differs = [&](const ClientObject& other) { return !compare_shapes(retail, other.shapes).empty(); };
        const ClientObject client = trial.under_counting(concerned, concerned, counts, differs);
        if (!differs(client)) continue;
        findings.emplace_back(shape_finding(object, retail, client.shapes)).departures =
            trial.causes_of(client.shapes, concerned);
    }
    predict_kept_objects(cells, block, selection, rules, counts, findings);
}

void predict_cells(CellLocator& cells, const LandblockObjects& block, const Selection& selection, RuleSet rules,
                   RuleCounts& counts, std::vector<Finding>& findings) {
    // A rule for shapes changes no cells by itself, though it can decide whether the object is solid at all.
    const RuleSet moving = without_stage(rules, RuleStage::shapes);
    if (moving.empty()) return;
    for (const Object& object : block.objects) {
        const RuleSet concerned = rules_that_concern(object, rules);
        if (!concerned.has_any(moving) || !object.is_solid() || !selection.includes(object)) continue;

        const Trial trial{cells, *block.structure, object};
        const auto differs = [&](const ClientObject& other) {
            return !other.shapes.empty() && other.cells != object.cells;
        };
        const ClientObject client = trial.under_counting(concerned, concerned.common(moving), counts, differs);
        if (!differs(client)) continue;
        Finding& finding = findings.emplace_back(*judge_cells(object, client.cells));
        finding.severity = Severity::warning;
        finding.departures = needed_rules(cells, *block.structure, object, concerned,
                                          [&](const ClientObject& other) { return other.cells == client.cells; });
    }
}

}  // namespace datscope
