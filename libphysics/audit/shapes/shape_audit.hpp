// The census of objects by kind and shape source, and of the models behind them.
#pragma once

#include <array>
#include <map>

#include "datscope/physics/survey.hpp"
#include "libphysics/audit/departures/prediction.hpp"
#include "libphysics/audit/shapes/model_notes.hpp"

namespace datscope {

using SourceCounts = std::array<std::uint64_t, shape_sources.size()>;

struct ShapeCensus {
    std::uint64_t objects = 0;
    std::uint64_t dropped = 0;  ///< Named by the DATs, and not created.
    std::array<SourceCounts, object_kinds.size()> by_kind{};
    std::map<RecordId, ModelUse> models;
    RuleCounts by_rule;
};

/// `sink` is told what a client with the `rules` gets wrong, object by object.
ShapeCensus audit_shapes(const World& world, const Selection& selection, RuleSet rules, const SurveyOptions& options,
                         const FindingSink& sink);

/// Of the models in the portal file, placed or not.
struct ModelCensus {
    SourceCounts setups{};
    SourceCounts gfxobjs{};
    // Setups by what they hold, whatever their source:
    std::uint64_t with_cylspheres = 0;
    std::uint64_t with_spheres_only = 0;
    std::uint64_t without_primitives = 0;
    std::uint64_t with_radius = 0;
    std::uint64_t bsp_parts = 0;
};

/// Counts every readable Setup and GfxObj that the selection includes, and adds the unplaced ones to `census.models`.
Result<ModelCensus> count_all_models(const World& world, const Selection& selection, ShapeCensus& census);

/// Tells `sink` the notes on each model. An unplaced GfxObj gets none: it is most likely just a part of some Setup.
void note_models(const ShapeCensus& census, const FindingSink& sink);

}  // namespace datscope
