#include "datscope/dat/record_type.hpp"

#include <algorithm>

namespace datscope {
namespace {

struct IdRange {
    std::uint32_t first;
    std::uint32_t last;
    std::string_view name;
};

/// Ascending (docs/model/dat-format.md section 2).
constexpr IdRange portal_ranges[] = {
    {0x00000001, 0x0000FFFF, "weeniedefaults"},
    {0x01000000, 0x0100FFFF, "gfxobj"},
    {0x02000000, 0x0200FFFF, "setup"},
    {0x03000000, 0x0300FFFF, "animation"},
    {0x04000000, 0x0400FFFF, "palette"},
    {0x05000000, 0x05FFFFFF, "surfacetexture"},
    {0x06000000, 0x07FFFFFF, "rendersurface"},
    {0x08000000, 0x0800FFFF, "surface"},
    {0x09000000, 0x0900FFFF, "motiontable"},
    {0x0A000000, 0x0A00FFFF, "wave"},
    {0x0D000000, 0x0D00FFFF, "environment"},
    {0x0E000002, 0x0E000002, "chargen"},
    {0x0E000003, 0x0E000003, "vitaltable"},
    {0x0E000004, 0x0E000004, "skilltable"},
    {0x0E000007, 0x0E000007, "chatposetable"},
    {0x0E00000D, 0x0E00000D, "objecthierarchy"},
    {0x0E00000E, 0x0E00000E, "spelltable"},
    {0x0E00000F, 0x0E00000F, "spellcomponenttable"},
    {0x0E000011, 0x0E000011, "treasuretable"},
    {0x0E000018, 0x0E000018, "experiencetable"},
    {0x0E000019, 0x0E000019, "crafttable"},
    {0x0E00001A, 0x0E00001A, "baddatatable"},
    {0x0E00001B, 0x0E00001B, "quests"},
    {0x0E00001C, 0x0E00001C, "gameeventtable"},
    {0x0E00001D, 0x0E00001D, "contracttable"},
    {0x0E00001E, 0x0E00001E, "tabootable"},
    {0x0E00001F, 0x0E00001F, "filetoid"},
    {0x0E000020, 0x0E000020, "namefiltertable"},
    {0x0E010000, 0x0E01FFFF, "qualityfilter"},
    {0x0E020000, 0x0E02FFFF, "monitoredproperties"},
    {0x0F000000, 0x0F00FFFF, "palset"},
    {0x10000000, 0x1000FFFF, "clothingtable"},
    {0x11000000, 0x1100FFFF, "gfxobjdegradeinfo"},
    {0x12000000, 0x1200FFFF, "scene"},
    {0x13000000, 0x1300FFFF, "region"},
    {0x14000000, 0x1400FFFF, "masterinputmap"},
    {0x15000000, 0x15FFFFFF, "rendertexture"},
    {0x16000000, 0x16FFFFFF, "rendermaterial"},
    {0x17000000, 0x17FFFFFF, "materialmodifier"},
    {0x18000000, 0x18FFFFFF, "materialinstance"},
    {0x19000000, 0x19FFFFFF, "rendermesh"},
    {0x20000000, 0x2000FFFF, "soundtable"},
    {0x21000000, 0x21FFFFFF, "layoutdesc"},
    {0x22000000, 0x22FFFFFF, "enummapper"},
    {0x23000000, 0x24FFFFFF, "stringtable"},
    {0x25000000, 0x25FFFFFF, "enumidmap"},
    {0x26000000, 0x2600FFFF, "actionmap"},
    {0x27000000, 0x27FFFFFF, "dualenumidmap"},
    {0x30000000, 0x3000FFFF, "combattable"},
    {0x31000000, 0x3100FFFF, "languagestring"},
    {0x32000000, 0x3200FFFF, "particleemitter"},
    {0x33000000, 0x3300FFFF, "physicsscript"},
    {0x34000000, 0x3400FFFF, "physicsscripttable"},
    {0x38000000, 0x3800FFFF, "itemmutation"},
    {0x39000000, 0x39FFFFFF, "masterproperty"},
    {0x40000000, 0x40000FFF, "font"},
    {0x40001000, 0x40FFFFFF, "fontlocal"},
    {0x41000000, 0x41FFFFFF, "languageinfo"},
    {0x78000000, 0x7FFFFFFF, "dbproperties"},
};

RecordType cell_type(RecordId id) {
    const LandblockId block = LandblockId::of(id);
    if (!block.on_map()) return RecordType::other;
    if (id == block.terrain_record()) return RecordType::landblock;
    if (id == block.info_record()) return RecordType::landblockinfo;
    return CellId(id.value()).is_indoor() ? RecordType::envcell : RecordType::other;
}

}  // namespace

RecordType type_of(DatKind dat, RecordId id) {
    if (id == iteration_record_id) return RecordType::iteration;
    if (dat == DatKind::cell) return cell_type(id);
    switch (id.value() >> 16) {
        case 0x0100: return RecordType::gfxobj;
        case 0x0200: return RecordType::setup;
        case 0x0300: return RecordType::animation;
        case 0x0D00: return RecordType::environment;
        case 0x1100: return RecordType::degrade_table;
        case 0x1200: return RecordType::scene;
        case 0x1300: return RecordType::region;
        default: return RecordType::other;
    }
}

std::string_view type_name(DatKind dat, RecordId id) {
    switch (type_of(dat, id)) {
        case RecordType::iteration: return "iteration";
        case RecordType::landblock: return "landblock";
        case RecordType::landblockinfo: return "landblockinfo";
        case RecordType::envcell: return "envcell";
        default: break;
    }
    if (dat == DatKind::cell) return "unknown";
    const IdRange* range = std::ranges::lower_bound(portal_ranges, id.value(), {}, &IdRange::last);
    return range != std::end(portal_ranges) && range->first <= id.value() ? range->name : "unknown";
}

std::vector<std::string_view> type_names() {
    std::vector<std::string_view> names{"iteration", "landblock", "landblockinfo", "envcell", "unknown"};
    for (const IdRange& range : portal_ranges) names.push_back(range.name);
    std::ranges::sort(names);
    return names;
}

}  // namespace datscope
