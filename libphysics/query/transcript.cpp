#include "libphysics/query/transcript.hpp"

#include <algorithm>
#include <cmath>

namespace datscope {
namespace {

Moment place_moment(const Position& position) {
    return {{{AnswerKey::cell, position.cell}, {AnswerKey::position, position.frame.origin}}};
}

Moment state_moment(const MoverState& state) {
    Moment moment = place_moment(state.position);
    moment.set(AnswerKey::contact, state.contact.has_value());
    moment.set(AnswerKey::on_walkable, state.on_walkable);
    return moment;
}

void add_motion(Moment& moment, const MoverState& state) {
    moment.set(AnswerKey::rotation, state.position.frame.rotation);
    moment.set(AnswerKey::velocity, state.velocity);
}

void add_hits(Moment& moment, const std::optional<Vec3>& normal, std::span<const std::uint32_t> objects,
              bool environment) {
    std::vector<std::uint32_t> guids(objects.begin(), objects.end());
    std::ranges::sort(guids);
    moment.set(AnswerKey::collision_normal, normal ? AnswerValue(*normal) : AnswerValue());
    moment.set(AnswerKey::hit_objects, std::move(guids));
    moment.set(AnswerKey::hit_environment, environment);
}

AnswerValue cell_or_null(CellId cell) {
    return cell ? AnswerValue(cell) : AnswerValue();
}

struct SameValue {
    bool operator()(float a, float b) const { return std::abs(double{a} - b) <= answer_tolerance; }
    bool operator()(const Vec3& a, const Vec3& b) const {
        return (*this)(a.x, b.x) && (*this)(a.y, b.y) && (*this)(a.z, b.z);
    }
    bool operator()(const Plane& a, const Plane& b) const { return (*this)(a.normal, b.normal) && (*this)(a.d, b.d); }
    bool operator()(const Quat& a, const Quat& b) const {
        const auto with_sign = [&](float sign) {
            return (*this)(a.w, sign * b.w) && (*this)(Vec3{a.x, a.y, a.z}, Vec3{sign * b.x, sign * b.y, sign * b.z});
        };
        return with_sign(1) || with_sign(-1);
    }
    template <class A, class B>
    bool operator()(const A& a, const B& b) const {
        if constexpr (std::is_same_v<A, B>) return a == b;
        return false;
    }
};

/// The other's position, in the landblock of the reference's.
Vec3 position_beside(const Moment& reference, const Moment& other, LandblockId asked) {
    const Vec3& given = *other.get<Vec3>(AnswerKey::position);
    const CellId* cell = reference.get<CellId>(AnswerKey::cell);
    if (cell == nullptr) return given;
    const auto from = [&](LandblockId block) { return narrow(wide(given) + block_offset(cell->landblock(), block)); };
    if (const CellId* own = other.get<CellId>(AnswerKey::cell)) return from(own->landblock());
    const DVec3 wanted = wide(*reference.get<Vec3>(AnswerKey::position));
    return glm::distance(wanted, wide(given)) <= glm::distance(wanted, wide(from(asked))) ? given : from(asked);
}

std::optional<AnswerDifference> compare_moments(const Moment& reference, const Moment& other, LandblockId asked,
                                                const AnswerKeys& keys, AnswerKeys& compared) {
    AnswerDifference difference;
    for (const auto& [key, wanted] : reference.values) {
        const AnswerValue* given = other.find(key);
        if (given == nullptr || !keys[static_cast<std::size_t>(key)]) continue;
        compared.set(static_cast<std::size_t>(key));
        bool is_same = std::visit(SameValue(), wanted, *given);
        if (key == AnswerKey::position) {
            const Vec3 position = position_beside(reference, other, asked);
            is_same = SameValue()(std::get<Vec3>(wanted), position);
            difference.metres = glm::distance(wide(std::get<Vec3>(wanted)), wide(position));
        }
        if (!is_same) difference.key = std::min(key, difference.key.value_or(key));
    }
    return difference.key ? std::optional(difference) : std::nullopt;
}

/// An answer that does not tell a lost mover from any other cannot be held to stopping there.
bool may_go_on(const Moment& last, const Moment& other) {
    const std::string* result = last.get<std::string>(AnswerKey::result);
    return result != nullptr && *result == name_of(MoveStatus::lost) && other.find(AnswerKey::result) == nullptr;
}

}  // namespace

void Moment::set(AnswerKey key, AnswerValue value) {
    const auto known = std::ranges::find(values, key, &decltype(values)::value_type::first);
    if (known == values.end()) {
        values.emplace_back(key, std::move(value));
    } else {
        known->second = std::move(value);
    }
}

const AnswerValue* Moment::find(AnswerKey key) const {
    const auto known = std::ranges::find(values, key, &decltype(values)::value_type::first);
    return known == values.end() ? nullptr : &known->second;
}

Transcript transcript_of(const GroundAnswer& answer) {
    Moment moment{{{AnswerKey::cell, cell_or_null(answer.cell)}}};
    if (!answer.cell) return {{moment}};
    moment.set(AnswerKey::height, static_cast<float>(answer.height));
    moment.set(AnswerKey::plane, answer.plane);
    moment.set(AnswerKey::walkable, answer.is_walkable());
    moment.set(AnswerKey::water, std::string(name_of(answer.water)));
    moment.set(AnswerKey::water_depth, answer.water_depth);
    return {{moment}};
}

Transcript transcript_of(const CellsAnswer& answer) {
    std::vector<std::uint32_t> cells(answer.cells.size());
    std::ranges::transform(answer.cells, cells.begin(), &CellId::value);
    return {{Moment{{{AnswerKey::cell, cell_or_null(answer.cell)}, {AnswerKey::cells, cells}}}}};
}

Transcript transcript_of(const PlaceAnswer& answer) {
    Moment start = answer.start.fits() ? state_moment(answer.start.state) : Moment();
    start.set(AnswerKey::fits, answer.start.fits());
    return {{start}};
}

Transcript transcript_of(const WalkAnswer& answer) {
    Transcript transcript = transcript_of(static_cast<const PlaceAnswer&>(answer));
    transcript.has_moves = true;
    for (const MoveResult& step : answer.steps) {
        const bool is_lost = step.status == MoveStatus::lost;
        Moment& moment =
            transcript.moments.emplace_back(is_lost ? place_moment(step.state.position) : state_moment(step.state));
        moment.set(AnswerKey::result, std::string(name_of(step.status)));
        if (!is_lost) add_hits(moment, step.collision_normal, step.touched, step.hit_environment);
    }
    return transcript;
}

Transcript transcript_of(const RunAnswer& answer) {
    Transcript transcript = transcript_of(static_cast<const PlaceAnswer&>(answer));
    transcript.has_moves = true;
    if (answer.start.fits()) add_motion(transcript.moments.front(), answer.start.state);
    for (const FrameResult& frame : answer.frames) {
        Moment& moment = transcript.moments.emplace_back(frame.lost ? place_moment(frame.state.position)
                                                                    : state_moment(frame.state));
        moment.set(AnswerKey::result, std::string(name_of(frame.lost ? MoveStatus::lost : MoveStatus::ok)));
        if (frame.lost) break;
        add_motion(moment, frame.state);
        moment.set(AnswerKey::steps, static_cast<float>(frame.steps));
        add_hits(moment, frame.collision_normal, frame.hit_objects, frame.hit_environment);
    }
    return transcript;
}

QueryResult<Transcript> transcribe(QueryRunner& runner, const BatchQuery& query) {
    const auto transcript = [&](const auto& answer) {
        Transcript made = transcript_of(answer);
        made.landblock = landblock_of(query);
        return made;
    };
    return std::visit([&](const auto& typed) { return runner.run(typed).map(transcript); }, query);
}

ComparedAnswers compare_answers(const Transcript& reference, const Transcript& other, const AnswerKeys& keys) {
    ComparedAnswers result;
    const std::size_t common = std::min(reference.moments.size(), other.moments.size());
    for (std::size_t i = 0; i < common; ++i) {
        result.difference =
            compare_moments(reference.moments[i], other.moments[i], reference.landblock, keys, result.compared);
        if (!result.difference) continue;
        result.difference->moment = i;
        return result;
    }
    if (!reference.has_moves || !other.has_moves || reference.moments.size() == other.moments.size()) return result;
    if (!may_go_on(reference.moments[common - 1], other.moments[common - 1])) result.difference = {common};
    return result;
}

const PlaceQuery* placement_of(const BatchQuery& query) {
    if (const auto* walk = std::get_if<WalkQuery>(&query)) return walk;
    if (const auto* run = std::get_if<RunQuery>(&query)) return run;
    return std::get_if<PlaceQuery>(&query);
}

PlaceQuery* placement_of(BatchQuery& query) {
    if (auto* walk = std::get_if<WalkQuery>(&query)) return walk;
    if (auto* run = std::get_if<RunQuery>(&query)) return run;
    return std::get_if<PlaceQuery>(&query);
}

LandblockId landblock_of(const BatchQuery& query) {
    if (const auto* ground = std::get_if<GroundQuery>(&query)) return ground->landblock;
    if (const auto* cells = std::get_if<CellsQuery>(&query)) return cells->cell.landblock();
    return placement_of(query)->start.cell.landblock();
}

std::size_t move_count(const BatchQuery& query) {
    if (const auto* walk = std::get_if<WalkQuery>(&query)) return walk->offsets.size();
    const auto* run = std::get_if<RunQuery>(&query);
    return run != nullptr ? run->frames.size() : 0;
}

BatchQuery cut_after(BatchQuery query, std::size_t moves) {
    const auto cut = [&](auto& list) {
        list.resize(std::min(list.size(), moves));
        list.shrink_to_fit();
    };
    if (auto* walk = std::get_if<WalkQuery>(&query)) cut(walk->offsets);
    if (auto* run = std::get_if<RunQuery>(&query)) cut(run->frames);
    return query;
}

std::string_view name_of(AnswerKey key) {
    constexpr std::array<std::string_view, answer_key_count> names{
        "fits",        "position",        "result",      "height",   "plane",    "cell",
        "cells",       "contact",         "on_walkable", "velocity", "rotation", "collision_normal",
        "hit_objects", "hit_environment", "steps",       "walkable", "water",    "water_depth"};
    return names.at(static_cast<std::size_t>(key));
}

}  // namespace datscope
