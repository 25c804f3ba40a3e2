// Why the cells that list an object do, and why the others do not.
#pragma once

#include <vector>

#include "datscope/physics/registration.hpp"
#include "datscope/physics/survey.hpp"
#include "libphysics/world/search_step.hpp"

namespace datscope {

struct RegistrationStory {
    Object object;  ///< A door is as it was spawned, since that decided its cells.
    /// What was searched with, in the object's landblock: one of the two, or neither. A part's box turns with the part,
    /// so each of these is only the upright box around it.
    std::vector<Box> part_boxes;
    std::vector<Sphere> spheres;
    std::vector<SearchStep> steps;
};

inline constexpr std::size_t max_registration_stories = 200;

/// One for each selected object. Fails if there are more than `max_registration_stories`, or none.
Result<std::vector<RegistrationStory>> explain_registration(const World& world, const Selection& selection,
                                                            const SurveyOptions& options);

}  // namespace datscope
