// A cause is a claim about the whole client, so it is named only if nothing else in the input speaks against it.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <vector>

#include "libphysics/audit/departures/departures.hpp"
#include "libphysics/audit/finding.hpp"

namespace datscope {

/// Hold every finding, then weigh what the client has right, then release them.
class CauseCheck {
public:
    void hold(Finding finding);
    FindingSink holder() {
        return [this](Finding finding) { hold(std::move(finding)); };
    }

    /// Whether any suspect is left for `weigh` to clear.
    bool has_suspects() const { return !suspected_.empty(); }

    /// `fits` is whether a client's version of the object is what the input shows, which is retail's. A rule that would
    /// have changed it is not the client's, unless the other suspects would undo that.
    void weigh(CellLocator& cells, const LandblockStructure& block, const Object& object,
               const std::function<bool(const ClientObject&)>& fits);
    /// The input has all of the landblock's objects of these kinds, so a rule that adds one which it lacks is not the
    /// client's.
    void weigh_kept_objects(CellLocator& cells, const LandblockObjects& block, std::span<const ObjectKind> kinds);

    /// In the order of holding. Each names the first of its suspects that nothing has spoken against.
    void release(const FindingSink& report);

private:
    void clear(Rule rule);

    std::deque<Finding> held_;
    RuleSet likeliest_;  ///< The first suspects of all findings.
    RuleSet suspected_;
    RuleSet cleared_;
    /// Missing objects that a rule would explain, less those that none would. Whatever lost the second sort could have
    /// lost the first too.
    std::int64_t balance_of_missing_ = 0;
    std::map<std::pair<LandblockId, Rule>, std::size_t> phantoms_;  ///< How many each rule would explain.
};

}  // namespace datscope
