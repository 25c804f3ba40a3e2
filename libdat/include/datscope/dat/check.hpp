// Checking a pair of DATs for everything in docs/model/dat-format.md section 9.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/dat_file.hpp"

namespace datscope {

/// Problems with the same severity and cause in the same file.
struct ProblemKind {
    Severity severity = Severity::error;
    DatKind dat = DatKind::portal;
    Cause cause = Cause::bad_input;

    /// The gravest comes first.
    friend bool operator<(const ProblemKind& a, const ProblemKind& b) {
        if (a.severity != b.severity) return a.severity > b.severity;
        return a.dat != b.dat ? a.dat < b.dat : a.cause < b.cause;
    }
};

struct ProblemGroup {
    std::uint64_t count = 0;
    std::vector<Problem> listed;  ///< The first ones, in the order of adding.
};

/// The problems that a check finds, in bounded memory.
class ProblemList {
public:
    static constexpr std::size_t max_listed_per_kind = 100'000;

    /// `problem` must name its file.
    void add(Problem problem);
    void add(ProblemList&& later);

    const std::map<ProblemKind, ProblemGroup>& groups() const { return groups_; }
    std::map<ProblemKind, ProblemGroup>& groups() { return groups_; }

    /// Whether there is anything graver than a note.
    bool has_faults() const { return !groups_.empty() && groups_.begin()->first.severity != Severity::note; }

private:
    std::map<ProblemKind, ProblemGroup> groups_;
};

/// What a check counts on its way through the records, for comparing with published figures. New ones go at the end.
enum class Figure : std::uint8_t {
    portal_entries,
    gfxobjs,
    gfxobjs_with_physics,
    gfxobj_physics_polygons,
    gfxobj_physics_leaves,
    gfxobj_solid_leaves,
    gfxobj_drawing_polygons,
    setups,
    setups_with_cylspheres,
    animations,
    environments,
    cell_structs,
    cell_struct_physics_polygons,
    cell_struct_physics_leaves,
    degrade_tables,
    scenes,
    cell_entries,
    landblocks,
    landblocks_with_info,
    landblock_infos,
    infos_with_restrictions,
    infos_with_uncounted_cells,
    buildings,
    building_portals,
    gfxobj_statics,
    setup_statics,
    envcells,
    envcell_statics,
    envcell_portals,
    portals_between_envcells,
    portals_with_index_out_of_range,
    portals_that_lead_elsewhere,
    // These need the shape rule, so libphysics counts them.
    setups_colliding_by_bsp,
    setups_colliding_by_cylsphere,
    setups_colliding_by_sphere,
    setups_without_shape,
};

class Census {
public:
    void add(Figure figure, std::uint64_t count = 1) { counts_[static_cast<std::size_t>(figure)] += count; }
    void add(const Census& other) {
        for (std::size_t i = 0; i < counts_.size(); ++i) counts_[i] += other.counts_[i];
    }

    std::uint64_t operator[](Figure figure) const { return counts_[static_cast<std::size_t>(figure)]; }

private:
    std::array<std::uint64_t, static_cast<std::size_t>(Figure::setups_without_shape) + 1> counts_{};
};

/// Many landblocks in few words.
struct LandblockRectangle {
    LandblockId first;  ///< South-west.
    LandblockId last;   ///< North-east.

    int size() const { return (last.x() - first.x() + 1) * (last.y() - first.y() + 1); }
};

/// Rectangles that hold exactly these ascending landblocks, each once, in the order of their first corners.
std::vector<LandblockRectangle> as_rectangles(std::span<const LandblockId> landblocks);

/// "0xA9B4" or "0xA9B3-0xAAB5", as --landblock takes it.
std::string to_string(const LandblockRectangle& rectangle);

inline constexpr std::int32_t end_of_retail_portal_iteration = 2072;
inline constexpr std::int32_t end_of_retail_cell_iteration = 982;
inline constexpr std::uint64_t end_of_retail_portal_entries = 79'694;
inline constexpr std::uint64_t end_of_retail_cell_entries = 805'348;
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
