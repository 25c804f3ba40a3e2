// What an explanation knows of each rule.
#pragma once

#include "datscope/physics/observer.hpp"

namespace datscope::movement {

/// How much a rule has to do with where a mover ends up. Of those in one sub-step, the weightiest is the decisive one.
enum class Weight : std::uint8_t {
    routine,   ///< Only in a trace.
    aside,     ///< Worth telling, but it does not hold the mover back.
    response,  ///< It follows from some objection.
    objection,
    ruling,  ///< It settles the matter, whatever else objected.
};

struct RuleFacts {
    std::string_view name;
    std::string_view section;
    Weight weight;
    std::string_view words;  ///< A format, in which {0} is the event's measure and {1} its limit.
};

RuleFacts facts_of(MoveRule rule);

}  // namespace datscope::movement
