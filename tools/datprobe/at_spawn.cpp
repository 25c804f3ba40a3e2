#include "tools/datprobe/at_spawn.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/query_json.hpp"
#include "tools/json/world_json.hpp"
#include "tools/report/finding_format.hpp"

namespace datscope::tools {
namespace {

/// What the findings do not say. Empty if they say all.
std::string spawn_outcome(const SiteVerdict& verdict) {
    if (verdict.judged == Judged::landblock_absent)
        return "It is not tried: the DATs lack that landblock, or part of it.";
    if (verdict.judged == Judged::body_refused)
        return "It is not tried: its position, its scale or its spheres are past the limits.";
    if (!verdict.trial || !verdict.trial->rests_at) return "";
    return fmt::format("It fits among the DATs' objects, at {}", teleloc(*verdict.trial->rests_at));
}

}  // namespace

bool PastedSpawn::has_fault() const {
    return std::ranges::any_of(tried.findings,
                               [](const SpawnFinding& found) { return found.finding.severity != Severity::note; });
}

std::optional<PastedSpawn> try_spawn_line(const World& world, const SpawnLine& line, const Position& position) {
    const Weenie* weenie = world.population() != nullptr ? world.population()->weenie(line.wcid) : nullptr;
    if (weenie == nullptr) return std::nullopt;
    return PastedSpawn{weenie, line.guid, try_spawn(world, *weenie, line.guid, position)};
}

std::optional<PastedSpawn> try_pasted_spawn(Context& context, const SpawnLine& line, const Position& position) {
    if (std::optional<PastedSpawn> spawn = try_spawn_line(context.world(), line, position)) return spawn;
    if (context.world().population() != nullptr)
        refuse(fmt::format("the server's data has no weenie {}; add its SQL with another --server", line.wcid));
    context.say(
        fmt::format("note: only a player is tried; add --server PATH to try weenie {} with its own body", line.wcid));
    return std::nullopt;
}

std::string spawn_verdict_text(const PastedSpawn& spawn) {
    const std::string name = instance_text(spawn.weenie, spawn.weenie->wcid, spawn.guid);
    if (!spawn.has_fault())
        return name + " fits among the DATs' objects; a creature or object that was there at the time may be the cause";
    return name + ": " + joined(spawn.tried.findings, "; ", [](const SpawnFinding& found) {
               return fmt::format("{}: {}", name_of(found.finding.kind), with_trial(found).why);
           });
}

std::string spawn_text(const PastedSpawn& spawn) {
    const std::optional<SpawnTrial>& trial = spawn.tried.verdict.trial;
    std::string text = fmt::format("Spawn   {}\n", instance_text(spawn.weenie, spawn.weenie->wcid, spawn.guid));
    const auto add_line = [&](const std::string& line) {
        text += line.empty() ? "" : fmt::format("        {}\n", line);
    };
    if (trial && trial->rests_at) add_line(spawn_body_text(*spawn.weenie, trial->body));
    for (const SpawnFinding& found : spawn.tried.findings) {
        const Finding finding = with_trial(found);
        add_line(fmt::format("{}: {}", name_of(finding.kind), finding.message));
        if (!finding.why.empty()) add_line("  " + finding.why);
    }
    add_line(spawn_outcome(spawn.tried.verdict));
    if (trial && trial->rests_at)
        add_line(
            "ACE also tests the creatures and objects that are there at the time, so one of those may be the cause.");
    return text;
}

void write_json(JsonWriter& json, const PastedSpawn& spawn) {
    const SiteVerdict& verdict = spawn.tried.verdict;
    const std::optional<Position> rests_at = verdict.trial ? verdict.trial->rests_at : std::nullopt;
    write_weenie_fields(json.begin_object().field("guid", Hex{spawn.guid}), *spawn.weenie);
    json.field("setup", spawn.weenie->setup).field("scale", spawn.weenie->scale);
    json.field("fits", verdict.judged == Judged::wholly ? std::optional(rests_at.has_value()) : std::nullopt);
    json.field("rests_at", rests_at).objects("findings", spawn.tried.findings, [&](const SpawnFinding& found) {
        write_finding_fields(json, with_trial(found));
        json.field("accepted", std::nullopt);
    });
    json.end_object();
}

void add_spawn(WalkScene& scene, const PastedSpawn& spawn) {
    SceneNote note{.group = "The spawn",
                   .title = instance_text(spawn.weenie, spawn.weenie->wcid, spawn.guid),
                   .text = spawn_outcome(spawn.tried.verdict)};
    for (const SpawnFinding& found : spawn.tried.findings) {
        const Finding finding = with_trial(found);
        note.facts.push_back({std::string(name_of(finding.kind)), finding.why.empty() ? finding.message : finding.why});
    }
    if (spawn.tried.verdict.trial) mark_trial(scene, note, *spawn.tried.verdict.trial);
    if (!note.marks.empty()) note.subject = note.marks.front().item;
    scene.add_note(std::move(note));
}

}  // namespace datscope::tools
