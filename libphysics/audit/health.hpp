// The whole of datcheck's work: libdat's check, and what only the collision world can add to it.
#pragma once

#include "libdat/check/check.hpp"
#include "libphysics/world/survey.hpp"

namespace datscope {

struct Health : CheckReport {
    /// The files claim to be the whole of the end of retail, so `census` is complete and was compared with
    /// `published_census()`. Each difference is a note.
    bool self_checked = false;
};

/// Fails only if a directory is damaged.
Result<Health> check_health(const DatPair& dats, const SurveyOptions& options);

}  // namespace datscope
