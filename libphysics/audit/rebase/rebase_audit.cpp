#include "libphysics/audit/rebase/rebase_audit.hpp"

#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/object_survey.hpp"

namespace datscope {
namespace {

Finding predicted(Finding about, const Frame& retail, const Rebase& change) {
    const Position real = about.place.value();
    Finding finding = stale_frame(std::move(about), retail, change.shift(), change.used_at);

    // The ghost has no cell of its own, so it goes by the landcell under it.
    std::vector<Position> ghost;
    if (const auto under =
            normalise_outdoors(real.cell.landblock(), narrow(wide(real.frame.origin) + change.shift()))) {
        ghost.push_back({under->cell, {under->point, real.frame.rotation}});
    }
    finding.client.details.push_back({"ghost_cell", ghost.empty() ? CellId() : ghost.front().cell});
    finding.client.details.push_back({"ghost", std::move(ghost)});
    return finding;
}

}  // namespace

void StaleCounts::add(const StaleCounts& other) {
    envcells += other.envcells;
    buildings += other.buildings;
    objects += other.objects;
}

StaleCounts audit_rebase(const World& world, const Selection& selection, const Rebase& change,
                         const SurveyOptions& options, const FindingSink& sink) {
    if (change.stored_at == change.used_at) return {};
    const auto audit = [&](ObjectMaker& maker, LandblockId id, StaleCounts& counts, std::vector<Finding>& findings) {
        const LandblockObjects block = maker.make(id);
        for (const Room& room : block.structure->rooms) {
            if (room.leftover || !selection.models.empty() || !selection.includes(room.id)) continue;
            ++counts.envcells;
            findings.push_back(predicted(finding_about(room, FindingKind::stale_envcell), room.frame.frame(), change));
        }
        for (const Object& object : block.objects) {
            if (object.leftover || !object.is_solid() || !selection.includes(object)) continue;
            const bool is_building = object.kind == ObjectKind::building;
            ++(is_building ? counts.buildings : counts.objects);
            findings.push_back(
                predicted(finding_about(object, is_building ? FindingKind::stale_building : FindingKind::stale_object),
                          object.frame.frame(), change));
        }
    };
    StaleCounts total;
    survey_objects<StaleCounts>(world, selection, ObjectDetail::kept, options, total, sink, audit);
    return total;
}

}  // namespace datscope
