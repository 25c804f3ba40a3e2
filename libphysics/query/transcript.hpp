// An answer of any kind as a row of moments, each with the keys that its author gives, so that two can be compared
// (docs/model/queries.md 1).
#pragma once

#include <bitset>
#include <string>
#include <variant>
#include <vector>

#include "datscope/physics/run.hpp"

namespace datscope {

/// In the order in which a difference is looked for, which has first what tells most.
enum class AnswerKey : std::uint8_t {
    fits,
    position,
    result,
    height,
    plane,
    cell,
    cells,
    contact,
    on_walkable,
    velocity,
    rotation,
    collision_normal,
    hit_objects,
    hit_environment,
    steps,
    walkable,
    water,
    water_depth,
};

inline constexpr std::size_t answer_key_count = static_cast<std::size_t>(AnswerKey::water_depth) + 1;
using AnswerKeys = std::bitset<answer_key_count>;

inline AnswerKeys keys_of(std::initializer_list<AnswerKey> keys) {
    AnswerKeys all;
    for (const AnswerKey key : keys) all.set(static_cast<std::size_t>(key));
    return all;
}

inline constexpr double answer_tolerance = 0.002;

/// `monostate` is JSON's null, a string is a name such as "refused", and a list of ids is ascending.
using AnswerValue =
    std::variant<std::monostate, bool, float, CellId, Vec3, Quat, Plane, std::string, std::vector<std::uint32_t>>;

/// The start, or the end of one move or frame; or all of an answer that has no moves.
struct Moment {
    std::vector<std::pair<AnswerKey, AnswerValue>> values;

    void set(AnswerKey key, AnswerValue value);
    /// Null if it is not given.
    const AnswerValue* find(AnswerKey key) const;
    /// Null also if it is null.
    template <class T>
    const T* get(AnswerKey key) const {
        return std::get_if<T>(find(key));
    }
};

struct Transcript {
    std::vector<Moment> moments{Moment()};  ///< The start, which may have no keys, and then each move.
    bool has_moves = false;                 ///< The answer has their list, so that its length can be compared.
    LandblockId landblock{};                ///< The query's.
};

Transcript transcript_of(const GroundAnswer& answer);
Transcript transcript_of(const CellsAnswer& answer);
Transcript transcript_of(const PlaceAnswer& answer);
Transcript transcript_of(const WalkAnswer& answer);
Transcript transcript_of(const RunAnswer& answer);

QueryResult<Transcript> transcribe(QueryRunner& runner, const BatchQuery& query);

struct AnswerDifference {
    std::size_t moment = 0;
    std::optional<AnswerKey> key;  ///< Nothing if only one of the two has that moment.
    double metres = 0;             ///< Between the positions there, if both give one.
};

struct ComparedAnswers {
    std::optional<AnswerDifference> difference;  ///< The first. All after it would only inherit it.
    AnswerKeys compared;
};

/// By those of the `keys` that both give. A position of `other` that has no cell may be relative to the landblock of
/// the reference's cell, or to the query's.
ComparedAnswers compare_answers(const Transcript& reference, const Transcript& other,
                                const AnswerKeys& keys = AnswerKeys().set());

/// Null for a query that has no mover.
const PlaceQuery* placement_of(const BatchQuery& query);
PlaceQuery* placement_of(BatchQuery& query);
LandblockId landblock_of(const BatchQuery& query);
/// Offsets or frames.
std::size_t move_count(const BatchQuery& query);
/// Without those after the first so many.
BatchQuery cut_after(BatchQuery query, std::size_t moves);

std::string_view name_of(AnswerKey key);

}  // namespace datscope
