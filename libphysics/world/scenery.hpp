// The trees and rocks that the client generates from the terrain (docs/model/world.md 7).
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "datscope/physics/world.hpp"
#include "libphysics/world/model_outline.hpp"

namespace datscope {

/// The tests that a candidate must pass, in the client's order.
enum class SceneryTest : std::uint8_t { frequency, weenie, landblock, road, building, slope, model, within_block };

std::string_view name_of(SceneryTest test);
/// Why a candidate that fails it is not placed: "it would stand on a road".
std::string_view describe(SceneryTest test);

/// One object of the Scene of one terrain vertex.
struct SceneryCandidate {
    int column = 0;  ///< Of the vertex, 0 to 8.
    int row = 0;
    RecordId scene;
    std::uint32_t index = 0;  ///< In the Scene.
    const SceneObject* description = nullptr;
    std::optional<SceneryTest> rejected_by;
    /// As far as the tests got. Before `landblock` it is the vertex, and the cell is 0 until that test is passed.
    Position position;
    /// Both are set once it has passed `model`. The object is not registered, and the visitor may move from it.
    const ModelOutline* outline = nullptr;
    Object* object = nullptr;
};

/// Visits every candidate of the landblock, kept or not, in the client's order, while `visit` returns true. Its
/// object is posed and scaled.
void for_each_scenery_candidate(const World& world, const LandblockStructure& block,
                                const std::function<bool(SceneryCandidate&)>& visit);
/// The same for those that get as far as the test of their model. Each object is only begun, in `storage`.
void for_each_scenery_object(const World& world, const LandblockStructure& block, Object& storage,
                             const std::function<bool(SceneryCandidate&)>& visit);
/// The client scales last. Neither the tests nor registration look at the scale.
float scale_of(LandblockId block, const SceneryCandidate& candidate);

}  // namespace datscope
