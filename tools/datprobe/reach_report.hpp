// What `datprobe reach` prints.
#pragma once

#include <string>

#include "datscope/physics/reach.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {

struct ReachReport {
    const World& world;
    const ReachQuery& query;
    const ReachAnswer& answer;
    std::string dats;  ///< The options that a printed command needs to have the same world.

    std::string text() const;
    /// The keys of schemas/reach.schema.json.
    void write_fields(JsonWriter& json) const;
    void add_to(WalkScene& scene) const;

    // The sentences that the three forms share.

    std::string verdict() const;
    /// Whole lines: what was tried, and where the search was bounded.
    std::string search_text() const;
    /// "the way from outdoors into 0x7F7F0123"
    static std::string portal_text(const ClosedPortal& portal);
    /// "2 rooms (0x7F7F0121, 0x7F7F0122)"
    static std::string rooms_text(const UnreachedRooms& group);
    /// "stopped at static ...: ..."
    static std::string blockage_text(const Blockage& blockage);
    static std::string hole_text(const Hole& hole);
    static std::string drop_text(const OneWayDrop& drop);
};

}  // namespace datscope::tools
