#include "tools/datprobe/at_places.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "tools/cli/scene_output.hpp"
#include "tools/datprobe/at_report.hpp"
#include "tools/datprobe/scenes.hpp"
#include "tools/formats/id_text.hpp"
#include "tools/formats/text_input.hpp"
#include "tools/formats/text_table.hpp"
#include "tools/formats/words.hpp"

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
    Place place;
    PlaceCheck check;
};

/// A blank line, a table's border, a comment in the manner of scripts, SQL or C, or a heading. Every place has a digit,
/// so a line without one is a heading if it comes before the first place or lists the columns of an INSERT.
bool is_remark(const TextLine& line, bool before_first_place) {
    if (line.too_long) return false;
    const std::size_t start = line.text.find_first_not_of(" \t");
    if (line.text.find_first_not_of(" \t+-=|,;") == std::string_view::npos) return true;
    const std::string_view text = line.text.substr(start);
    if (text.starts_with('#') || text.starts_with("--") || text.starts_with("//")) return true;
    return text.find_first_of("0123456789") == std::string_view::npos &&
           (before_first_place || lower_case(text).starts_with("insert into"));
}

/// Follows an exported SQL file, as ACE keeps one for each landblock, to tell which lines were never meant for places.
class SqlExport {
public:
    /// Takes each line in turn. True for a comment, a DELETE, and the rows of a table with no cell or origin.
    bool expects_no_place(std::string_view line) {
        const std::string text = lower_case(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
        if (text.starts_with("/*")) return text.find("teleloc") == std::string::npos;
        if (text.starts_with("insert into")) {
            const std::string_view head = std::string_view(text).substr(0, text.find("values"));
            const auto has = [&](std::string_view word) { return head.find(word) != std::string_view::npos; };
            in_other_table_ = has("(") && !has("cell") && !has("origin");
        } else if (!text.starts_with("values") && !text.starts_with(',')) {
            in_other_table_ = false;
        }
        return in_other_table_ || text.starts_with("delete from");
    }

private:
    bool in_other_table_ = false;
};

Result<CheckedLine> check_line(PlaceChecker& checker, const TextLine& line, const PlaceSetting& setting) {
    Result<Place> place =
        line.whole_text().and_then([&](std::string_view text) { return read_place(checker.cells(), text, setting); });
    if (!place) return failure(place.error());
    Result<PlaceCheck> check = checker.check(place->position);
    if (!check) return failure(check.error());
    return CheckedLine{std::move(*place), std::move(*check)};
}

Status status_of(const Result<CheckedLine>& line) {
    if (!line) return Status::unreadable;
    const PlaceCheck& check = line->check;
    if (!check.held) return Status::no_cell;
    if (line->place.cell_stated && check.cell_is_wrong()) return Status::wrong_cell;
    return check.player && !check.player->placed.fits() ? Status::does_not_fit : Status::ok;
}

/// Nothing for a sound place without notes.
std::string line_text(std::uint64_t number, const Result<CheckedLine>& line) {
    std::string text;
    const auto add = [&](const std::string& words) { text += fmt::format("line {}: {}\n", number, words); };
    if (!line) {
        add(line.error().message);
        return text;
    }
    const PlaceCheck& check = line->check;
    if (line->place.cell_stated && check.cell_is_wrong()) add(wrong_cell_text(check));
    if (!line->place.cell_stated && !check.held) add("no cell holds the point");
    const bool misfit = check.player && !check.player->placed.fits();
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

std::string counts_text(const Counts& counts, std::uint64_t total) {
    std::string text = counted(total, "place") + ":";
    for (std::size_t status = counts.size(); status-- > 0;) {
        if (counts[status] == 0) continue;
        text += fmt::format("{} {} {}", text.ends_with(':') ? "" : ",", with_commas(counts[status]),
                            status_words[status].counted_as);
    }
    return text + ".\n";
}

}  // namespace

void check_places(Context& context, const std::string& file, std::optional<LandblockId> center) {
    TextInput input = require(TextInput::open(file));
    PlaceChecker checker(context.world());
    const bool as_json = context.wants_json();
    std::optional<WalkScene> scene;
    if (wants_scene(context)) scene.emplace(context.world(), scene_title("datprobe", context));
    JsonWriter json;
    json.begin_object().field("schema", "datscope.places/1").key("places").begin_array();

    Counts counts{};
    SqlExport sql;
    while (const std::optional<TextLine> line = require(input.next_line())) {
        const bool may_lack_place = sql.expects_no_place(line->text);
        if (is_remark(*line, counts == Counts{})) continue;
        const Result<CheckedLine> checked = check_line(checker, *line, {center});
        if (!checked && may_lack_place) continue;
        const auto status = static_cast<std::size_t>(status_of(checked));
        ++counts[status];
        if (scene) {
            add_line(*scene, line->number, checked);
            continue;
        }
        if (!as_json) {
            context.out().write(line_text(line->number, checked));
            continue;
        }
        json.begin_object().field("line", line->number).field("status", status_words[status].key);
        if (checked) write_check_fields(json, checked->place, checked->check);
        if (!checked) json.field("error", checked.error().message);
        context.out().write_json(json.end_object().text());
        json.clear_text();
    }

    const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
    if (total == 0) refuse(fmt::format("{} has no places; write one on each line", input.name()));
    if (counts[static_cast<std::size_t>(Status::ok)] != total) context.found_something();
    if (scene) {
        write_scene(context, std::move(*scene));
        return;
    }
    if (!as_json) {
        context.out().write(counts_text(counts, total));
        return;
    }
    json.end_array().key("summary").begin_object().field("places", total);
    for (std::size_t status = 0; status < counts.size(); ++status) json.field(status_words[status].key, counts[status]);
    context.out().write_json(json.end_object().end_object().end_line().text());
}

}  // namespace datscope::tools
