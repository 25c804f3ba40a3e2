#include "libphysics/world/weenie.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace datscope {
namespace {

// The numbers of properties. Each table counts its own.
constexpr std::uint16_t item_type_int = 1, placement_int = 65, state_int = 93, pk_status_int = 134;
constexpr std::uint16_t generator_time_int = 142;
constexpr std::uint16_t visibility_bool = 18, default_open_bool = 34;
constexpr std::uint16_t scale_float = 39;
constexpr std::uint16_t setup_id = 1, motion_table_id = 2;

struct StateBool {
    std::uint16_t property;
    std::uint32_t bit;
};

constexpr std::uint32_t reports_as_environment = 0x200000;
constexpr std::array<StateBool, 11> state_bools{{
    {11, physics_state::ignore_collisions},
    {12, physics_state::report_collisions},
    {13, physics_state::ethereal},
    {14, physics_state::gravity},
    {15, physics_state::lighting_on},
    {16, physics_state::scripted_collision},
    {17, physics_state::inelastic},
    {38, physics_state::frozen},
    {41, reports_as_environment},
    {42, physics_state::edge_slide},
    {71, physics_state::nodraw},
}};

std::optional<double> property(const std::vector<PropertyRow>& rows, std::uint16_t type) {
    const auto found = std::ranges::find(rows, type, &PropertyRow::type);
    return found == rows.end() ? std::nullopt : std::optional(found->value);
}

/// The 32 bits of an int or a data id, signed or not.
std::uint32_t word_of(const std::vector<PropertyRow>& rows, std::uint16_t type, std::uint32_t otherwise = 0) {
    const double value = std::clamp<double>(property(rows, type).value_or(otherwise), INT32_MIN, UINT32_MAX);
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

std::uint32_t weenie_state(const WeenieRows& rows) {
    constexpr std::uint32_t usual = 0x00400C08;
    // Quirk: ACE rebuilds the word from its bools, and so loses these, STATIC, MISSILE and HIDDEN among them.
    constexpr std::uint32_t lost = 0x009D53C1;
    std::uint32_t state = word_of(rows.ints, state_int, usual) & ~lost;
    for (const auto& [type, bit] : state_bools) {
        if (const std::optional<double> set = property(rows.bools, type))
            state = *set != 0 ? state | bit : state & ~bit;
    }
    return state;
}

std::uint32_t wanted_command(const WeenieRows& rows) {
    switch (rows.type) {
        case weenie_type::door:
            return word_of(rows.bools, default_open_bool) != 0 ? motion_command::on : motion_command::off;
        case weenie_type::chest:
        case weenie_type::storage: return motion_command::off;
        case weenie_type::corpse: return motion_command::dead;
        default: return motion_command::ready;
    }
}

PoseRequest weenie_pose(const WeenieRows& rows) {
    // Creature, Admin, Vendor, Cow, Sentinel, GamePiece, Pet and CombatPet.
    constexpr std::array creature_types{10, 11, 12, 15, 41, 61, 69, 71};
    PoseRequest pose{RecordId(word_of(rows.data_ids, motion_table_id)), wanted_command(rows)};
    // ACE sends either a motion or a placement.
    const bool sends_motion =
        pose.motion_table || pose.command != motion_command::ready || std::ranges::count(creature_types, rows.type) > 0;
    if (!sends_motion)
        pose.placement = static_cast<std::int32_t>(word_of(rows.ints, placement_int, Placement::resting_key));
    return pose;
}

float weenie_scale(const WeenieRows& rows) {
    constexpr double largest = std::numeric_limits<float>::max();
    const double scale = property(rows.floats, scale_float).value_or(0);
    return std::abs(scale) < 0.001 ? 1 : static_cast<float>(std::clamp(scale, -largest, largest));
}

Generator generator_of(const WeenieRows& rows) {
    constexpr std::uint32_t at_its_own_position = 0x4;
    const std::optional<GeneratorRow>& first = rows.first_generator;
    if (!first) return Generator::none;
    const bool is_certain = first->probability == -1 && (first->where_create & at_its_own_position) != 0 &&
                            word_of(rows.ints, generator_time_int) == 0;
    return is_certain ? Generator::certain : Generator::conditional;
}

}  // namespace

Weenie make_weenie(WeenieRows rows) {
    constexpr std::uint32_t creature_item = 0x10;
    const std::uint32_t pk_status = word_of(rows.ints, pk_status_int);
    Weenie weenie{.wcid = rows.wcid,
                  .type = rows.type,
                  .name = std::move(rows.name ? *rows.name : rows.class_name),
                  .setup = RecordId(word_of(rows.data_ids, setup_id)),
                  .scale = weenie_scale(rows),
                  .pose = weenie_pose(rows),
                  .state = weenie_state(rows),
                  .traits = {.creature = (word_of(rows.ints, item_type_int) & creature_item) != 0,
                             .pk = pk_status == 4,
                             .pk_lite = pk_status == 64,
                             .impenetrable = pk_status == 32},
                  .server_only = word_of(rows.bools, visibility_bool) != 0,
                  .generator = generator_of(rows)};
    if (weenie.starts_open()) weenie.state |= physics_state::ethereal;
    return weenie;
}

}  // namespace datscope
