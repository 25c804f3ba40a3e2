// What `datprobe at` prints, for one place and for a file of them.
#pragma once

#include <optional>
#include <string>

#include "datscope/physics/place_text.hpp"
#include "datscope/physics/query.hpp"
#include "libphysics/openac/entity_ids.hpp"
#include "libphysics/world/inspection.hpp"
#include "tools/cli/context.hpp"
#include "tools/datprobe/at_spawn.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// Everything that is told of one place. It points into what a CellLocator holds.
struct PlaceReport {
    PastedPlace place;
    AtAnswer check;
    std::optional<LandblockId> center;
    double radius = 0;
    CellRef cell;  ///< Not present if no cell holds the place.
    std::span<const Object* const> objects;
    std::optional<PastedSpawn> spawn;
};

/// The keys of schemas/at.schema.json.
void write_place_fields(JsonWriter& json, const PlaceReport& report, EntityIds& entities, PlacesToGo& to_go);
/// Those that it shares with an entry of schemas/places.schema.json.
void write_check_fields(JsonWriter& json, const PastedPlace& place, const AtAnswer& check);

std::string place_report_text(const PlaceReport& report, EntityIds& entities);
/// A note on a player who is put at that place, and on what keeps them from fitting.
void add_place(WalkScene& scene, std::string group, std::string title, const AtAnswer& check, bool cell_stated);

/// Why the stated cell is not the one, without a line end.
std::string wrong_cell_text(const AtAnswer& check);
/// For an `AtAnswer::off_floor`.
std::string off_floor_text(float height);
/// "fits, and stands at ...", without a line end.
std::string fit_text(const PlaceAnswer& fit);

/// Checks each line of the file as it is read, and prints the report.
void check_places(Context& context, const std::string& file, std::optional<LandblockId> center);

}  // namespace datscope::tools
