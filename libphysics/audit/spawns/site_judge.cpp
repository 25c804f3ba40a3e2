#include "libphysics/audit/spawns/site_judge.hpp"

#include <fmt/core.h>

#include <cmath>

#include "datscope/physics/place_text.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

std::string why_unusable(const Spawn& spawn) {
    const RecordId setup = spawn.weenie->setup;
    if (!setup) return "it names none: it lacks data id 1";
    return fmt::format("it names {}, and {}", to_string(setup), describe(*spawn.unusable_model));
}

std::string why_no_cell(CellLocator& cells, const Position& given) {
    if (!given.cell.is_indoor()) {
        return given.cell.is_landcell() || given.cell.low_word() == 0
                   ? "its position is off the map"
                   : fmt::format("{} is the id of no landcell and no room", to_string(given.cell));
    }
    const std::string fault = cells.find(given.cell).is_present()
                                  ? "neither the stated room nor any that is visible from it holds it"
                                  : fmt::format("the DATs have no room {}", to_string(given.cell));
    const std::optional<Position> held = locate(cells, given.cell, given.frame);
    return held ? fmt::format("{}; the point is in {}", fault, to_string(held->cell)) : fault;
}

/// Empty if it has none.
std::string lost_children_text(const Population& population, const Spawn& spawn) {
    const std::span<const LinkRow> links = population.links_from(spawn.row->guid);
    if (links.empty() || spawn.way > SpawnWay::linked) return "";
    return fmt::format("its linked child 0x{:08X}{} lost with it", links.front().child,
                       links.size() == 1 ? " is" : fmt::format(" and {} more are", links.size() - 1));
}

/// "0.52 m up and 1.10 m aside"
std::string shift_text(const DVec3& shift) {
    constexpr double least_told = 0.01;
    const double aside = std::hypot(shift.x, shift.y);
    std::string text = aside < least_told ? "" : fmt::format("{:.2f} m aside", aside);
    if (std::abs(shift.z) < least_told) return text;
    return text +
           fmt::format("{}{:.2f} m {}", text.empty() ? "" : " and ", std::abs(shift.z), shift.z > 0 ? "up" : "down");
}

}  // namespace

Judged SiteJudge::judge_cell(const Spawn& spawn, std::vector<SpawnFinding>& findings) {
    const Position given = stated_position(*spawn.row);
    const Room* stated = cells_.find(given.cell).room;
    if (!spawn.position) {
        // The whole map has terrain, so a player's file merely lacks this part of it.
        const bool ends_outdoors = given.cell.is_landcell() || (stated != nullptr && stated->seen_outside);
        if (ends_outdoors && normalise_outdoors(given.cell.landblock(), given.frame.origin))
            return Judged::landblock_absent;
        add_spawn_finding(findings, spawn, FindingKind::no_cell, why_no_cell(cells_, given));
        return Judged::wholly;
    }
    const DVec3 test_point = spawn_test_point(spawn.model, spawn.weenie->scale, given.frame);
    if (!given.cell.is_indoor() ||
        (stated != nullptr && (stated->holds(wide(given.frame.origin)) || stated->holds(test_point)))) {
        return Judged::wholly;
    }
    const CellId cell = spawn.position->cell;
    SpawnFinding& found = add_spawn_finding(findings, spawn, FindingKind::wrong_cell, "it is in " + to_string(cell));
    found.finding.details.push_back({"right_cell", cell, ""});
    // In another landblock it would also need another guid, and would lose its links.
    if (cell.landblock() == given.cell.landblock()) found.right_cell = cell;
    return Judged::wholly;
}

void SiteJudge::judge_trial(const Spawn& spawn, const SpawnTrial& trial, std::vector<SpawnFinding>& findings) {
    const auto add = [&](FindingKind kind, double size, std::string why) -> Finding& {
        SpawnFinding& found = add_spawn_finding(findings, spawn, kind, std::move(why));
        found.trial = trial;
        found.finding.size = size;
        return found.finding;
    };
    if (!trial.rests_at) {
        add(FindingKind::no_room, 0, lost_children_text(*cells_.world().population(), spawn));
        return;
    }
    if (const double moved = trial.distance_moved(); moved > SpawnTrials::max_displacement) {
        add(FindingKind::displaced, moved, "it is moved " + shift_text(displacement(trial.start, *trial.rests_at)))
            .details = {{"distance", moved, ""},
                        {"displaced_to", trial.rests_at->frame.origin, ""},
                        {"displaced_teleloc", teleloc(*trial.rests_at), ""}};
    }
    const Weenie& weenie = *spawn.weenie;
    if ((weenie.state & physics_state::gravity) == 0 || weenie.server_only || weenie.type == weenie_type::hook) return;
    if (const std::optional<float> height = trials_.height_of_fall(spawn, trial)) {
        constexpr double any_fall = 1'000;
        const bool has_end = std::isfinite(*height);
        add(FindingKind::floating, has_end ? *height : any_fall,
            has_end ? fmt::format("the nearest surface is {:.2f} m below it", *height) : "no surface is below it")
            .details = {{"height", has_end ? Detail::Value(double{*height}) : Detail::Value(std::nullopt), ""}};
    }
}

void SiteJudge::judge_doorways(const Spawn& spawn, std::vector<SpawnFinding>& findings) {
    const Weenie& weenie = *spawn.weenie;
    if (weenie.is_door() || weenie.traits.creature || weenie.server_only) return;
    const Object object = make_spawned_object(cells_.world(), spawn);
    const std::optional<Doorway> doorway = object.is_solid() ? doorways_.blocked_by(object) : std::nullopt;
    if (!doorway) return;
    add_spawn_finding(findings, spawn, FindingKind::blocks_doorway,
                      fmt::format("it is the way from {} {}", to_string(doorway->room),
                                  doorway->leads_to ? "to " + to_string(doorway->leads_to) : "outdoors"))
        .finding.details = {{"room", doorway->room, ""},
                            {"leads_to", doorway->leads_to, ""},
                            {"walk_teleloc", teleloc(doorway->before), ""}};
}

SiteVerdict SiteJudge::judge(const Spawn& spawn, std::vector<SpawnFinding>& findings) {
    if (spawn.unusable_model == DropReason::over_limit) return {Judged::body_refused};
    if (spawn.unusable_model) {
        add_spawn_finding(findings, spawn, FindingKind::missing_setup, why_unusable(spawn));
        return {};
    }
    const PoseRequest& pose = spawn.weenie->pose;
    if (cells_.world().rest_pose(*spawn.model, pose).lacks_table)
        add_spawn_finding(findings, spawn, FindingKind::missing_motion_table,
                          "it names " + to_string(pose.motion_table));
    const Judged judged = judge_cell(spawn, findings);
    if (!spawn.position) return {judged};

    const Result<SpawnTrial> trial = trials_.place(spawn);
    if (!trial) return {Judged::body_refused};
    judge_trial(spawn, *trial, findings);
    if (trial->rests_at) judge_doorways(spawn, findings);
    return {Judged::wholly, *trial};
}

}  // namespace datscope
