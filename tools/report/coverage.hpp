// What a report judged, and what it left alone. "No findings" means nothing without it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/world.hpp"
#include "tools/io/line_tally.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/json/unknown_keys.hpp"

namespace datscope::tools {

/// The findings that may have been missed for want of something.
enum class Hides : std::uint8_t { nothing, shapes, cells, anything };

class Coverage {
public:
    /// `key` is that of `summary.judged`. `words` are such as "the frames of 51 objects", and are left out for 0.
    void judged(std::string_view key, std::uint64_t count, std::string words = {});
    /// `words` say what and why: "the cells of 2 objects, whose lines have no \"cells\"". A count of 0 adds nothing.
    void left_alone(std::string_view what, std::uint64_t count, std::string words, Hides hides = Hides::anything);
    /// The lines that could not be read.
    void left_alone(const LineTally& tally);
    /// The records that could not be used so far.
    void left_alone(const World& world);

    UnknownKeys unknown_keys;
    /// Those that were judged whole, ascending. Nothing if the input does not go by landblocks.
    std::optional<std::vector<LandblockId>> landblocks;
    /// The errors and warnings that were looked for.
    std::vector<FindingKind> kinds;
    /// Whether the input has anything that such a finding could be about. Unset if `landblocks` says all.
    std::function<bool(FindingKind, const Finding& pattern)> bears_on;

    /// What --strict asks for.
    bool is_whole() const { return left_alone_.empty() && unknown_keys.empty(); }
    /// Whether a finding like the pattern, and of that kind if it is known, could have been missed.
    bool may_hide(std::optional<FindingKind> kind, const Finding& pattern) const;

    /// Whole lines.
    std::string text() const;
    /// The value of `summary.judged`.
    friend void write_json(JsonWriter& json, const Coverage& coverage);

private:
    struct Item {
        std::string_view key;
        std::uint64_t count;
        std::string words;
        Hides hides = Hides::nothing;
    };

    std::vector<Item> judged_;
    std::vector<Item> left_alone_;
};

/// One for each key: "the unknown key \"cell_ids\" (2 times); the nearest known one is \"cells\"".
std::vector<std::string> unknown_key_texts(const UnknownKeys& keys);

}  // namespace datscope::tools
