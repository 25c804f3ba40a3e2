// What a record names (docs/model/dat-format.md section 7). Nothing here looks whether the named record exists.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "datscope/dat/dat_file.hpp"
#include "datscope/dat/motion_table.hpp"
#include "datscope/dat/records.hpp"

namespace datscope {

/// Which references to follow: those that collision needs, or also those of drawing and sound.
enum class Closure : std::uint8_t { physics, everything };

/// What the named record is to the one that names it.
enum class Role : std::uint8_t {
    // Of a LandBlock.
    region,
    scene,
    // Of a LandBlock, a LandBlockInfo or an EnvCell.
    landblock,
    landblock_info,
    static_model,
    building_model,
    counted_cell,
    cell_behind_portal,
    visible_cell,
    environment,
    // Of the portal file's records.
    part,
    default_animation,
    scenery_model,
    degrade_table,
    first_degrade_level,
    /// Whatever only Closure::everything follows. Intact files lack some of these: client_highres.dat has them.
    presentation,
    cycle_animation,  ///< Of a MotionTable.
    server_record,    ///< The Setup or the MotionTable of a weenie.
};

struct Reference {
    RecordId id;
    DatKind dat = DatKind::portal;
    Role role = Role::presentation;

    friend bool operator==(const Reference&, const Reference&) = default;
};

/// In stored order, repeats included, without the ids that stand for nothing. References form cycles.
using References = std::vector<Reference>;

/// For messages: "static object's model".
std::string_view name_of(Role role);

// Each of these appends to `found`.
void add_references(const GfxObj& record, Closure closure, References& found);
void add_references(const Setup& record, Closure closure, References& found);
void add_references(const Animation& record, Closure closure, References& found);
void add_references(const Environment& record, Closure closure, References& found);
void add_references(const Scene& record, Closure closure, References& found);
void add_references(const DegradeTable& record, Closure closure, References& found);
void add_references(const MotionTable& record, Closure closure, References& found);
void add_references(const LandBlockInfo& record, Closure closure, References& found);
void add_references(const EnvCell& record, Closure closure, References& found);
/// Not the Scenes: those belong to the LandBlocks that select them.
void add_references(const Region& record, Closure closure, References& found);
/// The Scenes that the terrain selects are listed once each, and only if `region` is not null.
void add_references(const LandBlock& record, const Region* region, References& found);

/// Whether a record of this type can name another, and so is worth reading.
bool has_references(DatKind dat, RecordId id, Closure closure);

/// The references of a record of any type, from its bytes. Fails as `parse` does. `region` is used for a LandBlock.
Result<References> references_of(DatKind dat, RecordId id, ByteView bytes, Closure closure, const Region* region);

}  // namespace datscope
