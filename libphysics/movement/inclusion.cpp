#include "datscope/physics/inclusion.hpp"

namespace datscope {
namespace {

bool has(const Target& target, std::uint32_t bit) {
    return (target.state & bit) != 0;
}

/// One impenetrable player is enough to make two collide.
bool are_players_at_peace(const MoverFlags& mover, const Target& target) {
    if (!mover.player || !target.weenie || !target.weenie->player) return false;
    const Traits& other = *target.weenie;
    return !mover.impenetrable && !other.impenetrable && !(mover.pk && other.pk) && !(mover.pk_lite && other.pk_lite);
}

bool lets_missile_by(const Mover& mover, const Target& target) {
    const bool is_aimed = mover.target != 0;
    if (!mover.flags.missile || !target.weenie || (is_aimed && target.guid == mover.target)) return false;
    return has(target, physics_state::ethereal) || (is_aimed && target.is_creature());
}

struct BranchText {
    std::string_view name;
    std::string_view condition;
};

BranchText text_of(InclusionBranch branch) {
    using enum InclusionBranch;
    switch (branch) {
        case self_or_attached: return {"self_or_attached", "the target is the mover, or is attached to a parent"};
        case ethereal_and_ignores_collisions:
            return {"ethereal_and_ignores_collisions", "the target is ethereal and ignores collisions"};
        case viewer_and_creature: return {"viewer_and_creature", "the mover is the camera and the target a creature"};
        case ghostly_while_probing: return {"ghostly_while_probing", "nobody stands on what is ethereal to them"};
        case players_not_hostile:
            return {"players_not_hostile",
                    "both are players, neither is impenetrable, and they are not both PK or both PK Lite"};
        case target_is_missile: return {"target_is_missile", "the target is a missile"};
        case missile_passes:
            return {"missile_passes",
                    "a missile passes ethereal server objects and, if aimed, creatures other than its target"};
        case ground_probe: return {"ground_probe", "the mover is looking for ground, so no hit is recorded"};
        case target_is_static:
            return {"target_is_static", "the target is static, so it blocks even if either is ethereal"};
        case ghostly: return {"ghostly", "the mover or the target is ethereal, and the target is not static"};
        case creature_forgiven:
            return {"creature_forgiven", "the mover ignores creatures; it is still deflected, but not refused"};
        case solid: break;
    }
    return {"solid", "nothing exempts the pair"};
}

}  // namespace

Inclusion inclusion(const Mover& mover, const Target& target, bool probing_down) {
    using Branch = InclusionBranch;
    const MoverFlags& flags = mover.flags;
    const bool is_static = has(target, physics_state::is_static);
    const bool is_ethereal = has(target, physics_state::ethereal);
    const bool ghostly = is_ethereal || (flags.ethereal && !is_static);
    const auto ignored = [](Branch branch) { return Inclusion{Verdict::ignored, branch}; };

    if (target.attached || (mover.guid != 0 && target.guid == mover.guid)) return ignored(Branch::self_or_attached);
    if (is_ethereal && has(target, physics_state::ignore_collisions))
        return ignored(Branch::ethereal_and_ignores_collisions);
    if (flags.viewer && target.is_creature()) return ignored(Branch::viewer_and_creature);
    if (ghostly && probing_down) return ignored(Branch::ghostly_while_probing);
    if (are_players_at_peace(flags, target)) return ignored(Branch::players_not_hostile);
    if (has(target, physics_state::missile)) return ignored(Branch::target_is_missile);
    if (lets_missile_by(mover, target)) return ignored(Branch::missile_passes);

    if (probing_down) return {Verdict::blocks_as_environment, Branch::ground_probe};
    if (is_static) return {Verdict::blocks_as_environment, Branch::target_is_static, ghostly};
    if (ghostly) return {Verdict::reported, Branch::ghostly, true};
    if (flags.ignore_creatures && target.is_creature()) return {Verdict::reported, Branch::creature_forgiven};
    return {Verdict::blocks, Branch::solid};
}

std::string_view name_of(Verdict verdict) {
    constexpr std::array names{"ignored", "reported", "blocks", "blocks_as_environment"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(InclusionBranch branch) {
    return text_of(branch).name;
}

std::string_view describe(InclusionBranch branch) {
    return text_of(branch).condition;
}

}  // namespace datscope
