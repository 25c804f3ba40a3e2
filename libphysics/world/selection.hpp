// The part of the world that a question is about.
#pragma once

#include <vector>

#include "datscope/physics/landblock.hpp"

namespace datscope {

/// All three lists are ascending.
struct Selection {
    std::vector<LandblockId> landblocks;
    std::vector<CellId> cells;     ///< Empty for all.
    std::vector<RecordId> models;  ///< Empty for all.

    bool includes(CellId cell) const;
    /// By its home or any cell that lists it, and by its model or the GfxObj of any part.
    bool includes(const Object& object) const;
    bool includes(const DroppedObject& object) const;
    bool includes_model(RecordId model) const;
};

}  // namespace datscope
