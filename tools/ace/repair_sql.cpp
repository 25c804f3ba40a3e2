#include "tools/ace/repair_sql.hpp"

#include <fmt/core.h>

#include "tools/json/printable.hpp"

namespace datscope::tools {
namespace {

std::string angles_text(const Quat& turn, std::string_view separator) {
    return fmt::format("{1}{0}{2}{0}{3}{0}{4}", separator, turn.w, turn.x, turn.y, turn.z);
}

/// It ends with its line, so nothing that a name holds can end it sooner.
std::string sql_comment(std::string_view text) {
    return fmt::format("-- {}\n", printable_line(text));
}

}  // namespace

void Repairs::add(std::uint32_t guid, std::optional<CellId> cell, std::optional<Quat> rotation) {
    if (!cell && !rotation) return;
    InstanceRow& row = rows_.try_emplace(guid, *population_.instance(guid)).first->second;
    row.cell = cell.value_or(row.cell);
    row.frame.rotation = rotation.value_or(row.frame.rotation);
}

/// REPLACE and not UPDATE, so that --server follows it too. That deletes the row's links, which are put back.
std::string Repairs::sql_of(const InstanceRow& mended) const {
    const InstanceRow& old = *population_.instance(mended.guid);
    const auto& [origin, rotation] = mended.frame;
    std::string text = "\n" + sql_comment(instance_text(population_.weenie(old.wcid), old.wcid, old.guid));
    text += sql_comment(fmt::format("from {} line {}", population_.file_of(old.source), old.source.line));
    if (mended.cell != old.cell) text += sql_comment("wrong_cell: obj_Cell_Id was " + to_string(old.cell));
    if (rotation != old.frame.rotation)
        text += sql_comment("bad_rotation: the angles were " + angles_text(old.frame.rotation, " "));
    text += fmt::format(
        "REPLACE INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, "
        "`origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`)\n"
        "VALUES (0x{:08X}, {}, {}, {}, {}, {}, {}, {});\n",
        old.guid, old.wcid, to_string(mended.cell), origin.x, origin.y, origin.z, angles_text(rotation, ", "),
        old.is_link_child ? "True" : "False");
    for (const LinkRow& link : population_.links_from(old.guid)) {
        text += fmt::format(
            "INSERT IGNORE INTO `landblock_instance_link` (`parent_GUID`, `child_GUID`) VALUES (0x{:08X}, 0x{:08X});\n",
            link.parent, link.child);
    }
    return text;
}

std::string Repairs::sql() const {
    std::string text =
        sql_comment("Repairs by dataudit spawns. Apply them after the SQL that it read, and to that world only:") +
        sql_comment("each writes a whole row as it was read, and a dump rounds positions to six digits.");
    if (rows_.empty()) return text + sql_comment("There is nothing to repair.");
    text += "START TRANSACTION;\n";
    for (const auto& [guid, row] : rows_) text += sql_of(row);
    return text + "\nCOMMIT;\n";
}

}  // namespace datscope::tools
