// The nine tables of ACE's world database that are read, and how a row of each is kept (docs/model/server.md 5.1).
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "datscope/physics/server_rows.hpp"
#include "tools/ace/sql_statement.hpp"

namespace datscope::tools {

enum class WorldTableId : std::uint8_t { weenie, ints, bools, floats, strings, data_ids, generators, instances, links };

/// A row is kept as a few 32-bit words. The first two are its key, and the first is its owner: the weenie or the
/// instance that it is, or belongs to.
using RowWords = std::span<const std::uint32_t>;

struct WorldColumn {
    enum class Type : std::uint8_t {
        serial,  ///< Unsigned, and counted up for a row that has none, or 0.
        uint32,
        int32,
        uint16,
        bit,
        float32,
        float64,    ///< Still finite in 32 bits, as which ACE uses it.
        landblock,  ///< The high half of the row's cell id.
        text,       ///< Kept beside the row, if at all.
        time,       ///< Not kept.
    };

    std::string_view name;  ///< As ACE spells it.
    Type type = Type::uint32;
    std::optional<double> fallback = std::nullopt;  ///< For a row that does not give it. NaN stands for NULL.
    std::size_t word = 0;                           ///< Where it is in a row.

    bool is_numeric() const { return type != Type::text && type != Type::time; }
    /// Whether a statement's value for it is looked at.
    bool is_given() const { return type != Type::landblock && type != Type::time; }
    bool may_be_null() const;

    /// Rounded as MySQL does. Nothing if it is out of range.
    std::optional<double> fitted(double number) const;
    /// The number must have been fitted.
    void put(double number, std::span<std::uint32_t> row) const;
    /// NaN for NULL.
    double number_in(RowWords row) const;
};

struct WorldSchema {
    /// A row that has been read ends in its file and line.
    static constexpr std::size_t source_words = 2;

    WorldTableId id = WorldTableId::weenie;
    std::string_view name;
    std::vector<WorldColumn> columns;  ///< In ACE's order.
    /// The names of one or two columns. With none, the second word counts the rows as they come.
    std::vector<std::string_view> key;
    std::string_view owner;
    std::string_view indexed = {};                      ///< A further column by which rows are quickly found.
    std::optional<WorldTableId> parent = std::nullopt;  ///< A row goes when its owner is deleted from that table.
    bool keeps_source = false;
    std::size_t words = 0;  ///< Without the source.

    /// Null if there is none of that name, in any letter case.
    const WorldColumn* find(std::string_view column) const;
    const WorldColumn* find(WorldColumn::Type type) const;
    RowSource source_of(RowWords row) const { return {row[words], row[words + 1]}; }
};

/// Both are in the order of `WorldTableId`.
std::span<const WorldSchema> world_schemas();
std::span<const SqlTable> world_sql_tables();

inline const WorldSchema& schema_of(WorldTableId table) {
    return world_schemas()[static_cast<std::size_t>(table)];
}

}  // namespace datscope::tools
