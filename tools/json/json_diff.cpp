#include "tools/json/json_diff.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace datscope::tools {
namespace {

struct Member {
    std::string_view key;  ///< Empty in an array.
    std::string_view value;

    friend bool operator==(const Member&, const Member&) = default;
};

using Members = std::vector<Member>;

bool is_container(std::string_view value) {
    return value.starts_with('{') || value.starts_with('[');
}

Members members_of(std::string_view container) {
    Members members;
    std::string_view key;
    std::size_t start = 1, depth = 0;
    bool in_string = false;
    for (std::size_t i = 1; i < container.size(); ++i) {
        const char next = container[i];
        if (in_string) {
            in_string = next != '"';
            if (next == '\\') ++i;
        } else if (next == '"') {
            in_string = true;
        } else if (next == '{' || next == '[') {
            ++depth;
        } else if (depth > 0) {
            if (next == '}' || next == ']') --depth;
        } else if (next == ':') {
            key = container.substr(start + 1, i - start - 2);
            start = i + 1;
        } else if ((next == ',' || i + 1 == container.size()) && i > start) {
            members.push_back({key, container.substr(start, i - start)});
            start = i + 1;
        }
    }
    return members;
}

/// A vector, a rotation or a short list of ids reads better whole.
bool reads_as_one_value(std::string_view path, std::string_view container, const Members& members) {
    if (container.starts_with('{')) return path.ends_with("rotation");
    return members.size() <= 4 && std::ranges::none_of(members, is_container, &Member::value);
}

void diff_values(const std::string& path, std::string_view before, std::string_view after,
                 std::vector<FieldChange>& changes);

void diff_objects(const std::string& path, const Members& before, const Members& after,
                  std::vector<FieldChange>& changes) {
    const auto path_of = [&](const Member& member) {
        return fmt::format("{}{}{}", path, path.empty() ? "" : ".", member.key);
    };
    for (const Member& old : before) {
        const auto now = std::ranges::find(after, old.key, &Member::key);
        diff_values(path_of(old), old.value, now == after.end() ? std::string_view() : now->value, changes);
    }
    for (const Member& now : after) {
        if (std::ranges::find(before, now.key, &Member::key) == before.end()) {
            changes.push_back({path_of(now), {}, now.value});
        }
    }
}

/// Sets aside what the lists share at both ends, and compares the rest item by item.
void diff_arrays(const std::string& path, Members before, Members after, std::vector<FieldChange>& changes) {
    const auto first = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    while (before.size() > first && after.size() > first && before.back() == after.back()) {
        before.pop_back();
        after.pop_back();
    }
    const std::size_t end = std::max(before.size(), after.size());
    before.resize(end);
    after.resize(end);
    for (std::size_t i = first; i < end; ++i) {
        if (before[i] != after[i])
            diff_values(fmt::format("{}[{}]", path, i), before[i].value, after[i].value, changes);
    }
}

// Only BSP trees nest without bound, and they are not entered.
void diff_values(const std::string& path, std::string_view before, std::string_view after,
                 std::vector<FieldChange>& changes) {
    if (before == after) return;
    if (is_container(before) && after.starts_with(before.front()) && !path.ends_with("bsp")) {
        Members old = members_of(before);
        Members now = members_of(after);
        if (!reads_as_one_value(path, before, old) || !reads_as_one_value(path, after, now)) {
            if (before.starts_with('{')) return diff_objects(path, old, now, changes);
            return diff_arrays(path, std::move(old), std::move(now), changes);
        }
    }
    changes.push_back({path, before, after});
}

}  // namespace

std::vector<FieldChange> diff_json(std::string_view before, std::string_view after) {
    std::vector<FieldChange> changes;
    diff_values({}, before, after, changes);
    return changes;
}

}  // namespace datscope::tools
