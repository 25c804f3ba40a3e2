// datprobe at --places

#include <fmt/core.h>

#include <array>
#include <map>
#include <numeric>

#include "datscope/physics/place_text.hpp"
#include "libdat/support/text.hpp"
#include "tools/datprobe/at_report.hpp"
#include "tools/io/text_input.hpp"
#include "tools/io/text_table.hpp"
#include "tools/places/place_file.hpp"

namespace datscope::tools {
namespace {

/// The first fault that a line has.
enum class Status : std::uint8_t {
    unreadable,
    absent_landblock,
    spawn_fault,
    no_cell,
    wrong_cell,
    off_floor,
    does_not_fit,
    ok
};

struct StatusWords {
    std::string_view key;
    std::string_view counted_as;
};

constexpr std::array<StatusWords, 8> status_words{{{"unreadable", "unreadable"},
                                                   {"absent_landblock", "in a landblock that the DATs lack"},
                                                   {"spawn_fault", "where the weenie's own body has a finding"},
                                                   {"no_cell", "in no cell"},
                                                   {"wrong_cell", "in the wrong cell"},
                                                   {"off_floor", "far above or below any floor"},
                                                   {"does_not_fit", "where a player does not fit"},
                                                   {"ok", "sound"}}};

using Counts = std::array<std::uint64_t, status_words.size()>;

struct CheckedLine {
    PastedPlace place;
    AtAnswer check;
    std::optional<PastedSpawn> spawn;             ///< If there is one, a player's body does not matter.
    std::optional<std::uint32_t> untried_weenie;  ///< Of a "couldn't spawn" line without a `spawn`.
};

Result<CheckedLine> check_line(QueryRunner& runner, const World& world, const PlaceOrigin& origin,
                               Result<PastedPlace> place) {
    if (!place) return failure(place.error());
    return runner.run(AtQuery{.position = place->position, .own_guid = origin.guid}).map([&](AtAnswer check) {
        auto spawn = origin.spawn ? try_spawn_line(world, *origin.spawn, place->position) : std::nullopt;
        if (spawn && spawn->tried.verdict.judged != Judged::wholly) spawn.reset();
        const auto untried = origin.spawn && !spawn ? std::optional(origin.spawn->wcid) : std::nullopt;
        return CheckedLine{std::move(*place), std::move(check), std::move(spawn), untried};
    });
}

Status status_of(const Result<CheckedLine>& line) {
    if (!line) return Status::unreadable;
    const AtAnswer& check = line->check;
    if (check.landblock_is_absent) return Status::absent_landblock;
    if (line->spawn) return line->spawn->has_fault() ? Status::spawn_fault : Status::ok;
    if (!check.held) return Status::no_cell;
    if (line->place.cell_stated && check.cell_is_wrong()) return Status::wrong_cell;
    if (check.off_floor) return Status::off_floor;
    return check.player && !check.player->start.fits() ? Status::does_not_fit : Status::ok;
}

/// Nothing for a sound place without notes, or for one in an absent landblock.
std::string line_text(std::uint64_t number, const Result<CheckedLine>& line) {
    std::string text;
    const auto add = [&](const std::string& words) { text += fmt::format("line {}: {}\n", number, words); };
    if (!line) {
        add(line.error().message);
        return text;
    }
    const AtAnswer& check = line->check;
    if (check.landblock_is_absent) return text;
    if (line->spawn) {
        add(spawn_verdict_text(*line->spawn));
        if (line->spawn->has_fault() && check.held && check.cell_is_wrong())
            text += fmt::format("  try {}\n", teleloc(check.position()));
        return text;
    }
    if (line->place.cell_stated && check.cell_is_wrong()) add(wrong_cell_text(check));
    if (!line->place.cell_stated && !check.held) add("no cell holds the point");
    if (check.off_floor) add(off_floor_text(*check.off_floor));
    const bool misfit = check.player && !check.player->start.fits();
    if (misfit) add("a player " + fit_text(*check.player));
    if (misfit && check.player->would_fit) {
        text += fmt::format("  use {}\n", teleloc(*check.player->would_fit));
    } else if (!text.empty()) {
        text += fmt::format("  {} {}\n", misfit || !check.held || check.off_floor ? "see" : "use",
                            teleloc(check.position()));
    }
    if (line->untried_weenie)
        add(fmt::format("note: only a player is tried, and not weenie {}", *line->untried_weenie));
    for (const std::string& note : line->place.notes) add("note: " + note);
    return text;
}

void add_line(WalkScene& scene, std::uint64_t number, const Result<CheckedLine>& line) {
    const std::string title = fmt::format("line {}", number);
    if (line) {
        const std::string_view status = status_words[static_cast<std::size_t>(status_of(line))].counted_as;
        add_place(scene, std::string(status), title, line->check, line->place.cell_stated);
        if (line->spawn) add_spawn(scene, *line->spawn);
    } else {
        scene.leave_out(title + ": " + line.error().message);
    }
}

void write_line(JsonWriter& json, std::uint64_t number, const Result<CheckedLine>& line) {
    json.begin_object().field("line", number);
    json.field("status", status_words[static_cast<std::size_t>(status_of(line))].key);
    if (line) write_check_fields(json, line->place, line->check);
    if (line && line->spawn) json.field("spawn", *line->spawn);
    if (!line) json.field("error", line.error().message);
    json.end_object();
}

std::string counts_text(const Counts& counts, std::uint64_t total) {
    std::vector<std::string> parts;
    for (std::size_t status = counts.size(); status-- > 0;) {
        if (counts[status] > 0)
            parts.push_back(fmt::format("{} {}", with_commas(counts[status]), status_words[status].counted_as));
    }
    return fmt::format("{}: {}.\n", counted(total, "place"), joined(parts, ", "));
}

struct AbsentLandblock {
    std::uint64_t first_line = 0;
    std::uint64_t places = 0;
};

using AbsentLandblocks = std::map<LandblockId, AbsentLandblock>;

/// The one that the point is over, if the stated one is there.
LandblockId absent_landblock_of(const World& world, const Position& given) {
    const LandblockId stated = given.cell.landblock();
    return world.structure(stated)->is_empty() ? stated : position_of(stated, CellId(), given.frame).cell.landblock();
}

std::string absent_text(const AbsentLandblocks& absent) {
    return joined(absent, "", [](const auto& entry) {
        const auto& [landblock, use] = entry;
        return fmt::format("landblock {} is absent from the DATs: {}, from line {}\n", to_string(landblock),
                           counted(use.places, "place"), use.first_line);
    });
}

Coverage coverage_of(const Counts& counts, std::uint64_t total, const PlaceFileTally& tally,
                     std::uint64_t untried_spawns, const World& world) {
    const std::uint64_t unreadable = counts[static_cast<std::size_t>(Status::unreadable)];
    const std::uint64_t absent = counts[static_cast<std::size_t>(Status::absent_landblock)];
    Coverage coverage;
    coverage.judged("places", total - unreadable - absent, counted(total - unreadable - absent, "place"));
    coverage.judged("rows", tally.rows);
    coverage.left_alone("unreadable_lines", unreadable,
                        counted(unreadable, "line or row", "lines or rows") + " that cannot be read");
    coverage.left_alone("absent_landblocks", absent, counted(absent, "place") + " where the DATs lack the landblock");
    coverage.left_alone("rows_without_cell", tally.rows_without_cell,
                        counted(tally.rows_without_cell, "row") + " of cell 0, which is no place in the world");
    coverage.left_alone("unsupported_statements", tally.unsupported,
                        fmt::format("{} that may set places other than by VALUES, from line {}",
                                    counted(tally.unsupported, "statement"), tally.first_unsupported_line));
    coverage.left_alone(
        "spawn_bodies", untried_spawns,
        fmt::format(
            "the bodies of {}, where only a player was tried; a weenie needs its SQL, by --server, and its landblock",
            counted(untried_spawns, "\"couldn't spawn\" line")));
    coverage.left_alone(world);
    return coverage;
}

void write_counts(JsonWriter& json, const Counts& counts, std::uint64_t total, const Coverage& coverage) {
    json.key("summary").begin_object().field("places", total).field("judged", coverage);
    for (std::size_t status = 0; status < counts.size(); ++status) {
        if (static_cast<Status>(status) != Status::spawn_fault || counts[status] > 0)
            json.field(status_words[status].key, counts[status]);
    }
    json.end_object();
}

}  // namespace

void check_places(Context& context, const std::string& file, std::optional<LandblockId> center) {
    TextInput input = context.input(file);
    const World& world = context.world();
    QueryRunner runner(world);
    Report report(context, "places");
    Counts counts{};
    AbsentLandblocks absent;
    std::uint64_t untried_spawns = 0;
    const auto check = [&](const PlaceOrigin& origin, Result<PastedPlace> place) {
        const std::uint64_t number = origin.line;
        const Result<CheckedLine> line = check_line(runner, world, origin, std::move(place));
        if (line && line->untried_weenie) ++untried_spawns;
        ++counts[static_cast<std::size_t>(status_of(line))];
        if (status_of(line) == Status::absent_landblock) {
            ++absent.try_emplace(absent_landblock_of(world, line->check.given), AbsentLandblock{number})
                  .first->second.places;
        }
        report.tell({[&] { return line_text(number, line); }, [&](JsonWriter& json) { write_line(json, number, line); },
                     [&](WalkScene& scene) { add_line(scene, number, line); }});
    };
    report.begin_list("places");
    const PlaceFileTally tally = require(for_each_place(input, world, {center}, check));
    report.end_list();

    const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    if (total == 0) {
        refuse(
            fmt::format("{} has no places; write one on each line, or give SQL with rows of landblock_instance or "
                        "weenie_properties_position",
                        input.name()));
    }
    if (counts[static_cast<std::size_t>(Status::ok)] != total) context.found_something();
    const Coverage coverage = coverage_of(counts, total, tally, untried_spawns, world);
    context.hold_to(coverage);
    report.finish({[&] { return absent_text(absent) + counts_text(counts, total) + coverage.text(); },
                   [&](JsonWriter& json) { write_counts(json, counts, total, coverage); }});
    if (counts[static_cast<std::size_t>(Status::unreadable)] == total) {
        context.out().commit();
        refuse(input.name() + " has nothing to judge: no line of it is a place");
    }
}

}  // namespace datscope::tools
