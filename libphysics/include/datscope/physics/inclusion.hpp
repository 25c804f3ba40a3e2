// The one inclusion predicate: whether an object counts for a mover, and what a hit on it means
// (docs/model/movement.md 6.3 and 6.4). Which of its shapes count is `shape_source`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "datscope/physics/model.hpp"
#include "datscope/physics/mover.hpp"

namespace datscope {

/// What a server object's weenie says of it.
struct Traits {
    bool creature = false;
    bool player = false;  ///< A player is a creature, whatever `creature` says.
    bool pk = false;
    bool pk_lite = false;
    bool impenetrable = false;

    friend bool operator==(const Traits&, const Traits&) = default;
};

struct TraitName {
    std::string_view name;
    bool Traits::* trait;
};

inline constexpr std::array<TraitName, 5> trait_names{{
    {"creature", &Traits::creature},
    {"player", &Traits::player},
    {"pk", &Traits::pk},
    {"pklite", &Traits::pk_lite},
    {"impenetrable", &Traits::impenetrable},
}};

struct StateName {
    std::string_view name;
    std::uint32_t bit;
};

/// The bits of a physics state that are said, rightly or not, to decide collision.
inline constexpr std::array<StateName, 10> state_names{{
    {"static", physics_state::is_static},
    {"ethereal", physics_state::ethereal},
    {"report_collisions", physics_state::report_collisions},
    {"ignore_collisions", physics_state::ignore_collisions},
    {"nodraw", physics_state::nodraw},
    {"missile", physics_state::missile},
    {"hidden", physics_state::hidden},
    {"scripted_collision", physics_state::scripted_collision},
    {"has_physics_bsp", physics_state::has_physics_bsp},
    {"frozen", physics_state::frozen},
}};

/// All that the predicate asks of an object. A DAT object has only a state.
struct Target {
    std::uint32_t state = 0;
    std::optional<Traits> weenie;
    std::uint32_t guid = 0;
    bool attached = false;  ///< It is held or worn by another object.

    bool is_creature() const { return weenie && (weenie->creature || weenie->player); }
};

enum class Verdict : std::uint8_t {
    ignored,                ///< Its shapes are not tested.
    reported,               ///< A hit lists it as touched, and the mover is not refused.
    blocks,                 ///< A hit stands, and lists it as touched.
    blocks_as_environment,  ///< A hit stands, as one on a wall does, and does not list it.
};

/// The branch that decided, in the order in which the client tries them.
enum class InclusionBranch : std::uint8_t {
    // Ignored.
    self_or_attached,
    ethereal_and_ignores_collisions,
    viewer_and_creature,
    ghostly_while_probing,
    players_not_hostile,
    target_is_missile,
    missile_passes,
    // Tested.
    ground_probe,
    target_is_static,
    ghostly,
    creature_forgiven,
    solid,
};

struct Inclusion {
    Verdict verdict = Verdict::ignored;
    InclusionBranch branch = InclusionBranch::self_or_attached;
    /// The pair is ghostly: the shapes are only asked whether they overlap, so there is no sliding or stepping up.
    bool overlap_only = false;
};

/// `probing_down` is set while the mover looks for ground under itself.
Inclusion inclusion(const Mover& mover, const Target& target, bool probing_down = false);

std::string_view name_of(Verdict verdict);
std::string_view name_of(InclusionBranch branch);
/// The branch's condition in words: "the target is ethereal and ignores collisions".
std::string_view describe(InclusionBranch branch);

}  // namespace datscope
