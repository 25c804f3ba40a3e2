#include "libphysics/audit/engine/cases/case_maker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "libphysics/audit/engine/cases/candidates.hpp"
#include "libphysics/audit/engine/encounter.hpp"
#include "libphysics/query/nudging.hpp"

namespace datscope {
namespace {

struct Candidate {
    BatchQuery query;
    std::set<Encounter> met;
    std::string_view family;
    double worth = 0;
};

bool meets_two_walls(const ModelAnswer& model) {
    std::optional<Vec3> first;
    for (const Explanation& why : model.explanations) {
        for (const Reason& reason : why.reasons) {
            if (reason.event.rule != MoveRule::step_up_failed || !reason.event.normal) continue;
            if (first && glm::dot(wide(*first), wide(*reason.event.normal)) < 0.9) return true;
            if (!first) first = reason.event.normal;
        }
    }
    return false;
}

/// By what it meets, whatever it was aimed at.
std::string_view family_of(const BatchQuery& query, const ModelAnswer& model, const std::set<Encounter>& met) {
    constexpr std::array by_kind{"terrain", "cells", "placement", "", "time"};
    if (!std::holds_alternative<WalkQuery>(query)) return by_kind.at(query.index());
    const auto& walk = std::get<WalkQuery>(query);
    if (walk.mover.flags.viewer) return "viewer";
    if (walk.mover.flags.missile) return "missile";
    if (tier_of(query) == Tier::objects) return walk.objects.empty() ? "restriction" : "server-object";
    if (walk.airborne) return "fall";
    const auto meets = [&](std::initializer_list<std::string_view> rules, std::initializer_list<MetShape> shapes = {}) {
        return std::ranges::any_of(met, [&](const Encounter& one) {
            return one.activity == Activity::move && std::ranges::count(rules, one.rule) > 0 &&
                   (shapes.size() == 0 || std::ranges::count(shapes, one.shape) > 0);
        });
    };
    if (meets({"deep_water"})) return "water";
    if (meets({"ground_too_steep", "cliff_slide"})) return "slope";
    if (meets({"edge_slide", "edge_stop", "half_radius", "left_ground"})) return "ledge";
    if (meets({"stepped_up"})) return "step";
    if (meets({"step_up_failed", "too_high_to_step", "head_struck"},
              {MetShape::bsp, MetShape::cylsphere, MetShape::sphere}))
        return "object";
    if (meets_two_walls(model)) return "corner";
    if (std::ranges::any_of(met, [](const Encounter& one) { return one.rule == "changed_cell" && *one.indoors; }))
        return "doorway";
    if (meets({"step_up_failed", "head_struck", "touched_from_behind"})) return "wall";
    return meets({"bent_by_slope"}) ? "slope" : "open";
}

/// The house that kept the mover out, though the query says nothing of it.
std::optional<std::uint32_t> unknown_house(const ModelAnswer& model) {
    for (const Explanation& why : model.explanations) {
        for (const Reason& reason : why.reasons) {
            if (reason.event.rule == MoveRule::entry_unknown) return reason.event.obstacle->guid;
        }
    }
    return std::nullopt;
}

class CaseChooser {
public:
    CaseChooser(const World& world, const CaseRequest& request)
        : request_(request), dice_(request.seed), runner_(world), maker_(world, runner_, dice_) {}

    Dice& dice() { return dice_; }

    /// Of some candidates, the one that meets most of what few cases so far have, and that has no tie.
    std::optional<Candidate> choose(const Targets& targets) {
        constexpr std::size_t wanted = 6;
        constexpr int most_tries = 200;
        constexpr unsigned trials = 64;
        const Tier tier = any_tier();
        std::vector<Candidate> candidates;
        for (int tries = 0; tries < most_tries && candidates.size() < wanted; ++tries) {
            std::optional<BatchQuery> query = maker_.make(targets, tier);
            if (std::optional<Candidate> candidate = query ? appraise(std::move(*query)) : std::nullopt)
                candidates.push_back(std::move(*candidate));
        }
        while (!candidates.empty()) {
            const auto best = std::ranges::max_element(candidates, {}, &Candidate::worth);
            const QueryResult<Transcript> answer = transcribe(runner_, best->query);
            if (answer && is_steady(runner_, best->query, *answer, trials)) {
                for (const Encounter& one : best->met) {
                    ++times_met_[one];
                    ++times_of_rule_[one.rule];
                }
                ++times_of_family_[best->family];
                return std::move(*best);
            }
            candidates.erase(best);
        }
        return std::nullopt;
    }

    bool has_met(MoveRule rule) const { return times_of_rule_.contains(name_of(rule)); }

private:
    Tier any_tier() {
        using enum Tier;
        constexpr std::array mix{player, player, player, player,  player, bodies,
                                 bodies, bodies, bodies, objects, camera, time};
        Tier tier = dice_.pick(mix);
        while (tier > request_.level) tier = dice_.pick(mix);
        return tier;
    }

    std::optional<Candidate> appraise(BatchQuery query) {
        QueryResult<ModelAnswer> model = ask_model(runner_, query);
        if (const std::optional<std::uint32_t> house = model ? unknown_house(*model) : std::nullopt) {
            // Who is admitted is the server's to say, so the case says it, and goes into the tier that has a server.
            PlaceQuery& placed = *placement_of(query);
            const std::size_t choice = dice_.below(3);
            (choice == 0 ? placed.refused : placed.admitted) = {choice == 2 ? *house + 1 : *house};
            model = ask_model(runner_, query);
        }
        if (!model || tier_of(query) > request_.level) return std::nullopt;
        const bool never_starts = move_count(query) > 0 && model->transcript.moments.size() == 1;
        if (never_starts) return std::nullopt;

        Candidate candidate{std::move(query)};
        for (const Encounters& moment : model->encounters) candidate.met.insert(moment.begin(), moment.end());
        const auto rarity = [](const auto& counts, const auto& key) {
            const auto known = counts.find(key);
            return 1 / (known == counts.end() ? 1 : 1 + known->second);
        };
        for (const Encounter& one : candidate.met)
            candidate.worth += rarity(times_met_, one) + 4 * rarity(times_of_rule_, one.rule);
        candidate.family = family_of(candidate.query, *model, candidate.met);
        candidate.worth += 30 * rarity(times_of_family_, candidate.family);
        return candidate;
    }

    const CaseRequest& request_;
    Dice dice_;
    QueryRunner runner_;
    CandidateMaker maker_;
    std::map<Encounter, double> times_met_;
    std::map<std::string_view, double> times_of_rule_;
    std::map<std::string_view, double> times_of_family_;
};

}  // namespace

CasesMade make_cases(const World& world, const CaseRequest& request,
                     const std::function<void(const std::string& name, const BatchQuery& query)>& take) {
    constexpr std::size_t cases_a_visit = 10;  // Loading a landblock costs more than a case.
    CaseChooser chooser(world, request);
    CasesMade made;
    std::vector<LandblockId> blocks = request.selection.landblocks;
    for (std::size_t left = blocks.size(); left > 1; --left)
        std::swap(blocks[left - 1], blocks[chooser.dice().below(left)]);

    for (std::size_t next = 0; made.count < request.count && !blocks.empty();) {
        next %= blocks.size();
        const Targets targets(world, blocks[next], request.selection);
        const std::uint32_t before = made.count;
        for (std::size_t tries = 0; tries < cases_a_visit && made.count < request.count && !targets.empty(); ++tries) {
            const std::optional<Candidate> chosen = chooser.choose(targets);
            if (chosen) take(fmt::format("{}/{:04}", chosen->family, ++made.count), chosen->query);
        }
        if (made.count == before) {
            blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(next));
        } else {
            ++next;
        }
    }
    for (int index = 0; index <= static_cast<int>(MoveRule::wedged); ++index) {
        const auto rule = static_cast<MoveRule>(index);
        (chooser.has_met(rule) ? made.rules_met : made.rules_not_met).push_back(name_of(rule));
    }
    return made;
}

}  // namespace datscope
