#include "tools/openac/resolve_line.hpp"

#include <array>

#include "libphysics/openac/entity_ids.hpp"
#include "tools/openac/log_fields.hpp"

namespace datscope::tools {
namespace {

constexpr std::string_view tag = "[resolve] ";
constexpr float half_of_last_decimal = 0.0005F;

bool truth(LogFields& fields, std::string_view key) {
    constexpr std::array<std::string_view, 2> words{"False", "True"};
    return fields.choice(key, words) == 1;
}

void read_outcome(LogFields& fields, CaptureRecord& record) {
    constexpr std::array<std::string_view, 3> planes{"none", "valid", "lastKnown"};
    constexpr std::array<std::string_view, 2> hits{"no", "yes"};
    RecordedMove& move = record.move;
    move.parts.cell = fields.has("cell=");
    move.client = {
        MoveStatus::ok,
        {{move.parts.cell ? CellId(fields.hex("cell=")) : move.start.position.cell, {fields.vector("out=")}}}};
    move.ground_unknown = truth(fields, "groundedIn=");

    // A plane that is only remembered does not say whether the mover is on the ground.
    const std::string_view plane = fields.has("cp=") ? planes[fields.choice("cp=", planes)] : "lastKnown";
    move.parts.on_ground = plane != "lastKnown";
    move.client.state.on_walkable = plane == "valid";
    if (fields.choice("hit=", hits) == 1) {
        move.parts.normal = fields.has("n=");
        move.client.collision_normal = move.parts.normal ? fields.vector("n=") : Vec3();
        if (fields.has("obj=") && entity_kind(fields.hex("obj=")) == ObjectKind::server)
            record.hit_server_object = fields.hex("obj=");
    }
    // After a transition that failed, the rest of the line is of the attempt and not of the mover.
    if (fields.has("ok=") && !truth(fields, "ok=")) move.parts = {false, false, false, false};
}

Result<CaptureRecord> read_move(std::string_view text) {
    if (text.find(tag) != std::string_view::npos)
        return failure(Cause::bad_input, "[resolve]: it runs on into another, as when a line end is lost");
    // Both halves have a cell=.
    const std::size_t middle = std::min(text.find(" out="), text.size());
    LogFields asked(text.substr(0, middle)), outcome(text.substr(middle));
    CaptureRecord record{.entity = asked.hex("ent="), .has_body = false};
    RecordedMove& move = record.move;
    move.rounding = half_of_last_decimal;
    move.mover.flags = player_flags;
    move.start.position.frame.origin = asked.vector("in=");
    move.start.position.cell = CellId(asked.hex("cell="));
    move.target = asked.vector("tgt=");
    read_outcome(outcome, record);
    const Result<void> read = asked.outcome().and_then([&] { return outcome.outcome(); });
    if (!read) return failure(Cause::bad_input, "[resolve]: " + read.error().message);
    if (move.client.collision_normal && outcome.has("cp=") && !outcome.has("obj=") && !outcome.has("walkable=")) {
        return failure(Cause::bad_input,
                       "[resolve]: it ends before it says what was hit, as if cut at a console's width");
    }
    return record;
}

}  // namespace

std::optional<Result<CaptureRecord>> parse_resolve_line(std::string_view line) {
    std::string storage;
    line = without_colours(line, storage);
    const std::size_t at = line.find(tag);
    if (at == std::string_view::npos || (at > 0 && !line.substr(at + tag.size()).starts_with("ent=")))
        return std::nullopt;
    return read_move(line.substr(at + tag.size()));
}

}  // namespace datscope::tools
