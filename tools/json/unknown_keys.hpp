// The keys of an input that nothing read.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace datscope::tools {

/// How many letters must be added, dropped, changed or exchanged to make one name the other, as `same_name` compares.
std::size_t name_distance(std::string_view a, std::string_view b);

class UnknownKeys {
public:
    static constexpr std::size_t max_names = 200;  ///< Further ones share the name "...".

    struct Tally {
        std::uint64_t count = 0;
        std::string nearest;  ///< Of the keys that are known where it first stood.
    };

    /// `path` is such as "shapes[].radious", and ends with `key`.
    void add(const std::string& path, std::string_view key, std::span<const std::string_view> known);

    void add_all(const UnknownKeys& other) {
        for (const auto& [path, tally] : other.tallies_)
            tallies_.try_emplace(path, Tally{0, tally.nearest}).first->second.count += tally.count;
    }

    const std::map<std::string, Tally>& tallies() const { return tallies_; }
    bool empty() const { return tallies_.empty(); }

private:
    std::map<std::string, Tally> tallies_;
};

}  // namespace datscope::tools
