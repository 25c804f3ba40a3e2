// Making test cases for an engine from any landblocks (docs/tools/datfixture.md, "cases").
#pragma once

#include <functional>
#include <string>

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/engine/tiers.hpp"

namespace datscope {

struct CaseRequest {
    static constexpr std::uint32_t max_count = 1'000'000;

    Selection selection;
    std::uint32_t count = 1000;
    std::uint32_t seed = 1;
    Tier level = Tier::time;  ///< The highest.
};

struct CasesMade {
    std::uint32_t count = 0;                  ///< Less than was asked for if the selection has no more to offer.
    std::vector<std::string_view> rules_met;  ///< The names of MoveRules, in the order of the model.
    std::vector<std::string_view> rules_not_met;
};

/// Gives `take` each with its name, such as "ledge/0012". They depend on nothing but the request and the DATs.
CasesMade make_cases(const World& world, const CaseRequest& request,
                     const std::function<void(const std::string& name, const BatchQuery& query)>& take);

}  // namespace datscope
