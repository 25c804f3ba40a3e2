// What `datprobe jump` prints.
#pragma once

#include <string>

#include "datscope/physics/jump.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {

struct JumpReport {
    const World& world;
    const JumpQuery& query;
    const JumpAnswer& answer;
    std::string dats;  ///< The option that the commands which it prints need, or empty.

    std::string text() const;
    /// The keys of schemas/jump.schema.json.
    void write_fields(JsonWriter& json) const;
    void add_to(WalkScene& scene) const;
};

}  // namespace datscope::tools
