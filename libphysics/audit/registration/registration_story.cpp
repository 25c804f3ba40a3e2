#include "libphysics/audit/registration/registration_story.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "libphysics/world/registrar.hpp"
#include "libphysics/world/spawning.hpp"
#include "libphysics/world/use_search.hpp"

namespace datscope {
namespace {

/// The box search goes through a room twice if it came in from outdoors, and no portal answers differently then.
void drop_repeated_portals(std::vector<SearchStep>& steps) {
    std::set<std::pair<CellId, std::size_t>> tried;
    std::erase_if(
        steps, [&](const SearchStep& step) { return step.portal && !tried.emplace(step.from, *step.portal).second; });
}

RegistrationStory story_of_registration(const World& world, const Object& object) {
    RegistrationStory story{object};
    if (object.weenie != nullptr) set_door(world, story.object, object.weenie->starts_open());

    CellLocator cells(world);
    Registrar registrar(cells);
    registrar.observe(&story.steps);
    registrar.cells_of(story.object);
    drop_repeated_portals(story.steps);
    if (registrar.latest_search().overflowed) story.steps.push_back({SearchTest::too_many_cells});
    for (const CellRef& cell : registrar.latest_search()) {
        if (!cell.is_present()) story.steps.push_back({SearchTest::absent, cell.id});
    }

    story.spheres = registrar.latest_spheres();
    if (registration_volume(object) != RegistrationVolume::part_boxes) return story;
    for (const Part& part : story.object.parts) story.part_boxes.push_back(carry_box(part.mesh->box, part.frame));
    return story;
}

}  // namespace

Result<std::vector<RegistrationStory>> explain_registration(const World& world, const Selection& selection,
                                                            const SurveyOptions& options) {
    std::vector<RegistrationStory> stories;
    for (const LandblockId id : landblocks_worth_building(world, selection, options)) {
        const LandblockObjects block = world.build_objects(id);
        for (const Object& object : block.objects) {
            if (!selection.includes(object)) continue;
            if (stories.size() == max_registration_stories) {
                return failure(Cause::over_limit,
                               fmt::format("the selection has more than {} objects; narrow it with --cell and --model",
                                           max_registration_stories));
            }
            stories.push_back(story_of_registration(world, object));
        }
    }
    if (stories.empty())
        return failure(Cause::bad_input,
                       "the selection has no object; datdump --summary lists them, and those that are not created");
    return stories;
}

}  // namespace datscope
