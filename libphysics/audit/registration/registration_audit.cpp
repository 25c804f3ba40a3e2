#include "libphysics/audit/registration/registration_audit.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "libphysics/audit/object_survey.hpp"
#include "libphysics/audit/registration/overhang.hpp"
#include "libphysics/audit/registration/vestibules.hpp"
#include "libphysics/world/registrar.hpp"

namespace datscope {
namespace {

void count(const Object& object, RegistrationCensus& census) {
    ++census.objects;
    census.entries += object.cells.size();
    census.most_cells = std::max(census.most_cells, object.cells.size());
    if (object.cells.size() > 1) ++census.in_several_cells;
    if (std::ranges::any_of(object.cells, [&](CellId cell) { return cell.landblock() != object.landblock(); })) {
        ++census.in_other_landblocks;
    }
}

Finding note_by_cause(const Object& object) {
    if (object.kind == ObjectKind::building) return finding_about(object, FindingKind::building_overhang);
    if (object.scale > 1) {
        Finding note = finding_about(object, FindingKind::scaled_overhang);
        if (object.kind == ObjectKind::server)
            note.message = "Players pass through its outer part, because it is registered without its weenie's scale.";
        return note;
    }
    Finding note = finding_about(object, FindingKind::shape_overhang);
    if (registration_volume(object) == RegistrationVolume::sorting_sphere)
        note.message = "Players in the unlisted cells pass through it, because it is registered by its sorting sphere.";
    if (registration_volume(object) == RegistrationVolume::cylspheres) {
        note.message =
            "Players in the unlisted cells pass through it: a cylsphere is registered by its base, and indoors only in "
            "visible rooms.";
    }
    return note;
}

Finding overhang_note(const Object& object, Overhang overhang) {
    Finding note = note_by_cause(object);
    note.retail.cells = object.cells;
    note.size = overhang.depth;
    note.details = {{"depth", overhang.depth}, {"unlisted_cells", std::move(overhang.cells)}};
    return note;
}

Finding furniture_note(const Object& object) {
    std::vector<CellId> landcells;
    std::ranges::copy_if(object.cells, std::back_inserter(landcells), &CellId::is_landcell);
    Finding note = finding_about(object, FindingKind::furniture_outdoors);
    if (!object.is_solid()) note.message = "It is listed outdoors too, but has no shape to stop anyone.";
    note.retail.cells = object.cells;
    note.size = object.is_solid() ? static_cast<double>(landcells.size()) : 0;
    note.details = {{"landcells", std::move(landcells)}};
    return note;
}

Finding listing_note(const Object& object) {
    Finding note = finding_about(object, FindingKind::listed);
    if (!object.is_solid()) note.message = "These cells list it, but it has no shape to stop anyone.";
    note.retail.cells = object.cells;
    note.size = static_cast<double>(object.cells.size());
    return note;
}

void note_surprises(CellLocator& cells, Object& object, const ModelOutline* outline, std::vector<Finding>& findings) {
    if (std::optional<Overhang> overhang = find_overhang(cells, object, outline))
        findings.push_back(overhang_note(object, std::move(*overhang)));
    if (object.kind == ObjectKind::interior && std::ranges::any_of(object.cells, &CellId::is_landcell)) {
        findings.push_back(furniture_note(object));
    }
}

}  // namespace

void RegistrationCensus::add(const RegistrationCensus& later) {
    objects += later.objects;
    entries += later.entries;
    in_several_cells += later.in_several_cells;
    in_other_landblocks += later.in_other_landblocks;
    most_cells = std::max(most_cells, later.most_cells);
    by_rule.add(later.by_rule);
}

RegistrationCensus audit_registration(const World& world, const Selection& selection,
                                      const RegistrationQuestion& question, const SurveyOptions& options,
                                      const FindingSink& sink) {
    const auto audit = [&](ObjectMaker& maker, LandblockId id, RegistrationCensus& census,
                           std::vector<Finding>& findings) {
        const LandblockObjects block = maker.make(id, [&](Object& object, const ModelOutline* outline) {
            if (!selection.includes(object)) return;
            count(object, census);
            if (question.list) findings.push_back(listing_note(object));
            note_surprises(maker.cells(), object, outline, findings);
        });
        predict_cells(maker.cells(), block, selection, question.rules, census.by_rule, findings);
        if (!question.vestibules) return;
        for (const Room& room : block.structure->rooms) {
            if (!room.leftover && selection.includes(room.id)) note_vestibules(*block.structure, room, findings);
        }
    };
    const ObjectDetail detail = question.rules.empty() ? ObjectDetail::cells : ObjectDetail::kept;
    RegistrationCensus total;
    survey_objects<RegistrationCensus>(world, selection, detail, options, total, sink, audit);
    return total;
}

}  // namespace datscope
