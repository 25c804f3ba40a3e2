// Where a record of the portal file is used: the references of collision, followed backwards.
#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "datscope/dat/record_type.hpp"
#include "datscope/dat/references.hpp"
#include "datscope/physics/survey.hpp"
#include "datscope/physics/world.hpp"

namespace datscope {

/// A record that leads to one that is sought.
struct RecordUse {
    DatKind dat = DatKind::portal;
    RecordId id;
    Reference first_step;  ///< One of those that lead there in the fewest steps.
};

/// It builds nothing, and reports what it cannot read to the world. Any number of threads may ask it.
class UseSearch {
public:
    /// Reads the portal file's records.
    UseSearch(const World& world, std::span<const RecordId> sought, unsigned jobs);

    /// In ascending id, as are the next.
    const std::vector<RecordUse>& in_portal_file() const { return portal_uses_; }
    std::vector<RecordUse> in_landblocks(std::span<const LandblockId> landblocks) const;
    /// Whether it is sought, or leads to one that is.
    bool leads_there(RecordId portal_record) const { return steps_from_.contains(portal_record); }

private:
    template <class Record>
    void look_at(const Entry& entry, Record& record, Bytes& buffer, References& named,
                 std::vector<RecordUse>& uses) const;

    const World& world_;
    std::map<RecordId, int> steps_from_;
    std::set<RecordType> types_;  ///< Of those.
    std::vector<RecordUse> portal_uses_;
};

/// The selection's landblocks, less some or all of those that cannot hold any of its models.
std::vector<LandblockId> landblocks_worth_building(const World& world, const Selection& selection,
                                                   const SurveyOptions& options);

}  // namespace datscope
