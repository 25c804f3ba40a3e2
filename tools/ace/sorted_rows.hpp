// Rows of 32-bit words in the order of their keys, with little more memory than the rows themselves take.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <vector>

namespace datscope::tools {

/// A row's key is its first two words. The rows lie in short sorted runs, so a change moves only a few of them, in
/// whatever order they come.
class SortedRows {
public:
    using Key = std::uint64_t;
    using Row = std::span<const std::uint32_t>;

    static constexpr Key key_of(std::uint32_t first, std::uint32_t second) { return Key{first} << 32 | second; }
    static constexpr Key key_of(Row row) { return key_of(row[0], row[1]); }

    /// `width` is the number of words in a row, at least two.
    explicit SortedRows(std::size_t width) : width_(width) {}
    SortedRows(const SortedRows&) = delete;
    SortedRows& operator=(const SortedRows&) = delete;

    std::size_t size() const { return size_; }

    /// Adds the row's first `width` words and gives nothing; or gives the row that has its key, until the next change.
    Row insert(Row row);
    /// Offers `goes` the rows from `first` to `last` inclusive, in order. It must not change these rows itself.
    void erase_if(Key first, Key last, const std::function<bool(Row)>& goes);
    void for_each(Key first, Key last, const std::function<void(Row)>& visit) const;
    void clear();

private:
    using Run = std::vector<std::uint32_t>;
    /// By the least key that a run may hold. There is always one for 0, and only that one may be empty.
    using Runs = std::map<Key, Run>;

    static constexpr std::size_t max_rows_in_run = 128;

    Runs::iterator run_for(Key key);
    /// In words: where the first row is whose key is not less.
    std::size_t place_in(const Run& run, Key key) const;
    Row row_at(const Run& run, std::size_t place) const { return Row(run).subspan(place, width_); }
    void split(Runs::iterator run);

    std::size_t width_;
    std::size_t size_ = 0;
    Runs runs_{{0, {}}};
    // Rows mostly come near the one before.
    Runs::iterator latest_ = runs_.begin();
    Key latest_last_key_ = UINT64_MAX;  ///< `latest_` is the run for the keys up to this one, at least.
};

}  // namespace datscope::tools
