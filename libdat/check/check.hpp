// Checking a pair of DATs for everything in docs/model/dat-format.md section 9.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "datscope/dat/dat_file.hpp"
#include "libdat/check/census.hpp"
#include "libdat/check/problem_list.hpp"

namespace datscope {

inline constexpr std::int32_t end_of_retail_portal_iteration = 2072;
inline constexpr std::int32_t end_of_retail_cell_iteration = 982;
inline constexpr std::size_t landblocks_on_map = std::size_t{LandblockId::per_side} * LandblockId::per_side;

enum class Soundness : std::uint8_t {
    sound,
    partial,  ///< The cell file lacks landblocks, or parts of them. What it has is sound.
    damaged,
};

/// What was found in some of the records, or in all.
struct CheckTally {
    ProblemList problems;
    Census census;
    // All three are ascending.
    std::vector<LandblockId> present_landblocks;     ///< Those with a LandBlock record.
    std::vector<LandblockId> incomplete_landblocks;  ///< One of their records names a cell record that is absent.
    std::vector<LandblockId> damaged_landblocks;     ///< One of their records has any other fault.

    void add(CheckTally&& later);
};

struct CheckReport : CheckTally {
    std::optional<std::int32_t> portal_iteration;
    std::optional<std::int32_t> cell_iteration;

    Soundness verdict() const;
    bool has_every_landblock() const { return present_landblocks.size() == landblocks_on_map; }
    bool is_end_of_retail() const {
        return portal_iteration == end_of_retail_portal_iteration && cell_iteration == end_of_retail_cell_iteration;
    }
    /// Ascending.
    std::vector<LandblockId> missing_landblocks() const;
};

/// Reads every record once, on `jobs` threads; the report does not depend on how many. A record is blamed for naming
/// one that is absent, never one that is unreadable. Fails only if a directory is damaged.
/// `progress`, if there is one, is called by one thread at a time.
Result<CheckReport> check_pair(const DatPair& dats, unsigned jobs,
                               const std::function<void(std::size_t done, std::size_t total)>& progress = {});

std::string_view name_of(Soundness verdict);

}  // namespace datscope
