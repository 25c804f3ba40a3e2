#include "datscope/physics/world_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "datscope/physics/world.hpp"
#include "libphysics/check/derived_figures.hpp"

namespace datscope {
namespace {

void tell_leftovers(const World& world, ProblemList& problems) {
    const auto notes = problems.groups().find({Severity::note, DatKind::cell, Cause::uncounted_cells});
    if (notes == problems.groups().end()) return;
    for (Problem& note : notes->second.listed) {
        const auto structure = world.structure(LandblockId::of(*note.record));
        const auto leftovers = std::ranges::count_if(structure->rooms, &Room::leftover);
        note.message += fmt::format("; {} {}, which nothing leads to", leftovers,
                                    leftovers == 1 ? "is a leftover" : "are leftovers");
    }
}

Figure figure_of(ShapeSource source) {
    switch (source) {
        case ShapeSource::bsp: return Figure::setups_colliding_by_bsp;
        case ShapeSource::cylsphere: return Figure::setups_colliding_by_cylsphere;
        case ShapeSource::sphere: return Figure::setups_colliding_by_sphere;
        case ShapeSource::none: break;
    }
    return Figure::setups_without_shape;
}

/// The published figures go by the GfxObjs that a Setup names, not by what degrade tables put in their place.
bool names_a_physics_bsp(const World& world, const Model& model) {
    return std::ranges::any_of(model.parts, [&](const ModelPart& part) {
        const PartMesh* mesh = world.part_mesh(part.named);
        return mesh != nullptr && mesh->physics;
    });
}

Result<void> count_shape_sources(const World& world, Census& census) {
    return world.dats().portal.for_each_entry(RecordId(0x02000000), RecordId(0x0200FFFF), [&](const Entry& entry) {
        if (const Model* model = world.model(entry.id)) {
            census.add(figure_of(shape_source(*model, ObjectKind::static_object, names_a_physics_bsp(world, *model))));
        }
    });
}

void compare_with_published(const Census& census, ProblemList& problems) {
    for (const PublishedFigure& published : published_census()) {
        if (census[published.figure] == published.value) continue;
        problems.add({Cause::census_mismatch,
                      fmt::format("{}: counted {}, published {} ({}). If the files are untouched, please report this",
                                  published.name, census[published.figure], published.value, published.source),
                      published.dat, std::nullopt, Severity::note});
    }
}

}  // namespace

Result<WorldCheck> check_world(const DatPair& dats, const SurveyOptions& options) {
    return check_world(dats, options, CheckDepth::usual);
}

Result<WorldCheck> check_world(const DatPair& dats, const SurveyOptions& options, CheckDepth depth) {
    Result<CheckReport> report = check_pair(dats, options.jobs, options.progress);
    if (!report) return failure(report.error());
    WorldCheck checked{std::move(*report)};

    // A World of its own, whose problems are dropped: the check has them all.
    const World world(dats);
    tell_leftovers(world, checked.problems);
    if (checked.is_end_of_retail() && checked.has_every_landblock()) {
        if (const Result<void> counted = count_shape_sources(world, checked.census); !counted) {
            return failure(counted.error());
        }
        compare_with_published(checked.census, checked.problems);
        checked.self_checked = true;
    }
    if (checked.is_end_of_retail()) checked.derived_figures = derive_figures(world, checked, options, depth);
    for (const DerivedFigure& figure : checked.derived_figures) {
        if (!figure.differs()) continue;
        checked.problems.add(
            {Cause::census_mismatch,
             fmt::format("{} {}: derived {}; published {} ({}). If the files are untouched, please report this",
                         figure.subject, figure.fact, *figure.derived, figure.published, figure.source),
             DatKind::cell, std::nullopt, Severity::note});
    }
    return checked;
}

}  // namespace datscope
