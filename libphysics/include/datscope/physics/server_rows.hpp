// The rows of ACE's world database that bear on collision, as plain data (docs/model/server.md 5.1).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "datscope/dat/ids.hpp"
#include "datscope/dat/primitives.hpp"

namespace datscope {

/// Where a row is written.
struct RowSource {
    std::uint32_t file = 0;  ///< A position in `ServerRows::files`.
    std::uint32_t line = 0;  ///< From 1.
};

struct PropertyRow {
    std::uint16_t type = 0;  ///< The property's number.
    double value = 0;        ///< Finite. Holds any int, bool or data id exactly.
};

struct GeneratorRow {
    float probability = 1;
    std::uint32_t where_create = 0;
};

/// A row of `weenie`, with its rows of the other tables. Each list has a property at most once, in any order.
struct WeenieRows {
    std::uint32_t wcid = 0;
    std::string class_name;
    std::int32_t type = 0;
    std::optional<std::string> name;  ///< String 1.
    std::vector<PropertyRow> ints;
    std::vector<PropertyRow> bools;
    std::vector<PropertyRow> floats;
    std::vector<PropertyRow> data_ids;
    std::optional<GeneratorRow> first_generator;
};

/// A row of `landblock_instance`, as it is written: its frame is finite, and nothing else is sure.
struct InstanceRow {
    std::uint32_t guid = 0;
    std::uint32_t wcid = 0;
    CellId cell;
    Frame frame;
    bool is_link_child = false;
    RowSource source;
};

/// A row of `landblock_instance_link`.
struct LinkRow {
    std::uint32_t parent = 0;
    std::uint32_t child = 0;
    RowSource source;
};

/// Each list may be in any order, and has no key twice.
struct ServerRows {
    std::vector<std::string> files;
    std::vector<WeenieRows> weenies;
    std::vector<InstanceRow> instances;
    std::vector<LinkRow> links;
};

}  // namespace datscope
