// The known slips of ACE's port, and when the cases that depend on one are evidence of it (docs/model/queries.md 7).
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace datscope {

/// How the engine's end lies. It tells apart two slips that have the same cases.
enum class Symptom : std::uint8_t {
    stops_short,  ///< On the way to retail's.
    strays,
};

struct KnownSlip {
    std::string_view name;  ///< As a case's `corrected` has it.
    std::string_view section;
    std::string_view change;
    std::optional<Symptom> symptom{};
};

std::span<const KnownSlip> known_slips();

/// By position in `known_slips`.
using SlipSet = std::bitset<32>;

/// A judged case that depends on some slips.
struct SlipTrial {
    SlipSet slips;
    bool differs = false;
    bool is_explained = false;  ///< Something plainer than a slip would make it differ.
    Symptom symptom = Symptom::strays;
};

struct NamedSlip {
    std::size_t slip = 0;  ///< Its position in `known_slips`.
    std::uint64_t cases = 0;
    std::uint64_t differing = 0;
    /// Other slips account for all its cases. It is named because the engine has nearly all of ACE's that can be shown.
    bool is_inferred = false;
};

/// Those that are shown come first, by their number of cases.
std::vector<NamedSlip> name_slips(std::span<const SlipTrial> trials);

}  // namespace datscope
