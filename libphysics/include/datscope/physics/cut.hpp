// Choosing the records of a small pair that answers as the whole does (docs/model/dat-format.md 7.1).
#pragma once

#include <set>
#include <vector>

#include "datscope/dat/references.hpp"
#include "datscope/dat/writer.hpp"
#include "datscope/physics/survey.hpp"
#include "datscope/physics/world.hpp"

namespace datscope {

struct CutRequest {
    std::set<LandblockId> landblocks;
    std::set<RecordId> portal_records;  ///< Kept with all that they lead to: movers, server objects.
    Closure closure = Closure::physics;
    bool neighbours = true;
    bool server_records = true;  ///< The Setups and MotionTables of the Population's instances in the kept landblocks.
};

/// An object that is listed both in the selection and in a landblock that the cut lacks, or that stands in one and is
/// listed in the other. The cut gives other answers about it than the whole does.
struct LostObject {
    Object object;
    LandblockId needs;  ///< The first such landblock.
};

struct Cut {
    std::vector<LandblockId> landblocks;  ///< Those kept, each whole, ascending.
    /// Ready for `write_dat`. They read the source as they are written, and keep it open.
    NewDat portal;
    NewDat cell;
    std::vector<LostObject> lost;         ///< Only without neighbours.
    std::size_t absent_presentation = 0;  ///< Records of Closure::everything that the source does not have.

    const NewDat& file(DatKind kind) const { return kind == DatKind::portal ? portal : cell; }
};

/// Takes time in proportion to the cut, not the source. Damage goes to the world's problems and is kept as it is, so
/// that it has the same effect in the cut; only a record whose bytes cannot be read is left out. Fails on a damaged
/// directory.
Result<Cut> plan_cut(const World& world, const CutRequest& request, const SurveyOptions& options = {});

}  // namespace datscope
