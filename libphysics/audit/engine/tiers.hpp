// How much of the model a query asks of an engine, and the trivial cases with which each tier starts.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "datscope/physics/run.hpp"

namespace datscope {

enum class Tier : std::uint8_t { player, bodies, objects, camera, time };

inline constexpr std::array all_tiers{Tier::player, Tier::bodies, Tier::objects, Tier::camera, Tier::time};

/// The highest that it needs.
Tier tier_of(const BatchQuery& query);

/// A few queries on open, level ground in or beside that landblock. Whoever fails them has a fault in the adapter, or
/// none of that tier. None if there is no such ground.
std::vector<BatchQuery> trivial_queries(const World& world, QueryRunner& runner, Tier tier, LandblockId block);

std::string_view name_of(Tier tier);

}  // namespace datscope
