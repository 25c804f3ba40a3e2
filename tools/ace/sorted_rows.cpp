#include "tools/ace/sorted_rows.hpp"

#include <algorithm>
#include <iterator>

namespace datscope::tools {

SortedRows::Runs::iterator SortedRows::run_for(Key key) {
    if (key < latest_->first || key > latest_last_key_) {
        const auto next = runs_.upper_bound(key);
        latest_ = std::prev(next);
        latest_last_key_ = next == runs_.end() ? UINT64_MAX : next->first - 1;
    }
    return latest_;
}

std::size_t SortedRows::place_in(const Run& run, Key key) const {
    if (run.empty() || key_of(row_at(run, run.size() - width_)) < key) return run.size();
    std::size_t low = 0;
    for (std::size_t high = run.size() / width_; low < high;) {
        const std::size_t middle = (low + high) / 2;
        if (key_of(row_at(run, middle * width_)) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low * width_;
}

void SortedRows::split(Runs::iterator run) {
    Run& lower = run->second;
    const std::size_t half = max_rows_in_run / 2 * width_;
    const Row upper = Row(lower).subspan(half);
    runs_.emplace_hint(std::next(run), key_of(upper), Run(upper.begin(), upper.end()));
    latest_ = run;
    latest_last_key_ = key_of(upper) - 1;
    lower.resize(half);
    lower.shrink_to_fit();
}

SortedRows::Row SortedRows::insert(Row row) {
    const Key key = key_of(row);
    const auto found = run_for(key);
    Run& run = found->second;
    const std::size_t place = place_in(run, key);
    if (place < run.size() && key_of(row_at(run, place)) == key) return row_at(run, place);
    run.insert(run.begin() + static_cast<std::ptrdiff_t>(place), row.data(), row.data() + width_);
    ++size_;
    if (run.size() == max_rows_in_run * width_) split(found);
    return {};
}

void SortedRows::erase_if(Key first, Key last, const std::function<bool(Row)>& goes) {
    for (auto at = run_for(first); at != runs_.end() && at->first <= last;) {
        Run& run = at->second;
        std::size_t kept_end = place_in(run, first), place = kept_end;
        for (; place < run.size() && key_of(row_at(run, place)) <= last; place += width_) {
            if (goes(row_at(run, place))) {
                --size_;
                continue;
            }
            if (kept_end != place) std::copy_n(&run[place], width_, &run[kept_end]);
            kept_end += width_;
        }
        run.erase(run.begin() + static_cast<std::ptrdiff_t>(kept_end),
                  run.begin() + static_cast<std::ptrdiff_t>(place));
        if (run.size() < run.capacity() / 4) run.shrink_to_fit();
        if (!run.empty() || at->first == 0) {
            ++at;
            continue;
        }
        // The run before it takes over its keys.
        if (latest_ == at) --latest_;
        at = runs_.erase(at);
    }
}

void SortedRows::for_each(Key first, Key last, const std::function<void(Row)>& visit) const {
    for (auto at = std::prev(runs_.upper_bound(first)); at != runs_.end() && at->first <= last; ++at) {
        const Run& run = at->second;
        for (std::size_t place = place_in(run, first); place < run.size() && key_of(row_at(run, place)) <= last;
             place += width_)
            visit(row_at(run, place));
    }
}

void SortedRows::clear() {
    runs_ = {{0, {}}};
    latest_ = runs_.begin();
    latest_last_key_ = UINT64_MAX;
    size_ = 0;
}

}  // namespace datscope::tools
