// Records as JSON: their stored values in stored order.
#pragma once

#include "datscope/dat/motion_table.hpp"
#include "datscope/dat/parse.hpp"
#include "datscope/dat/problem.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// Any record that has a parser.
using ParsedRecord = std::variant<GfxObj, Setup, Animation, Environment, Scene, Region, LandBlock, LandBlockInfo,
                                  EnvCell, DegradeTable, MotionTable>;

inline bool has_parser(DatKind dat, RecordId id) {
    return type_of(dat, id) <= RecordType::degrade_table || is_motion_table(dat, id);
}

/// The keys of a line of `datdump --records`, from `id` and `type` on, without the braces.
void write_record_fields(JsonWriter& json, const ParsedRecord& record);

void write_portal_fields(JsonWriter& json, const CellPortal& portal);

/// A server object's GUID or a client's entity id, which is null for 0.
inline std::optional<Hex> guid(std::uint32_t value) {
    return value == 0 ? std::nullopt : std::optional(Hex{value});
}

/// {"dat","record","cause","severity","message"}
void write_json(JsonWriter& json, const Problem& problem);

}  // namespace datscope::tools
