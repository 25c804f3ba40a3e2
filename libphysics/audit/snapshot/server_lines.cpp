#include "libphysics/audit/snapshot/server_lines.hpp"

#include <algorithm>
#include <map>

#include "libphysics/audit/client_findings.hpp"
#include "libphysics/audit/spawns/spawn_trials.hpp"
#include "libphysics/geometry/point_index.hpp"
#include "libphysics/world/registrar.hpp"

namespace datscope {
namespace {

Spawn spawn_of(const World& world, const Object& object) {
    return {.row = world.population()->instance(object.guid()),
            .weenie = object.weenie,
            .model = object.model,
            .position = object.position()};
}

bool is_guid_of_row(std::uint32_t guid) {
    return guid >> 28 == 0x7;
}

class ServerLineJudge {
public:
    ServerLineJudge(CellLocator& cells, ServerLineCounts& counts, const FindingSink& report)
        : cells_(cells), trials_(cells), counts_(counts), report_(report) {}

    /// False if the line may well be of some other object, and is not judged.
    bool judge(const SnapshotObject& line, const Object& object) {
        const bool is_named = line.guid == object.guid();
        if (!line.from_shapes && line.model != object.model_id) return judge_other_model(line, object);
        std::optional<Position> place = place_of(line, object);
        if (!place && !is_named && (line.guid != 0 || object.weenie->traits.creature)) return false;
        if (!place && object.weenie->traits.creature && line.from_shapes) return false;
        ++counts_.judged;
        const bool has_walked = !place && object.weenie->traits.creature;
        if (has_walked) {
            ++counts_.moved_creatures;
            place = {object.home, line.frame};
        }
        if (!line.from_shapes && (!place || !same_scale(line.scale.value_or(object.scale), object.scale))) {
            Finding finding = misplaced(finding_about(object, FindingKind::misplaced),
                                        place.value_or(object.position()).frame, line.frame);
            if (line.scale) finding.retail.scale = object.scale;
            finding.client.scale = line.scale;
            report(line, std::move(finding));
            return true;
        }
        const Object sent = as_the_line_has_it(line, object, place.value_or(object.position()));
        if (!has_its_shapes(line, sent)) {
            std::optional<Finding> finding = judge_shapes(sent, blocking_shapes(sent), *line.shapes);
            if (finding && line.shapes->empty()) mention_open_doors(sent, *finding);
            report(line, std::move(finding));
        }
        if (line.cells && sent.is_solid() && !has_walked) report(line, judge_cells(sent, *line.cells));
        return true;
    }

    void judge_left_over(const SnapshotObject& line, LandblockId block) {
        const bool is_foreign = line.guid != 0 && (!is_guid_of_row(line.guid) ||
                                                   cells_.world().population()->instance(line.guid) != nullptr);
        if (is_foreign || (line.shapes && line.shapes->empty())) {
            ++counts_.strangers;
            return;
        }
        ++counts_.judged;
        Finding finding = phantom_object(cells_, block, line.model,
                                         line.from_shapes ? Frame{narrow(middle_of(*line.shapes))} : line.frame);
        finding.object_kind = ObjectKind::server;
        finding.message = "Its guid is that of a row, and the server's data has no such row.";
        if (line.guid == 0) {
            finding.severity = Severity::note;
            finding.message =
                std::string(cells_.world().server().creatures ? "No row places it here."
                                                              : "No row places it here, creatures apart.") +
                " Without its guid it cannot be told from a player, loot or a monster.";
        }
        report(line, std::move(finding));
    }

    void report(const SnapshotObject& line, std::optional<Finding> finding) const {
        if (!finding) return;
        finding->id = line.id;
        finding->details.push_back(line_detail(line.line));
        report_(std::move(*finding));
    }

private:
    /// A creature can be given another body, and a hook takes that of what hangs on it.
    bool judge_other_model(const SnapshotObject& line, const Object& object) {
        if (object.weenie->traits.creature || object.weenie->type == weenie_type::hook) return false;
        ++counts_.judged;
        Finding finding = finding_about(object, FindingKind::wrong_shape);
        finding.message = "Your client has another model for it than its weenie names.";
        finding.why = "the line has " + to_string(line.model);
        report(line, std::move(finding));
        return true;
    }

    /// An open door blocks nothing, and a client may list its shapes or not.
    static bool has_its_shapes(const SnapshotObject& line, const Object& sent) {
        return !line.shapes || compare_shapes(shapes_of(sent), *line.shapes).empty() ||
               (line.shapes->empty() && !sent.is_solid());
    }

    /// Nobody knows which doors players have used, so a door may be either way.
    Object as_the_line_has_it(const SnapshotObject& line, const Object& object, const Position& place) {
        Spawn spawn = spawn_of(cells_.world(), object);
        spawn.position = place;
        const bool is_open = object.is_open().value_or(false);
        Object sent = make_spawned_object(cells_.world(), spawn);
        sent.cells = Registrar(cells_).cells_of(sent);
        set_door(cells_.world(), sent, is_open);
        if (!object.weenie->is_door() || has_its_shapes(line, sent)) return sent;
        Object toggled = sent;
        set_door(cells_.world(), toggled, !is_open);
        return !line.shapes->empty() && has_its_shapes(line, toggled) ? toggled : sent;
    }

    /// Where the line has it, if that is at its row, where ACE's placement leaves it, or under that after a fall.
    std::optional<Position> place_of(const SnapshotObject& line, const Object& object) {
        const auto is_at = [&](const Position& place) {
            return line.from_shapes ? has_its_shapes(line, as_the_line_has_it(line, object, place))
                                    : same_frame(line.frame, place.frame);
        };
        if (is_at(object.position())) return object.position();
        const Spawn spawn = spawn_of(cells_.world(), object);
        const Result<SpawnTrial> trial = trials_.place(spawn);
        if (!trial || !trial->rests_at || trial->rests_at->cell.landblock() != object.landblock()) return std::nullopt;
        Position place = *trial->rests_at;
        if (!trial->stands && trial->body.flags.gravity && !line.from_shapes) {
            const float furthest = trials_.height_of_fall(spawn, *trial).value_or(0) + SpawnTrials::max_height;
            float& height = place.frame.origin.z;
            height = std::clamp(line.frame.origin.z, height - furthest, height);
        }
        return is_at(place) ? std::optional(place) : std::nullopt;
    }

    CellLocator& cells_;
    SpawnTrials trials_;
    ServerLineCounts& counts_;
    const FindingSink& report_;
};

/// The object's position in the landblock's list, for each line that has one: by its guid, or else the nearest.
std::map<std::size_t, std::size_t> pair_server_lines(const std::vector<Object>& objects,
                                                     std::span<const SnapshotObject> lines) {
    std::map<std::uint32_t, std::size_t> by_guid;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (objects[index].weenie != nullptr) by_guid[objects[index].guid()] = index;
    }
    std::map<std::size_t, std::size_t> pairs;
    std::vector<bool> is_taken(objects.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (const auto named = by_guid.find(lines[line].guid); named != by_guid.end())
            is_taken[pairs[line] = named->second] = true;
    }
    for (const bool by_shapes : {false, true}) {
        std::vector<std::size_t> free_lines, free_objects;
        std::vector<GroupedPoint> line_points, object_points;
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const SnapshotObject& given = lines[line];
            if (given.from_shapes != by_shapes || pairs.contains(line) || is_guid_of_row(given.guid)) continue;
            free_lines.push_back(line);
            line_points.push_back(
                {given.model.value(), by_shapes ? middle_of(*given.shapes) : wide(given.frame.origin)});
        }
        for (const auto& [guid, index] : by_guid) {
            const Object& object = objects[index];
            if (is_taken[index] || (by_shapes && shapes_of(object).empty())) continue;
            free_objects.push_back(index);
            object_points.push_back({by_shapes ? 0 : object.model_id.value(),
                                     by_shapes ? middle_of(shapes_of(object)) : wide(object.frame.origin())});
        }
        for (const auto& [line, object] : pair_nearest_first(line_points, object_points, misplaced_reach,
                                                             [](std::size_t, std::size_t) { return true; }))
            is_taken[pairs[free_lines[line]] = free_objects[object]] = true;
    }
    return pairs;
}

}  // namespace

void judge_server_lines(CellLocator& cells, const LandblockObjects& block, std::span<const SnapshotObject> lines,
                        std::vector<Witnessed>& seen, ServerLineCounts& counts, const FindingSink& report) {
    if (lines.empty()) return;
    if (block.structure->is_empty()) {
        counts.strangers += lines.size();
        return;
    }
    const std::map<std::size_t, std::size_t> pairs = pair_server_lines(block.objects, lines);
    ServerLineJudge judge(cells, counts, report);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const SnapshotObject& line = lines[index];
        const auto pair = pairs.find(index);
        const Object* object = pair != pairs.end() ? &block.objects[pair->second] : nullptr;
        if (object != nullptr && seen[pair->second].paired) {
            ++counts.judged;
            judge.report(line, finding_about(*object, FindingKind::duplicate_object));
        } else if (object != nullptr && judge.judge(line, *object)) {
            seen[pair->second].paired = true;
        } else {
            judge.judge_left_over(line, block.structure->id);
        }
    }
}

bool is_always_sent(CellLocator& cells, const Object& object) {
    if (object.weenie->traits.creature) return false;
    const Result<SpawnTrial> trial = SpawnTrials(cells).place(spawn_of(cells.world(), object));
    return trial && trial->rests_at;
}

void mention_open_doors(const Object& object, Finding& finding) {
    if (object.is_open() == false)
        finding.why = "if a player had opened it, say so with --open " + to_string(RecordId(object.guid()));
}

}  // namespace datscope
