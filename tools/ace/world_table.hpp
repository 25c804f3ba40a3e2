// The rows of one of the world's tables, with its key and its index.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "tools/ace/sorted_rows.hpp"
#include "tools/ace/world_schema.hpp"

namespace datscope::tools {

class WorldTable {
public:
    explicit WorldTable(const WorldSchema& schema);

    const WorldSchema& schema() const { return schema_; }
    std::size_t size() const { return rows_.size(); }
    std::size_t size_of_names() const { return size_of_names_; }

    /// Fills in what the table counts up by itself.
    void number(std::span<std::uint32_t> row);
    /// Adds the row and gives nothing; or gives the row that has its key, until the next change.
    RowWords insert(RowWords row);
    /// For a row that has just been added.
    void set_name(RowWords row, std::string name);

    /// Removes the row that has the key of this one.
    void erase(RowWords row);
    void erase_rows_of(std::uint32_t owner);
    /// Tells `erased` the owner of each row that goes. Gives the number of comparisons made, and stops erasing once
    /// that is over `max_comparisons`.
    std::uint64_t erase_where(std::span<const SqlComparison> where, std::uint64_t max_comparisons,
                              const std::function<void(std::uint32_t)>& erased);
    void clear();

    /// In the order of their keys.
    void for_each(const std::function<void(RowWords)>& visit) const { rows_.for_each(0, UINT64_MAX, visit); }
    /// Of a row that has one.
    const std::string& name_of(RowWords row) const { return names_.at(row[0]); }

private:
    struct Owners {
        std::uint32_t first;
        std::uint32_t last;
    };

    /// Ascending. Every row that passes the comparisons has one of them.
    std::vector<Owners> owners_to_search(std::span<const SqlComparison> where) const;
    SortedRows::Key index_key_of(RowWords row) const;
    /// Removes what is kept beside a row.
    void forget(RowWords row);

    const WorldSchema& schema_;
    const WorldColumn* serial_;   ///< May be null.
    const WorldColumn* indexed_;  ///< May be null.
    SortedRows rows_;
    SortedRows index_{2};                         ///< For each row, its indexed value and its owner.
    std::map<std::uint32_t, std::string> names_;  ///< By owner.
    std::size_t size_of_names_ = 0;
    std::uint32_t greatest_serial_ = 0;
    std::uint32_t rows_numbered_ = 0;
};

}  // namespace datscope::tools
