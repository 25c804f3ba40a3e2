// Checking the portal file, and remembering what the cell file's records depend on.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "datscope/dat/check.hpp"
#include "datscope/dat/records.hpp"

namespace datscope {

/// The ids in a directory.
class IdSet {
public:
    explicit IdSet(std::span<const Entry> entries);

    bool contains(RecordId id) const;

private:
    std::vector<bool> short_ids_;     ///< 0xTT00NNNN, as nearly all are, at position 0xTTNNNN.
    std::vector<RecordId> long_ids_;  ///< Ascending.
};

/// The ids of a CellStruct's drawing polygons, ascending, by the CellStruct's id.
using CellStructPolygons = std::map<std::uint32_t, std::vector<std::uint16_t>>;

/// Both hold only what could be read.
struct PortalFacts {
    std::unordered_map<std::uint32_t, CellStructPolygons> environments;  ///< By id.
    std::optional<Region> region;

    void add(PortalFacts&& more);
};

/// Checks some entries of the portal file, whose whole directory is `ids`.
CheckTally check_portal_records(const DatFile& portal, std::span<const Entry> entries, const IdSet& ids,
                                PortalFacts& facts, bool looks_like_retail);

}  // namespace datscope
