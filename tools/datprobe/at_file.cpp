// datprobe at --places

#include <fmt/core.h>

#include <array>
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
enum class Status : std::uint8_t { unreadable, no_cell, wrong_cell, does_not_fit, ok };

struct StatusWords {
    std::string_view key;
    std::string_view counted_as;
};

constexpr std::array<StatusWords, 5> status_words{{{"unreadable", "unreadable"},
                                                   {"no_cell", "in no cell"},
                                                   {"wrong_cell", "in the wrong cell"},
                                                   {"does_not_fit", "where a player does not fit"},
                                                   {"ok", "sound"}}};

using Counts = std::array<std::uint64_t, status_words.size()>;

struct CheckedLine {
    PastedPlace place;
    AtAnswer check;
};

Result<CheckedLine> check_line(QueryRunner& runner, Result<PastedPlace> place) {
    if (!place) return failure(place.error());
    return runner.run(AtQuery{place->position}).map([&](AtAnswer check) {
        return CheckedLine{std::move(*place), std::move(check)};
    });
}

Status status_of(const Result<CheckedLine>& line) {
    if (!line) return Status::unreadable;
    const AtAnswer& check = line->check;
    if (!check.held) return Status::no_cell;
    if (line->place.cell_stated && check.cell_is_wrong()) return Status::wrong_cell;
    return check.player && !check.player->start.fits() ? Status::does_not_fit : Status::ok;
}

/// Nothing for a sound place without notes.
std::string line_text(std::uint64_t number, const Result<CheckedLine>& line) {
    std::string text;
    const auto add = [&](const std::string& words) { text += fmt::format("line {}: {}\n", number, words); };
    if (!line) {
        add(line.error().message);
        return text;
    }
    const AtAnswer& check = line->check;
    if (line->place.cell_stated && check.cell_is_wrong()) add(wrong_cell_text(check));
    if (!line->place.cell_stated && !check.held) add("no cell holds the point");
    const bool misfit = check.player && !check.player->start.fits();
    if (misfit) add("a player " + fit_text(*check.player));
    if (misfit && check.player->would_fit) {
        text += fmt::format("  use {}\n", teleloc(*check.player->would_fit));
    } else if (!text.empty()) {
        text += fmt::format("  {} {}\n", misfit || !check.held ? "see" : "use", teleloc(check.position()));
    }
    for (const std::string& note : line->place.notes) add("note: " + note);
    return text;
}

void add_line(WalkScene& scene, std::uint64_t number, const Result<CheckedLine>& line) {
    const std::string title = fmt::format("line {}", number);
    if (line) {
        const std::string_view status = status_words[static_cast<std::size_t>(status_of(line))].counted_as;
        add_place(scene, std::string(status), title, line->check, line->place.cell_stated);
    } else {
        scene.leave_out(title + ": " + line.error().message);
    }
}

void write_line(JsonWriter& json, std::uint64_t number, const Result<CheckedLine>& line) {
    json.begin_object().field("line", number);
    json.field("status", status_words[static_cast<std::size_t>(status_of(line))].key);
    if (line) write_check_fields(json, line->place, line->check);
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

void write_counts(JsonWriter& json, const Counts& counts, std::uint64_t total) {
    json.key("summary").begin_object().field("places", total);
    for (std::size_t status = 0; status < counts.size(); ++status) json.field(status_words[status].key, counts[status]);
    json.end_object();
}

}  // namespace

void check_places(Context& context, const std::string& file, std::optional<LandblockId> center) {
    TextInput input = require(TextInput::open(file));
    QueryRunner runner(context.world());
    Report report(context, "places");
    Counts counts{};
    report.begin_list("places");
    require(for_each_place(input, context.world(), {center}, [&](std::uint64_t number, Result<PastedPlace> place) {
        const Result<CheckedLine> line = check_line(runner, std::move(place));
        ++counts[static_cast<std::size_t>(status_of(line))];
        report.tell({[&] { return line_text(number, line); }, [&](JsonWriter& json) { write_line(json, number, line); },
                     [&](WalkScene& scene) { add_line(scene, number, line); }});
    }));
    report.end_list();

    const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    if (total == 0) refuse(fmt::format("{} has no places; write one on each line", input.name()));
    if (counts[static_cast<std::size_t>(Status::ok)] != total) context.found_something();
    report.finish(
        {[&] { return counts_text(counts, total); }, [&](JsonWriter& json) { write_counts(json, counts, total); }});
}

}  // namespace datscope::tools
