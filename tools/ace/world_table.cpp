#include "tools/ace/world_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tools/ace/world_edit.hpp"

namespace datscope::tools {
namespace {

/// NULL passes no test.
bool passes_comparison(double value, const SqlComparison& comparison) {
    if (std::isnan(value)) return false;
    const double number = comparison.numbers.front();
    switch (comparison.test) {
        case SqlComparison::Test::among: return std::ranges::binary_search(comparison.numbers, value);
        case SqlComparison::Test::unequal: return value != number;
        case SqlComparison::Test::less: return value < number;
        case SqlComparison::Test::at_most: return value <= number;
        case SqlComparison::Test::greater: return value > number;
        case SqlComparison::Test::at_least: return value >= number;
    }
    return false;
}

/// Near enough to narrow a search, since each row that is found is still compared.
std::uint32_t nearest_id(double number) {
    return static_cast<std::uint32_t>(std::clamp<double>(number, 0, UINT32_MAX));
}

/// Ascending, and each once.
std::vector<std::uint32_t> distinct_ids(std::vector<std::uint32_t> ids) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

}  // namespace

WorldTable::WorldTable(const WorldSchema& schema)
    : schema_(schema),
      serial_(schema.find(WorldColumn::Type::serial)),
      indexed_(schema.find(schema.indexed)),
      rows_(schema.words + (schema.keeps_source ? WorldSchema::source_words : 0)) {}

void WorldTable::number(std::span<std::uint32_t> row) {
    if (schema_.key.empty()) row[1] = rows_numbered_++;
    if (serial_ == nullptr) return;
    std::uint32_t& serial = row[serial_->word];
    if (serial == 0) serial = greatest_serial_ == UINT32_MAX ? UINT32_MAX : greatest_serial_ + 1;
    greatest_serial_ = std::max(greatest_serial_, serial);
}

SortedRows::Key WorldTable::index_key_of(RowWords row) const {
    return SortedRows::key_of(static_cast<std::uint32_t>(indexed_->number_in(row)), row[0]);
}

RowWords WorldTable::insert(RowWords row) {
    const RowWords earlier = rows_.insert(row);
    if (earlier.empty() && indexed_ != nullptr)
        index_.insert(std::array{static_cast<std::uint32_t>(index_key_of(row) >> 32), row[0]});
    return earlier;
}

void WorldTable::set_name(RowWords row, std::string name) {
    size_of_names_ += name.size();
    names_.emplace(row[0], std::move(name));
}

void WorldTable::forget(RowWords row) {
    if (indexed_ != nullptr) {
        const SortedRows::Key key = index_key_of(row);
        index_.erase_if(key, key, [](RowWords) { return true; });
    }
    if (row_has_name(schema_.id, row)) size_of_names_ -= names_.extract(row[0]).mapped().size();
}

void WorldTable::erase(RowWords row) {
    rows_.erase_if(SortedRows::key_of(row), SortedRows::key_of(row), [this](RowWords kept) {
        forget(kept);
        return true;
    });
}

void WorldTable::erase_rows_of(std::uint32_t owner) {
    rows_.erase_if(SortedRows::key_of(owner, 0), SortedRows::key_of(owner, UINT32_MAX), [this](RowWords kept) {
        forget(kept);
        return true;
    });
}

std::vector<WorldTable::Owners> WorldTable::owners_to_search(std::span<const SqlComparison> where) const {
    using Test = SqlComparison::Test;
    const SqlComparison* listed_owners = nullptr;
    const SqlComparison* listed_values = nullptr;
    Owners range{0, UINT32_MAX};
    for (const SqlComparison& comparison : where) {
        const WorldColumn& column = schema_.columns[comparison.column];
        if (&column == indexed_ && comparison.test == Test::among) listed_values = &comparison;
        if (column.name != schema_.owner) continue;
        const std::uint32_t bound = nearest_id(comparison.numbers.front());
        if (comparison.test == Test::among) listed_owners = &comparison;
        if (comparison.test == Test::less || comparison.test == Test::at_most) range.last = std::min(range.last, bound);
        if (comparison.test == Test::greater || comparison.test == Test::at_least)
            range.first = std::max(range.first, bound);
    }
    if (listed_owners == nullptr && listed_values == nullptr) return {range};

    std::vector<std::uint32_t> ids;
    for (const double number : (listed_owners != nullptr ? listed_owners : listed_values)->numbers)
        ids.push_back(nearest_id(number));
    if (listed_owners == nullptr) {
        for (const std::uint32_t value : distinct_ids(std::exchange(ids, {}))) {
            index_.for_each(SortedRows::key_of(value, 0), SortedRows::key_of(value, UINT32_MAX),
                            [&](RowWords entry) { ids.push_back(entry[1]); });
        }
    }
    std::vector<Owners> owners;
    for (const std::uint32_t owner : distinct_ids(std::move(ids))) owners.push_back({owner, owner});
    return owners;
}

std::uint64_t WorldTable::erase_where(std::span<const SqlComparison> where, std::uint64_t max_comparisons,
                                      const std::function<void(std::uint32_t)>& erased) {
    std::uint64_t comparisons = 0;
    const std::function<bool(RowWords)> goes = [&](RowWords row) {
        if (comparisons > max_comparisons) return false;
        for (const SqlComparison& comparison : where) {
            ++comparisons;
            if (!passes_comparison(schema_.columns[comparison.column].number_in(row), comparison)) return false;
        }
        forget(row);
        erased(row[0]);
        return true;
    };
    for (const Owners owners : owners_to_search(where))
        rows_.erase_if(SortedRows::key_of(owners.first, 0), SortedRows::key_of(owners.last, UINT32_MAX), goes);
    return comparisons;
}

void WorldTable::clear() {
    rows_.clear();
    index_.clear();
    names_.clear();
    size_of_names_ = 0;
    greatest_serial_ = rows_numbered_ = 0;
}

}  // namespace datscope::tools
