// The known ways in which clients depart from retail, and which client has which (docs/model/ecosystem.md 8).
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace datscope {

/// Rules act in this order: which objects exist, how they are posed, their shapes, their cells.
enum class RuleStage : std::uint8_t { existence, pose, shapes, cells };

/// In the order in which they act.
enum class Rule : std::uint8_t {
    portalless_buildings_skipped,
    last_building_wins,
    edge_scenery_kept,
    outside_origins_kept,

    scenery_raised,
    default_placement,
    any_placement,
    building_part_unposed,
    default_scale_ignored,
    scale_by_x,

    editor_markers_dropped,
    primitives_beside_bsp,
    static_primitives_skipped,
    only_bsps,
    empty_primitives_dropped,
    flat_cylsphere_raised,
    spheres_as_cylinders,
    radius_cylinder,
    mesh_cylinder,
    mesh_cylinder_on_statics,

    scaled_registration,
    cells_from_spheres,
    boxes_stop_at_border,
    interior_statics_outdoors,
    interior_statics_in_one_cell,
};

inline constexpr std::size_t rule_count = static_cast<std::size_t>(Rule::interior_statics_in_one_cell) + 1;

struct RuleInfo {
    Rule rule;
    std::string_view name;
    RuleStage stage;
    bool estimate;            ///< The sources leave part of its result to inference.
    std::string_view does;    ///< What the client does.
    std::string_view effect;  ///< What a player would notice.
};

/// Every rule, in the order of the enum.
std::span<const RuleInfo> all_rules();
const RuleInfo& info_of(Rule rule);
std::optional<Rule> rule_named(std::string_view name);
std::string_view name_of(Rule rule);
std::string_view name_of(RuleStage stage);

class RuleSet {
public:
    static constexpr std::size_t capacity = 64;

    constexpr RuleSet() = default;
    constexpr RuleSet(std::initializer_list<Rule> rules) {
        for (const Rule rule : rules) add(rule);
    }

    constexpr bool empty() const { return bits_ == 0; }
    constexpr bool has(Rule rule) const { return (bits_ & bit(rule)) != 0; }
    constexpr bool has_any(RuleSet other) const { return (bits_ & other.bits_) != 0; }
    constexpr RuleSet common(RuleSet other) const {
        other.bits_ &= bits_;
        return other;
    }
    constexpr void add(Rule rule) { bits_ |= bit(rule); }
    constexpr void add(RuleSet other) { bits_ |= other.bits_; }
    constexpr void remove(Rule rule) { bits_ &= ~bit(rule); }

    /// In the order in which they act.
    std::vector<Rule> rules() const;
    /// Whether any of them is an estimate.
    bool is_estimate() const;

    friend constexpr bool operator==(RuleSet, RuleSet) = default;

private:
    static_assert(rule_count <= capacity);
    static constexpr std::uint64_t bit(Rule rule) { return std::uint64_t{1} << static_cast<unsigned>(rule); }

    std::uint64_t bits_ = 0;
};

/// Every rule of that stage.
RuleSet rules_of(RuleStage stage);

/// The names with commas between them, as --rules takes them.
std::string to_string(RuleSet rules);

/// The departures of one program: a reading of its source or notes, not a run of it.
struct Profile {
    std::string_view name;
    std::string_view program;
    RuleSet rules;
    std::string_view leaves_out;  ///< Its known departures that no rule here describes.
};

std::span<const Profile> all_profiles();
/// Null if there is none.
const Profile* profile_named(std::string_view name);

/// For each rule, how many objects it changes when it acts alone.
class RuleCounts {
public:
    std::uint64_t operator[](Rule rule) const { return counts_[static_cast<std::size_t>(rule)]; }
    void count(Rule rule) { ++counts_[static_cast<std::size_t>(rule)]; }
    void add(const RuleCounts& other);

private:
    std::array<std::uint64_t, rule_count> counts_{};
};

}  // namespace datscope
