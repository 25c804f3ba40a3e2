// Which cells list each object: where retail itself surprises, and where a client with some departures is wrong.
#pragma once

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/departures/prediction.hpp"
#include "libphysics/audit/registration/registration_story.hpp"

namespace datscope {

struct RegistrationCensus {
    std::uint64_t objects = 0;
    std::uint64_t entries = 0;  ///< The lengths of all the objects' lists of cells.
    std::uint64_t in_several_cells = 0;
    std::uint64_t in_other_landblocks = 0;
    std::size_t most_cells = 0;  ///< Of any one object.
    RuleCounts by_rule;

    void add(const RegistrationCensus& later);
};

struct RegistrationQuestion {
    RuleSet rules;
    bool vestibules = false;
    bool list = false;  ///< A note for every object, with its cells.
};

RegistrationCensus audit_registration(const World& world, const Selection& selection,
                                      const RegistrationQuestion& question, const SurveyOptions& options,
                                      const FindingSink& sink);

}  // namespace datscope
