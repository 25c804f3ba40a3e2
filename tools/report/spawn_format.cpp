#include "tools/report/spawn_format.hpp"

#include <fmt/core.h>

#include "tools/io/text_table.hpp"
#include "tools/movement/explanation_text.hpp"
#include "tools/movement/mover_report.hpp"

namespace datscope::tools {

std::string spawn_body_text(const Weenie& weenie, const Mover& body) {
    return fmt::format("Setup {}{}: {}", to_string(weenie.setup),
                       weenie.scale == 1 ? "" : " at scale " + short_number(weenie.scale),
                       body.has_spheres ? body_text(body) : "no spheres, so one of radius 0.1 stands in");
}

Finding with_trial(const SpawnFinding& found) {
    Finding finding = found.finding;
    if (!found.trial) return finding;
    const std::string body = spawn_body_text(*finding.instance->weenie, found.trial->body);
    finding.details.push_back({"body", body, ""});
    if (finding.kind == FindingKind::floating) return finding;
    if (finding.kind == FindingKind::no_room)
        finding.why += fmt::format("{}its body is that of {}", finding.why.empty() ? "" : "; ", body);
    const Reason* reason = found.trial->explanation.decisive_reason();
    if (reason != nullptr && reason->event.obstacle)
        finding.why += "; it meets " + obstacle_text(*reason->event.obstacle);
    return finding;
}

void mark_trial(WalkScene& scene, SceneNote& note, const SpawnTrial& trial) {
    note.marks.push_back({scene.add_mover("where its row puts it", trial.body, trial.start), "its body"});
    const bool has_moved = trial.distance_moved() > SpawnTrials::max_displacement;
    scene.mark_misfit(note, trial.body, trial.explanation, has_moved ? trial.rests_at : std::nullopt);
}

}  // namespace datscope::tools
