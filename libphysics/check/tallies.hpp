// Counts of a landblock's scenery and portals, made as Lifestone makes those that it has published.
#pragma once

#include <array>
#include <cstdint>

#include "libphysics/world/scenery.hpp"

namespace datscope {

struct SceneryTally {
    std::uint64_t tried = 0;
    std::uint64_t placed = 0;
    std::array<std::uint64_t, static_cast<std::size_t>(SceneryTest::within_block) + 1> rejected{};

    void count(const World& world, const LandblockStructure& block);
    void add(const SceneryTally& other);
};

struct PortalTally {
    /// 5 cm from the polygon's middle, the room's volume is on the side that the flag names and not on the other.
    std::uint64_t with_room_on_flagged_side = 0;
    /// Flagged as an exact match, led back to, and with every corner within 5 mm of one of the other side's.
    std::uint64_t exact_and_coinciding = 0;

    void count(const LandblockStructure& block);
    void add(const PortalTally& other);
};

}  // namespace datscope
