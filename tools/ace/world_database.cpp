#include "tools/ace/world_database.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tools/ace/world_rows.hpp"

namespace datscope::tools {

WorldDatabase::WorldDatabase(std::vector<std::string> files, const WorldSqlLimits& limits) : limits_(limits) {
    reading_.rows.files = std::move(files);
    for (const WorldSchema& schema : world_schemas()) tables_.emplace_back(schema);
}

Result<void> WorldDatabase::apply(WorldEdit edit) {
    if (auto* rows = std::get_if<RowsToAdd>(&edit)) return add_rows(*rows);
    if (const auto* rows = std::get_if<RowsToDelete>(&edit)) return delete_rows(*rows);
    if (auto* problem = std::get_if<Problem>(&edit)) return failure(std::move(*problem));
    if (const auto* emptied = std::get_if<TableToEmpty>(&edit)) table(emptied->table).clear();
    if (auto* complaint = std::get_if<SqlComplaint>(&edit)) complain(std::move(*complaint));
    return {};
}

Result<void> WorldDatabase::add_rows(RowsToAdd& rows) {
    WorldTable& target = table(rows.table);
    const WorldSchema& schema = target.schema();
    const std::size_t width = schema.words + WorldSchema::source_words;
    const auto row_at = [&](std::size_t place) { return std::span(rows.words).subspan(place, width); };

    auto next_name = rows.names.begin();
    for (std::size_t place = 0; place < rows.words.size(); place += width) {
        const std::span<std::uint32_t> row = row_at(place);
        std::string* name = row_has_name(rows.table, row) ? &*next_name++ : nullptr;
        target.number(row);
        if (const RowWords earlier = target.insert(row); !earlier.empty()) {
            if (rows.if_taken == SqlInsert::IfTaken::skip_row) continue;
            if (rows.if_taken == SqlInsert::IfTaken::fail) {
                complain(duplicate_key(schema, row, earlier));
                for (std::size_t added = 0; added < place; added += width) target.erase(row_at(added));
                return {};
            }
            target.erase(row);
            delete_dependants(rows.table, row[0]);
            target.insert(row);
        }
        if (name != nullptr) target.set_name(row, std::move(*name));
    }
    return check_size(schema.source_of(row_at(0)));
}

Result<void> WorldDatabase::delete_rows(const RowsToDelete& rows) {
    comparisons_ += table(rows.table)
                        .erase_where(rows.where, limits_.comparisons_by_deletes - comparisons_,
                                     [&](std::uint32_t owner) { delete_dependants(rows.table, owner); });
    if (comparisons_ <= limits_.comparisons_by_deletes) return {};
    return failure(Cause::over_limit,
                   fmt::format("{}: the DELETEs up to here take more than {} comparisons; join them with IN, or delete "
                               "by class_Id, object_Id, guid or landblock",
                               where(rows.source), limits_.comparisons_by_deletes));
}

void WorldDatabase::delete_dependants(WorldTableId parent, std::uint32_t owner) {
    for (WorldTable& dependant : tables_) {
        if (dependant.schema().parent == parent) dependant.erase_rows_of(owner);
    }
}

Result<void> WorldDatabase::check_size(RowSource source) const {
    std::size_t rows = 0, size_of_names = 0;
    for (const WorldTable& each : tables_) {
        rows += each.size();
        size_of_names += each.size_of_names();
    }
    if (rows > limits_.rows) {
        return failure(Cause::over_limit,
                       fmt::format("{}: the tables have more than {} rows", where(source), limits_.rows));
    }
    if (size_of_names > limits_.size_of_names) {
        return failure(Cause::over_limit,
                       fmt::format("{}: the names have more than {} bytes", where(source), limits_.size_of_names));
    }
    return {};
}

std::string WorldDatabase::where(RowSource source) const {
    return fmt::format("{} line {}", reading_.rows.files[source.file], source.line);
}

SqlComplaint WorldDatabase::duplicate_key(const WorldSchema& schema, RowWords row, RowWords earlier) const {
    SqlComplaint complaint{SqlComplaint::Kind::duplicate_key, schema.source_of(row), {}};
    const bool has_guids = schema.parent.value_or(schema.id) == WorldTableId::instances;
    (has_guids ? complaint.guid : complaint.wcid) = row[0];
    if (schema.id == WorldTableId::instances) complaint.wcid = row[schema.find("weenie_Class_Id")->word];

    std::string key;
    for (std::size_t i = 0; i < schema.key.size(); ++i) {
        key += fmt::format("{}{} {}", i > 0 ? " and " : "", schema.key[i],
                           has_guids ? fmt::format("0x{:08X}", row[i]) : std::to_string(row[i]));
    }
    complaint.message = fmt::format("{} already has a row with {}{}; the statement adds nothing", schema.name, key,
                                    schema.keeps_source ? ", from " + where(schema.source_of(earlier)) : "");
    return complaint;
}

void WorldDatabase::complain(SqlComplaint complaint) {
    if (reading_.complaints.size() < WorldReading::max_complaints)
        reading_.complaints.push_back(std::move(complaint));
    else
        ++reading_.further_complaints;
}

WorldReading WorldDatabase::finish() && {
    // Each table makes room for the next.
    for (WorldTable& each : tables_) {
        reading_.row_counts[each.schema().name] = each.size();
        add_server_rows(each, reading_.rows);
        each.clear();
    }
    return std::move(reading_);
}

}  // namespace datscope::tools
