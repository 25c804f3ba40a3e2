#include "tools/datprobe/replayer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "datscope/dat/id_text.hpp"
#include "datscope/physics/query.hpp"
#include "tools/cli/place_options.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

/// Of a log that are told apart. A busy town has some dozens.
constexpr std::size_t max_movers = 10'000;

RecordedMove with_body(RecordedMove move, const Mover& body) {
    move.mover.foot = body.foot;
    move.mover.head = body.head;
    return move;
}

}  // namespace

Replayer::Replayer(Context& context, const ReplayCommandOptions& options)
    : context_(&context),
      cells_(context.world()),
      to_go_(context.world()),
      resolver_(context.world()),
      center_(resolve_center(options.center)) {
    if (options.tolerance && *options.tolerance < 0)
        refuse("--tolerance is a distance in metres, and cannot be negative");
    settings_ = {options.tolerance.value_or(settings_.tolerance), options.trace};
    summary.has_server = context.world().population() != nullptr;
    summary.center_given = center_.has_value();
    summary.tolerance = settings_.tolerance;
    resolver_.set_admission([](std::uint32_t /*house*/) { return Admission::admitted; });
    if (options.entity) {
        entity_ = options.entity->starts_with('0') ? std::nullopt : parse_decimal(*options.entity);
        if (!entity_) entity_ = parse_hex(*options.entity);
        if (!entity_) refuse("--entity takes a mover's id, such as 0x000F4240 from a log or 1000000 from a capture");
    }

    const World& world = context.world();
    if (options.setup) {
        const auto exists = [&](std::uint32_t id) { return world.model(RecordId(id)) != nullptr; };
        body_ = require(resolve_mover(world, {.setup = RecordId(require(parse_id(*options.setup, exists)))}));
    } else if (const Result<Mover> player = resolve_mover(world, {})) {
        player_ = *player;
    }
}

Result<std::optional<ReplayDifference>> Replayer::run(const CaptureRecord& record, std::uint64_t line) {
    if (entity_ && record.entity != entity_) {
        ++summary.of_other_movers;
        return std::nullopt;
    }
    const Result<LandblockId> center = center_for(record.move.start.position, line);
    if (!center) return failure(center.error());
    Result<RecordedMove> move = complete(record, *center);
    if (!move) return failure(move.error());
    // A creature must not meet itself where it was spawned.
    if (summary.has_server) move->mover.guid = record.entity.value_or(0);
    if (record.hit_server_object && !find_server_object(context_->world(), *record.hit_server_object)) {
        ++summary.against_server_objects;
        return std::nullopt;
    }

    Result<ReplayedMove> replayed = replay(resolver_, *move, settings_);
    if (!replayed) return failure(replayed.error());
    count_record(record, *center, line);
    if (replayed->disagreements.empty()) return std::nullopt;

    if (summary.different++ == 0) summary.first_different_line = line;
    ++summary.by_cause[name_of(replayed->cause)];
    const ReplayDifference::Places to_go{to_go_(move->start.position), to_go_(move->client.state.position),
                                         to_go_(replayed->retail.state.position)};
    return ReplayDifference{line,  record.tick,          record.entity, *center,
                            *move, std::move(*replayed), to_go,         record.has_body && agrees_as_player(*move)};
}

/// It is inferred for each record, because a client moves its centre and a file can hold several runs.
Result<LandblockId> Replayer::center_for(const Position& start, std::uint64_t line) {
    cells_.release_if_large();
    if (!cells_.find(start.cell).is_present()) {
        return failure(Cause::missing_record, fmt::format("the DATs have no cell {}", to_string(start.cell)));
    }
    const std::optional<LandblockId> inferred = infer_center(cells_, start.frame.origin, start.cell);
    if (center_ && inferred && inferred != center_ && !std::exchange(doubted_center_, true)) {
        context_->say(fmt::format("warning: line {} fits the centre {}, not {}; leave out --center to infer it", line,
                                  to_string(*inferred), to_string(*center_)));
    }
    if (center_ || inferred) return center_ ? *center_ : *inferred;
    return failure(Cause::bad_input, fmt::format("under no centre is {} near cell {}", point_text(start.frame.origin),
                                                 to_string(start.cell)));
}

/// With what the options and the mover's previous line supply.
Result<RecordedMove> Replayer::complete(const CaptureRecord& record, LandblockId center) {
    RecordedMove move = localise(record, center);
    if (record.has_body) return body_ ? with_body(move, *body_) : move;
    if (!body_ && !player_) {
        return failure(Cause::missing_record, "the DATs have no Setup for the player; name the mover's with --setup");
    }
    move.mover = body_ ? *body_ : *player_;
    if (const auto latest = latest_normals_.extract(*record.entity)) move.possible_sliding_normal = latest.mapped();
    if (move.client.collision_normal && latest_normals_.size() < max_movers)
        latest_normals_[*record.entity] = *move.client.collision_normal;
    return move;
}

void Replayer::count_record(const CaptureRecord& record, LandblockId center, std::uint64_t line) {
    ++summary.replayed;
    const RecordedParts& parts = record.move.parts;
    if (parts.cell) ++summary.with_cell;
    if (parts.on_ground) ++summary.with_on_ground;
    if (parts.hit && parts.normal) ++summary.with_normal;
    if (!record.has_body && summary.logged_movers.size() < max_movers) summary.logged_movers.insert(*record.entity);
    const auto use = std::ranges::find(summary.centers, center, &CenterUse::center);
    ++(use != summary.centers.end() ? *use : summary.centers.emplace_back(CenterUse{center, line})).records;
}

bool Replayer::agrees_as_player(const RecordedMove& move) {
    if (!player_ || !move.mover.flags.player) return false;
    const Result<ReplayedMove> again = replay(resolver_, with_body(move, *player_), {settings_.tolerance});
    return again && again->disagreements.empty();
}

}  // namespace datscope::tools
