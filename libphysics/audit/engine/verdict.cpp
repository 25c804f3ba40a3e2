#include "libphysics/audit/engine/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libdat/support/text.hpp"
#include "libphysics/audit/engine/tiers.hpp"
#include "libphysics/query/nudging.hpp"

namespace datscope {
namespace {

/// What is expected, and from the model what that leaves out. Past a moment at which they differ the model has nothing
/// to add.
Transcript with_expected(const Transcript& model, const Transcript& expected, std::size_t agreed_moments) {
    Transcript reference = model;
    reference.moments.resize(std::min(agreed_moments, model.moments.size()));
    reference.moments.resize(std::max(reference.moments.size(), expected.moments.size()));
    for (std::size_t i = 0; i < expected.moments.size(); ++i) {
        for (const auto& [key, value] : expected.moments[i].values) reference.moments[i].set(key, value);
    }
    return reference;
}

Transcript up_to(const Transcript& whole, std::size_t moment) {
    const auto moments = first_of(whole.moments, moment + 1);
    return {{moments.begin(), moments.end()}, whole.has_moves, whole.landblock};
}

/// Agreeing in the rest would say nothing of where the mover went.
bool says_enough(const Transcript& reference, const Transcript& answer) {
    const auto gives = [&](std::size_t moment, AnswerKey key) {
        return answer.moments.at(moment).find(key) != nullptr;
    };
    if (!reference.has_moves) {
        const Moment& only = reference.moments.front();
        for (const AnswerKey key : {AnswerKey::position, AnswerKey::fits, AnswerKey::height, AnswerKey::cells}) {
            if (only.find(key) != nullptr) return gives(0, key);
        }
        return gives(0, AnswerKey::cell);
    }
    if (reference.moments.size() == 1) return answer.has_moves || gives(0, AnswerKey::fits);
    for (std::size_t moment = 1; answer.has_moves && moment < reference.moments.size(); ++moment) {
        if (!gives(moment, AnswerKey::position)) return false;
    }
    return answer.has_moves;
}

/// Whether the nudged model, which has left its own answer, has come to the engine's or most of the way there.
bool comes_to(const Transcript& nudged, const AnswerDifference& own, const Transcript& answer,
              const AnswerDifference& found) {
    const std::optional<AnswerDifference> left = compare_answers(nudged, answer).difference;
    if (!left) return true;
    if (own.moment != found.moment || left->moment != found.moment) return false;
    if (compare_answers(nudged, answer, keys_of({AnswerKey::cell, AnswerKey::hit_objects})).difference) return false;
    // Each face that is grazed has a normal of its own, and a slide goes on from wherever it was turned.
    return found.key == AnswerKey::collision_normal ||
           (found.key == AnswerKey::position && left->key == found.key && left->metres < found.metres / 2);
}

bool is_tie(QueryRunner& runner, const BatchQuery& query, const Transcript& model, const Transcript& answer,
            const ComparedAnswers& compared) {
    constexpr unsigned trials = 48;
    constexpr unsigned trials_if_steady = 24;
    const AnswerDifference& found = *compared.difference;
    const Transcript so_far = up_to(answer, found.moment);
    const Transcript steady = up_to(model, found.moment);
    const BatchQuery cut = cut_after(query, found.moment);
    const auto is_found = [&](std::size_t exact_moments) {
        bool has_come = false;
        bool has_varied = false;
        unsigned tried = 0;
        for_each_nudged(runner, cut, trials, exact_moments, [&](const Transcript& nudged) {
            const std::optional<AnswerDifference> own = compare_answers(steady, nudged, compared.compared).difference;
            has_varied = has_varied || own;
            has_come = own && comes_to(nudged, *own, so_far, found);
            return !has_come && (has_varied || ++tried < trials_if_steady);
        });
        return has_come;
    };
    // An earlier tie that the engine decided as we do would hide this one, so at first only the latest moves vary.
    const std::size_t latest = std::holds_alternative<WalkQuery>(cut) ? std::min<std::size_t>(found.moment, 2) : 0;
    for (std::size_t varied = 1; varied <= latest; ++varied) {
        if (is_found(found.moment + 1 - varied)) return true;
    }
    return is_found(0);
}

/// The engine answers as the model does for a mover that lacks one of these flags, so it may lack that whole feature.
bool ignores_a_flag(QueryRunner& runner, const BatchQuery& cut, const Transcript& so_far) {
    return std::ranges::any_of(std::array{&MoverFlags::perfect_clip, &MoverFlags::edge_slide},
                               [&](bool MoverFlags::* flag) {
                                   BatchQuery plainer = cut;
                                   PlaceQuery* placed = placement_of(plainer);
                                   if (placed == nullptr || !std::exchange(placed->mover.flags.*flag, false))
                                       return false;
                                   placed->explain = Explain::nothing;
                                   const QueryResult<Transcript> without = transcribe(runner, plainer);
                                   return without && !compare_answers(*without, so_far).difference;
                               });
}

std::optional<Position> position_in(const Moment& moment) {
    const auto* cell = moment.get<CellId>(AnswerKey::cell);
    const auto* point = moment.get<Vec3>(AnswerKey::position);
    return cell != nullptr && point != nullptr ? std::optional(Position{*cell, {*point}}) : std::nullopt;
}

std::optional<Position> start_of_moment(const BatchQuery& query, const Transcript& reference, std::size_t moment) {
    if (moment > 0) return position_in(reference.moments[moment - 1]);
    if (const PlaceQuery* placed = placement_of(query)) return placed->start;
    if (const auto* cells = std::get_if<CellsQuery>(&query))
        return Position{cells->cell, {cells->spheres.front().center}};
    const auto& [block, point] = std::get<GroundQuery>(query);
    const std::optional<OutdoorPoint> under = normalise_outdoors(block, point);
    return under ? std::optional(Position{under->cell, {under->point}}) : std::nullopt;
}

struct AsDetail {
    Detail::Value operator()(std::monostate /*null*/) const { return std::nullopt; }
    Detail::Value operator()(float number) const { return double{number}; }
    Detail::Value operator()(const Quat& turn) const {
        return fmt::format("{:.3f} {:.3f} {:.3f} {:.3f}", turn.w, turn.x, turn.y, turn.z);
    }
    Detail::Value operator()(const Plane& plane) const {
        return fmt::format("{:.3f} {:.3f} {:.3f} {:.3f}", plane.normal.x, plane.normal.y, plane.normal.z, plane.d);
    }
    Detail::Value operator()(const std::vector<std::uint32_t>& ids) const {
        return std::vector<CellId>(ids.begin(), ids.end());
    }
    Detail::Value operator()(const auto& value) const { return value; }
};

}  // namespace

std::string CaseDifference::moment_text() const {
    if (difference.moment > 0)
        return fmt::format("{} {}", std::holds_alternative<RunQuery>(query) ? "frame" : "move", difference.moment);
    return std::holds_alternative<WalkQuery>(query) || std::holds_alternative<RunQuery>(query) ? "the start"
                                                                                               : "the answer";
}

std::string CaseDifference::message() const {
    if (failure) return fmt::format("The engine {}.", *failure);
    if (!difference.key) {
        return fmt::format("{} has {}, and {} ends before it.",
                           retail.values.empty() ? "The engine's answer" : "Retail's answer", moment_text(),
                           retail.values.empty() ? "retail's" : "the engine's");
    }
    if (difference.key == AnswerKey::position)
        return fmt::format("The position of {} is {:.3f} m from retail's.", moment_text(), difference.metres);
    return fmt::format("In {}, \"{}\" is not retail's.", moment_text(), name_of(*difference.key));
}

Symptom CaseDifference::symptom() const {
    constexpr double off_the_line = 0.01;  // Metres.
    const std::optional<Position> retail_end = position_in(retail);
    const auto* point = engine.get<Vec3>(AnswerKey::position);
    if (!from || !retail_end || point == nullptr) return Symptom::strays;
    const Position end = position_in(engine).value_or(Position{retail_end->cell, {*point}});
    const DVec3 way = displacement(*from, *retail_end);
    const DVec3 went = displacement(*from, end);
    const double share = glm::dot(way, way) > 0 ? std::clamp(glm::dot(way, went) / glm::dot(way, way), 0.0, 1.0) : 0;
    return glm::distance(went, share * way) <= off_the_line ? Symptom::stops_short : Symptom::strays;
}

CaseVerdict judge_case(QueryRunner& runner, const EngineCase& asked, const ModelAnswer& model,
                       const EngineAnswer& answer) {
    if (answer.is_unsupported) return {CaseOutcome::unsupported};
    const std::optional<AnswerDifference> unexpected =
        asked.expected ? compare_answers(model.transcript, *asked.expected).difference : std::nullopt;
    const std::size_t agreed_moments = unexpected ? unexpected->moment : SIZE_MAX;
    const Transcript reference =
        asked.expected ? with_expected(model.transcript, *asked.expected, agreed_moments) : model.transcript;
    const ComparedAnswers compared =
        answer.failure ? ComparedAnswers{AnswerDifference()} : compare_answers(reference, answer.transcript);

    CaseVerdict verdict{.compared = compared.compared, .model_is_not_expected = unexpected.has_value()};
    for (const Moment& moment : reference.moments) {
        for (const auto& [key, value] : moment.values) verdict.offered.set(static_cast<std::size_t>(key));
    }
    if (!compared.difference) {
        verdict.outcome = says_enough(reference, answer.transcript) ? CaseOutcome::passed : CaseOutcome::not_judged;
        return verdict;
    }
    const std::size_t moment = compared.difference->moment;
    const bool is_modelled = moment < agreed_moments && !answer.failure;
    const bool ties = is_modelled && is_tie(runner, asked.query, model.transcript, answer.transcript, compared);
    verdict.outcome = ties ? CaseOutcome::too_close : CaseOutcome::differs;
    verdict.ignores_flag = asked.slips.any() && is_modelled &&
                           ignores_a_flag(runner, cut_after(asked.query, moment), up_to(answer.transcript, moment));
    const auto moment_of = [&](const Transcript& one) {
        return moment < one.moments.size() ? one.moments[moment] : Moment();
    };
    verdict.difference = std::make_shared<CaseDifference>(
        CaseDifference{asked.name, cut_after(asked.query, answer.failure ? SIZE_MAX : moment), *compared.difference,
                       start_of_moment(asked.query, reference, moment), moment_of(reference),
                       moment_of(answer.transcript), answer.failure,
                       is_modelled && moment < model.explanations.size() ? model.explanations[moment] : Explanation()});
    return verdict;
}

Side side_of(const Moment& moment) {
    Side side;
    for (std::size_t index = 0; index < answer_key_count; ++index) {
        const auto key = static_cast<AnswerKey>(index);
        if (const AnswerValue* value = moment.find(key))
            side.details.push_back({name_of(key), std::visit(AsDetail(), *value)});
    }
    return side;
}

Finding finding_of(const EngineCase& asked, const CaseVerdict& verdict) {
    const CaseDifference& found = *verdict.difference;
    const bool ties = verdict.outcome == CaseOutcome::too_close;
    Finding finding{ties ? FindingKind::too_close : FindingKind::different_answer};
    finding.id = asked.name;
    finding.landblock = landblock_of(asked.query);
    finding.place = found.from;
    if (!ties) finding.message = found.message();
    finding.retail = side_of(found.retail);
    finding.client = side_of(found.engine);
    if (found.failure) finding.client.details.push_back({"failure", *found.failure});
    finding.size = found.difference.metres;
    const std::optional<AnswerKey> key = found.difference.key;
    finding.details = {{"case", asked.name, ""},
                       {"move", static_cast<std::int64_t>(found.difference.moment)},
                       {"key", key ? Detail::Value(std::string(name_of(*key))) : std::nullopt},
                       {"tier", std::string(name_of(tier_of(asked.query))), ""}};
    if (!asked.is_trivial()) finding.details.push_back(line_detail(asked.line));
    return finding;
}

}  // namespace datscope
