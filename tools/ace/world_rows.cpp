#include "tools/ace/world_rows.hpp"

#include "tools/ace/world_edit.hpp"

namespace datscope::tools {
namespace {

/// Gives one column of any row, as the type that it was fitted to.
template <class Number>
auto column_reader(const WorldTable& table, std::string_view name) {
    return [column = table.schema().find(name)](RowWords row) { return static_cast<Number>(column->number_in(row)); };
}

void add_weenie_rows(const WorldTable& table, std::vector<WeenieRows>& weenies) {
    const auto type = column_reader<std::int32_t>(table, "type");
    weenies.reserve(table.size());
    table.for_each([&](RowWords row) {
        weenies.push_back({.wcid = row[0], .class_name = table.name_of(row), .type = type(row)});
    });
}

/// Both are in the order of the weenies' ids.
void for_each_with_weenie(const WorldTable& table, std::vector<WeenieRows>& weenies,
                          const std::function<void(RowWords, WeenieRows&)>& visit) {
    auto weenie = weenies.begin();
    table.for_each([&](RowWords row) {
        while (weenie != weenies.end() && weenie->wcid < row[0]) ++weenie;
        if (weenie != weenies.end() && weenie->wcid == row[0]) visit(row, *weenie);
    });
}

void add_property_rows(const WorldTable& table, std::vector<WeenieRows>& weenies,
                       std::vector<PropertyRow> WeenieRows::* list) {
    const auto type = column_reader<std::uint16_t>(table, "type");
    const auto value = column_reader<double>(table, "value");
    for_each_with_weenie(table, weenies,
                         [&](RowWords row, WeenieRows& weenie) { (weenie.*list).push_back({type(row), value(row)}); });
    for (WeenieRows& weenie : weenies) (weenie.*list).shrink_to_fit();
}

void add_weenie_names(const WorldTable& table, std::vector<WeenieRows>& weenies) {
    for_each_with_weenie(table, weenies, [&](RowWords row, WeenieRows& weenie) {
        if (row_has_name(WorldTableId::strings, row)) weenie.name = table.name_of(row);
    });
}

void add_first_generators(const WorldTable& table, std::vector<WeenieRows>& weenies) {
    const auto id = column_reader<std::uint32_t>(table, "id");
    const auto probability = column_reader<float>(table, "probability");
    const auto where_create = column_reader<std::uint32_t>(table, "where_Create");
    std::uint32_t least_id = 0;
    for_each_with_weenie(table, weenies, [&](RowWords row, WeenieRows& weenie) {
        if (weenie.first_generator && id(row) >= least_id) return;
        least_id = id(row);
        weenie.first_generator = GeneratorRow{probability(row), where_create(row)};
    });
}

void add_instance_rows(const WorldTable& table, std::vector<InstanceRow>& instances) {
    const auto wcid = column_reader<std::uint32_t>(table, "weenie_Class_Id");
    const auto cell = column_reader<std::uint32_t>(table, "obj_Cell_Id");
    const auto is_link_child = column_reader<int>(table, "is_Link_Child");
    const auto floats = [&](std::string_view name) { return column_reader<float>(table, name); };
    const auto x = floats("origin_X"), y = floats("origin_Y"), z = floats("origin_Z");
    const auto qw = floats("angles_W"), qx = floats("angles_X"), qy = floats("angles_Y"), qz = floats("angles_Z");
    instances.reserve(table.size());
    table.for_each([&](RowWords row) {
        const Frame frame{{x(row), y(row), z(row)}, {qw(row), qx(row), qy(row), qz(row)}};
        instances.push_back(
            {row[0], wcid(row), CellId(cell(row)), frame, is_link_child(row) != 0, table.schema().source_of(row)});
    });
}

void add_link_rows(const WorldTable& table, std::vector<LinkRow>& links) {
    links.reserve(table.size());
    table.for_each([&](RowWords row) { links.push_back({row[0], row[1], table.schema().source_of(row)}); });
}

}  // namespace

void add_server_rows(const WorldTable& table, ServerRows& rows) {
    switch (table.schema().id) {
        case WorldTableId::weenie: return add_weenie_rows(table, rows.weenies);
        case WorldTableId::ints: return add_property_rows(table, rows.weenies, &WeenieRows::ints);
        case WorldTableId::bools: return add_property_rows(table, rows.weenies, &WeenieRows::bools);
        case WorldTableId::floats: return add_property_rows(table, rows.weenies, &WeenieRows::floats);
        case WorldTableId::strings: return add_weenie_names(table, rows.weenies);
        case WorldTableId::data_ids: return add_property_rows(table, rows.weenies, &WeenieRows::data_ids);
        case WorldTableId::generators: return add_first_generators(table, rows.weenies);
        case WorldTableId::instances: return add_instance_rows(table, rows.instances);
        case WorldTableId::links: return add_link_rows(table, rows.links);
    }
}

}  // namespace datscope::tools
