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
    bool demo = false;        ///< The commands that it prints need --demo.
    bool names_dats = false;  ///< They need the user's own --dats, which they do not quote.

    std::string text() const;
    /// The keys of schemas/jump.schema.json.
    void write_fields(JsonWriter& json) const;
    void add_to(WalkScene& scene) const;
};

}  // namespace datscope::tools
