// A landblock's dump (docs/model/queries.md section 2).
#pragma once

#include "datscope/physics/survey.hpp"
#include "datscope/physics/world.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

struct DumpContents {
    bool geometry = true;   ///< The polygons of the models and cell structures that are used.
    bool rejected = false;  ///< The scenery candidates that were turned down.
};

/// One line.
void write_landblock(JsonWriter& json, const World& world, const LandblockObjects& block, const Selection& selection,
                     const DumpContents& contents);

/// A CellStruct with the planes of its polygons, without the braces.
void write_room_shape_fields(JsonWriter& json, const RoomShape& shape);

}  // namespace datscope::tools
