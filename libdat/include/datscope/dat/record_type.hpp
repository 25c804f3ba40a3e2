// What kind of record an id names.
#pragma once

#include <string_view>
#include <vector>

#include "datscope/dat/ids.hpp"

namespace datscope {

/// The types that this library parses. Every other record is `other`.
enum class RecordType : std::uint8_t {
    gfxobj,
    setup,
    animation,
    environment,
    scene,
    region,
    landblock,
    landblockinfo,
    envcell,
    degrade_table,
    iteration,
    other,
};

RecordType type_of(DatKind dat, RecordId id);

/// The first nine types: those that `datdump --records` prints.
constexpr bool is_physics_record(RecordType type) {
    return type <= RecordType::envcell;
}

/// The type's name as DatReaderWriter spells it, in lower case; "unknown" for an id in no known range.
std::string_view type_name(DatKind dat, RecordId id);

/// Every name that `type_name` can give.
std::vector<std::string_view> type_names();

}  // namespace datscope
