// What `datprobe at` prints, for one place and for a file of them.
#pragma once

#include <optional>
#include <string>

#include "libphysics/audit/entity_lookup.hpp"
#include "libphysics/probe/place_check.hpp"
#include "libphysics/probe/surroundings.hpp"
#include "tools/formats/json_writer.hpp"
#include "tools/formats/place_text.hpp"

namespace datscope::tools {

/// Everything that is told of one place. It points into what a CellLocator holds.
struct PlaceReport {
    Place place;
    PlaceCheck check;
    std::optional<LandblockId> center;
    double radius = 0;
    CellRef cell;  ///< Not present if no cell holds the place.
    std::span<const Object* const> objects;
    Surroundings surroundings;
};

/// The document of schemas/at.schema.json.
void write_place_report(JsonWriter& json, const PlaceReport& report, EntityIds& entities);
/// The keys that this document shares with an entry of schemas/places.schema.json.
void write_check_fields(JsonWriter& json, const Place& place, const PlaceCheck& check);

std::string place_report_text(const PlaceReport& report, EntityIds& entities);
/// Why the stated cell is not the one, without a line end.
std::string wrong_cell_text(const PlaceCheck& check);
/// "fits, and stands at ...", without a line end.
std::string fit_text(const PlayerFit& fit);

}  // namespace datscope::tools
