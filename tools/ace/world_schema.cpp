#include "tools/ace/world_schema.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace datscope::tools {
namespace {

using ColumnType = WorldColumn::Type;

constexpr double sql_null = std::numeric_limits<double>::quiet_NaN();

/// Only a double has room for NULL beside every value.
bool takes_two_words(const WorldColumn& column) {
    return column.type == ColumnType::float64 || column.may_be_null();
}

WorldSchema laid_out(WorldSchema schema) {
    schema.words = 2;
    for (WorldColumn& column : schema.columns) {
        if (!column.is_numeric() || !column.is_given() || column.name == schema.owner) continue;
        if (schema.key.size() == 2 && column.name == schema.key[1]) {
            column.word = 1;
            continue;
        }
        column.word = schema.words;
        schema.words += takes_two_words(column) ? 2 : 1;
    }
    for (WorldColumn& column : schema.columns) {
        if (column.type == ColumnType::landblock) column.word = schema.find("obj_Cell_Id")->word;
    }
    return schema;
}

WorldSchema property_schema(WorldTableId id, std::string_view name, ColumnType value) {
    return laid_out(
        {.id = id,
         .name = name,
         .columns = {{"id", ColumnType::serial, 0}, {"object_Id"}, {"type", ColumnType::uint16}, {"value", value}},
         .key = {"object_Id", "type"},
         .owner = "object_Id",
         .parent = WorldTableId::weenie});
}

std::vector<WorldSchema> make_world_schemas() {
    using enum WorldColumn::Type;
    return {
        laid_out({.id = WorldTableId::weenie,
                  .name = "weenie",
                  .columns = {{"class_Id"}, {"class_Name", text}, {"type", int32, 0}, {"last_Modified", time}},
                  .key = {"class_Id"},
                  .owner = "class_Id"}),
        property_schema(WorldTableId::ints, "weenie_properties_int", int32),
        property_schema(WorldTableId::bools, "weenie_properties_bool", bit),
        property_schema(WorldTableId::floats, "weenie_properties_float", float64),
        property_schema(WorldTableId::strings, "weenie_properties_string", text),
        property_schema(WorldTableId::data_ids, "weenie_properties_d_i_d", uint32),
        laid_out({.id = WorldTableId::generators,
                  .name = "weenie_properties_generator",
                  .columns = {{"id", serial, 0},
                              {"object_Id"},
                              {"probability", float32, 1},
                              {"weenie_Class_Id", uint32, 0},
                              {"delay", float32, sql_null},
                              {"init_Create", int32, 1},
                              {"max_Create", int32, 1},
                              {"when_Create", uint32, 2},
                              {"where_Create", uint32, 4},
                              {"stack_Size", int32, sql_null},
                              {"palette_Id", uint32, sql_null},
                              {"shade", float32, sql_null},
                              {"obj_Cell_Id", uint32, sql_null},
                              {"origin_X", float32, sql_null},
                              {"origin_Y", float32, sql_null},
                              {"origin_Z", float32, sql_null},
                              {"angles_W", float32, sql_null},
                              {"angles_X", float32, sql_null},
                              {"angles_Y", float32, sql_null},
                              {"angles_Z", float32, sql_null}},
                  .key = {},
                  .owner = "object_Id",
                  .parent = WorldTableId::weenie}),
        laid_out({.id = WorldTableId::instances,
                  .name = "landblock_instance",
                  .columns = {{"guid"},
                              {"landblock", landblock},
                              {"weenie_Class_Id"},
                              {"obj_Cell_Id"},
                              {"origin_X", float32},
                              {"origin_Y", float32},
                              {"origin_Z", float32},
                              {"angles_W", float32, 1},
                              {"angles_X", float32, 0},
                              {"angles_Y", float32, 0},
                              {"angles_Z", float32, 0},
                              {"is_Link_Child", bit, 0},
                              {"last_Modified", time}},
                  .key = {"guid"},
                  .owner = "guid",
                  .indexed = "landblock",
                  .keeps_source = true}),
        laid_out({.id = WorldTableId::links,
                  .name = "landblock_instance_link",
                  .columns = {{"id", serial, 0}, {"parent_GUID"}, {"child_GUID"}, {"last_Modified", time}},
                  .key = {"parent_GUID", "child_GUID"},
                  .owner = "parent_GUID",
                  .indexed = "child_GUID",
                  .parent = WorldTableId::instances,
                  .keeps_source = true}),
    };
}

std::optional<double> whole_within(double number, double least, double most) {
    if (!(number > least - 0.5 && number < most + 0.5)) return std::nullopt;
    const auto truncated = static_cast<double>(static_cast<std::int64_t>(number));
    return truncated == number ? truncated : std::round(number);
}

}  // namespace

bool WorldColumn::may_be_null() const {
    return fallback && std::isnan(*fallback);
}

std::optional<double> WorldColumn::fitted(double number) const {
    // Halfway from the greatest float to the next power of two.
    constexpr double rounds_to_infinity = 0x1.ffffffp127;
    switch (type) {
        case Type::int32: return whole_within(number, INT32_MIN, INT32_MAX);
        case Type::uint16: return whole_within(number, 0, UINT16_MAX);
        case Type::bit: return whole_within(number, 0, 1);
        case Type::float32:
        case Type::float64:
            if (!(std::abs(number) < rounds_to_infinity)) return std::nullopt;
            return type == Type::float32 ? static_cast<float>(number) : number;
        default: return whole_within(number, 0, UINT32_MAX);
    }
}

void WorldColumn::put(double number, std::span<std::uint32_t> row) const {
    if (takes_two_words(*this))
        std::memcpy(row.subspan(word, 2).data(), &number, sizeof number);
    else if (type == Type::float32)
        row[word] = std::bit_cast<std::uint32_t>(static_cast<float>(number));
    else
        row[word] = static_cast<std::uint32_t>(static_cast<std::int64_t>(number));
}

double WorldColumn::number_in(RowWords row) const {
    if (takes_two_words(*this)) {
        double number = 0;
        std::memcpy(&number, row.subspan(word, 2).data(), sizeof number);
        return number;
    }
    switch (type) {
        case Type::float32: return std::bit_cast<float>(row[word]);
        case Type::int32: return static_cast<std::int32_t>(row[word]);
        case Type::landblock: return row[word] >> 16;
        default: return row[word];
    }
}

const WorldColumn* WorldSchema::find(std::string_view column) const {
    const auto found =
        std::ranges::find_if(columns, [&](const WorldColumn& each) { return is_same_sql_word(each.name, column); });
    return found == columns.end() ? nullptr : &*found;
}

const WorldColumn* WorldSchema::find(WorldColumn::Type type) const {
    const auto found = std::ranges::find(columns, type, &WorldColumn::type);
    return found == columns.end() ? nullptr : &*found;
}

std::span<const WorldSchema> world_schemas() {
    static const std::vector<WorldSchema> schemas = make_world_schemas();
    return schemas;
}

std::span<const SqlTable> world_sql_tables() {
    struct Tables {
        Tables() : column_names(world_schemas().size()) {
            for (const WorldSchema& schema : world_schemas()) {
                std::vector<std::string_view>& names = column_names[tables.size()];
                for (const WorldColumn& column : schema.columns) names.push_back(column.name);
                tables.push_back({schema.name, names});
            }
        }

        std::vector<std::vector<std::string_view>> column_names;
        std::vector<SqlTable> tables;
    };
    static const Tables all;
    return all.tables;
}

}  // namespace datscope::tools
