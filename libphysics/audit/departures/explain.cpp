#include "libphysics/audit/departures/explain.hpp"

#include <algorithm>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/steps.hpp"

namespace datscope {
namespace {

RuleSet every_rule() {
    RuleSet rules;
    for (const RuleInfo& info : all_rules()) rules.add(info.rule);
    return rules;
}

/// Whether all that differs is the size of a cylinder made from the mesh, within what the sources allow.
bool differs_only_in_mesh_cylinder(const ShapeDifference& difference) {
    if (difference.only_retail.size() != 1 || difference.only_client.size() != 1) return false;
    const Shape& predicted = difference.only_retail.front();
    const Shape& actual = difference.only_client.front();
    return predicted.index == mesh_cylinder_index && actual.type == ShapeSource::cylsphere &&
           same_point(predicted.frame.origin, actual.frame.origin) &&
           same_length(actual.radius,
                       std::clamp(actual.radius, least_mesh_cylinder_radius, greatest_mesh_cylinder_radius));
}

}  // namespace

Suspects explain(CellLocator& cells, const LandblockStructure& block, const Object& object,
                 const std::function<bool(const ClientObject&)>& fits) {
    const auto fits_under = [&](RuleSet rules) { return fits(apply_rules(cells, block, object, rules)); };
    if (fits_under({})) return {};
    const RuleSet concerned = rules_that_concern(object, every_rule());
    Suspects suspects;
    for (const Rule rule : concerned.rules()) {
        if (fits_under({rule})) suspects.push_back({rule});
    }
    if (!suspects.empty()) return suspects;
    for (const Profile& profile : all_profiles()) {
        const RuleSet rules = profile.rules.common(concerned);
        if (fits_under(rules)) suspects.push_back(needed_rules(cells, block, object, rules, fits));
    }
    return suspects;
}

RuleSet needed_rules(CellLocator& cells, const LandblockStructure& block, const Object& object, RuleSet rules,
                     const std::function<bool(const ClientObject&)>& fits) {
    for (const Rule rule : rules.rules()) {
        RuleSet others = rules;
        others.remove(rule);
        if (!others.empty() && fits(apply_rules(cells, block, object, others))) rules = others;
    }
    return rules;
}

Suspects explain_shapes(CellLocator& cells, const LandblockStructure& block, const Object& object,
                        std::span<const Shape> client) {
    return explain(cells, block, object, [&](const ClientObject& predicted) {
        const ShapeDifference difference = compare_shapes(predicted.shapes, client);
        return difference.empty() || differs_only_in_mesh_cylinder(difference);
    });
}

Suspects explain_cells(CellLocator& cells, const LandblockStructure& block, const Object& object,
                       std::span<const CellId> client) {
    const std::vector<CellId> listed = ascending_once(client);
    Suspects suspects =
        explain(cells, block, object, [&](const ClientObject& predicted) { return predicted.cells == listed; });
    if (!suspects.empty() || listed == object.cells) return suspects;
    // A real client with this rule also has the cells that its spheres select and retail's boxes do not.
    const RuleSet by_spheres = rules_that_concern(object, {Rule::cells_from_spheres});
    if (!by_spheres.empty() && listed == cells_of_root_spheres(cells, object.home, shapes_of(object)))
        suspects.push_back(by_spheres);
    return suspects;
}

std::vector<KeptObject> objects_kept_by_any_rule(CellLocator& cells, const LandblockObjects& block) {
    return objects_kept_by(cells, block, every_rule());
}

}  // namespace datscope
