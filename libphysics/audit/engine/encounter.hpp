// What retail's moves met, in the few terms by which differences are grouped.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "libphysics/query/transcript.hpp"

namespace datscope {

enum class Activity : std::uint8_t { look_up, placement, move };
enum class MetShape : std::uint8_t { none, terrain, room, building, bsp, cylsphere, sphere, restriction };
enum class MoverKind : std::uint8_t { none, player, other_body, missile, camera };

/// One rule at work, and in what circumstances. As a pattern, what it leaves out matches anything.
struct Encounter {
    std::string_view rule;     ///< The name of a MoveRule, or of something that has no event, such as "changed_cell".
    std::string_view section;  ///< "movement.md 7.2"
    std::optional<Activity> activity{};
    std::optional<MetShape> shape{};
    std::optional<MoverKind> mover{};
    std::optional<bool> indoors{};

    friend auto operator<=>(const Encounter&, const Encounter&) = default;
};

/// All those of one move: ascending, each once, and never none.
using Encounters = std::vector<Encounter>;

/// The model's answer to a query, with what is known of each of its moments.
struct ModelAnswer {
    Transcript transcript;
    std::vector<Encounters> encounters;
    std::vector<Explanation> explanations;
};

MoverKind kind_of_mover(const MoverQuery& mover);

QueryResult<ModelAnswer> ask_model(QueryRunner& runner, BatchQuery query);

/// "edge_slide, on a building, for the player, outdoors"
std::string to_string(const Encounter& pattern);
std::string_view name_of(Activity activity);
std::string_view name_of(MetShape shape);
std::string_view name_of(MoverKind mover);

}  // namespace datscope
