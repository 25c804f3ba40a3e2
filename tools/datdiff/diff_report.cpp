#include "tools/datdiff/diff_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "datscope/dat/record_type.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/record_json.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t records_per_piece = 256;

template <class Enum>
std::size_t slot(Enum value) {
    return static_cast<std::size_t>(value);
}

using StatusCounts = std::array<std::uint64_t, record_statuses.size()>;

StatusCounts count_statuses(const RecordDiff& records) {
    StatusCounts counts{};
    for (const RecordChange& change : records.changes) ++counts[slot(change.status)];
    return counts;
}

struct CollisionCounts {
    std::uint64_t landblocks = 0;
    std::uint64_t changes = 0;
    std::array<std::array<std::uint64_t, effects.size()>, subjects.size()> by_subject{};

    CollisionCounts() = default;
    explicit CollisionCounts(const LandblockDiff& block) : landblocks(1), changes(block.changes.size()) {
        for (const CollisionChange& change : block.changes) {
            for (const Effect effect : change.effects) ++by_subject[slot(change.subject)][slot(effect)];
        }
    }

    void add(const CollisionCounts& more) {
        landblocks += more.landblocks;
        changes += more.changes;
        for (const ChangeSubject subject : subjects) {
            for (const Effect effect : effects) by_subject[slot(subject)][slot(effect)] += more.of(subject, effect);
        }
    }
    std::uint64_t of(ChangeSubject subject, Effect effect) const { return by_subject[slot(subject)][slot(effect)]; }
};

/// Has `format` turn each landblock's changes into something on any thread, and `deliver` take those in order.
template <class Format, class Deliver>
RecordUsers trace(Context& context, const Compared& compared, CollisionCounts& counts, const Format& format,
                  const Deliver& deliver) {
    return require(diff_collision(compared.worlds, compared.records, context.survey_options("Comparing landblocks"),
                                  [&](const LandblockDiff& block) -> Delivery {
                                      return [&, more = CollisionCounts(block), formatted = format(block)] {
                                          counts.add(more);
                                          deliver(formatted);
                                      };
                                  }));
}

Coverage coverage_of(const Compared& compared) {
    const std::uint64_t records = compared.records.equal + compared.records.changes.size();
    Coverage coverage;
    coverage.judged(
        "records", records,
        fmt::format("the bytes of {}, and collision wherever one that differs is used", counted(records, "record")));
    const auto is_fault = [](const Problem& problem) { return problem.severity != Severity::note; };
    const auto faults =
        static_cast<std::uint64_t>(std::ranges::count_if(compared.worlds.a.problems().problems(), is_fault) +
                                   std::ranges::count_if(compared.worlds.b.problems().problems(), is_fault));
    coverage.left_alone(
        "damaged_records", faults,
        fmt::format("whatever {} of the two pairs took away; standard error has more", counted(faults, "fault")));
    return coverage;
}

void write_summary(JsonWriter& json, const Compared& compared, const CollisionCounts& counts) {
    const RecordDiff& records = compared.records;
    const StatusCounts statuses = count_statuses(records);
    json.begin_object().field("equal", records.equal);
    for (const RecordStatus status : record_statuses) json.field(name_of(status), statuses[slot(status)]);
    json.field("judged", coverage_of(compared));
    json.field("collision_changes", counts.changes).field("landblocks", counts.landblocks);
    json.key("by_subject").begin_object();
    for (const ChangeSubject subject : subjects) {
        json.key(name_of(subject)).begin_object();
        for (const Effect effect : effects) json.field(name_of(effect), counts.of(subject, effect));
        json.end_object();
    }
    json.end_object().end_object();
}

void write_pair(JsonWriter& json, const std::string& folder, const World& world) {
    json.begin_object().field("folder", folder).field("problems", world.problems().problems()).end_object();
}

std::string more_text(std::uint64_t left_out) {
    return fmt::format("  and {} more; --show N or --json lists them\n\n", with_commas(left_out));
}

std::string types_table(const RecordDiff& records) {
    std::map<std::pair<DatKind, std::string_view>, StatusCounts> by_type;
    for (const RecordChange& change : records.changes) {
        ++by_type[{change.dat, type_name(change.dat, change.id)}][slot(change.status)];
    }
    TextTable table({"file", "type", ">added", ">removed", ">changed", ">unreadable"});
    for (const auto& [type, counts] : by_type) {
        std::vector<TextTable::Cell> row{type.first, type.second};
        for (const std::uint64_t count : counts) row.push_back(with_commas(count));
        table.add_row(row);
    }
    return table.text();
}

std::string effects_table(const CollisionCounts& counts) {
    TextTable table({"subject", "effect", ">count"});
    for (const ChangeSubject subject : subjects) {
        for (const Effect effect : effects) {
            if (const std::uint64_t count = counts.of(subject, effect)) {
                table.add_row({subject, effect, with_commas(count)});
            }
        }
    }
    return table.text();
}

std::string records_text(const Compared& compared, const RecordUsers& users, std::size_t shown) {
    const StatusCounts counts = count_statuses(compared.records);
    std::string text = "Records:";
    for (const RecordStatus status : record_statuses) {
        if (counts[slot(status)] > 0)
            text += fmt::format(" {} {},", with_commas(counts[slot(status)]), name_of(status));
    }
    text += fmt::format(" {} equal\n", with_commas(compared.records.equal));

    // What an edit changed says more than what it added, so that comes first if not all can be shown.
    const std::vector<RecordChange>& changes = compared.records.changes;
    std::size_t left = shown;
    for (const bool in_both : {true, false}) {
        for (const RecordChange& change : changes) {
            const bool is_one_sided = change.status == RecordStatus::added || change.status == RecordStatus::removed;
            if (left == 0 || is_one_sided == in_both) continue;
            text += record_change_text(compared.worlds, change, users);
            --left;
        }
    }
    if (changes.size() > shown) text += more_text(changes.size() - shown) + types_table(compared.records);
    return text;
}

}  // namespace

void write_diff_fields(Context& context, Report& report, JsonWriter& json, const Compared& compared) {
    const auto append = [&](const std::string& values) {
        json.raw(values);
        report.send_long_json();
    };
    json.key("collision").begin_array();
    CollisionCounts counts;
    const auto format = [](const LandblockDiff& block) {
        JsonWriter values;
        for (const CollisionChange& change : block.changes) write_collision_change(values, block, change);
        return values.take_text();
    };
    const RecordUsers users = trace(context, compared, counts, format, append);

    json.end_array().key("records").begin_array();
    const std::span<const RecordChange> changes = compared.records.changes;
    const std::size_t piece_count = (changes.size() + records_per_piece - 1) / records_per_piece;
    const SurveyOptions options = context.survey_options("Comparing fields");
    run_in_order(piece_count, options.jobs, [&](std::size_t piece) -> Delivery {
        const std::size_t end = std::min(changes.size(), (piece + 1) * records_per_piece);
        JsonWriter values;
        for (std::size_t i = piece * records_per_piece; i < end; ++i) {
            write_record_change(values, compared.worlds, changes[i], users);
        }
        return [&, end, text = values.take_text()] {
            append(text);
            if (options.progress) options.progress(end, changes.size());
        };
    });
    json.end_array();

    write_pair(json.key("a"), compared.folders.a, compared.worlds.a);
    write_pair(json.key("b"), compared.folders.b, compared.worlds.b);
    write_summary(json.key("summary"), compared, counts);
}

std::string diff_text(Context& context, const Compared& compared, std::size_t shown) {
    if (compared.records.changes.empty())
        return fmt::format("No difference in {}.\n", counted(compared.records.equal, "record")) +
               coverage_of(compared).text();
    CollisionCounts counts;
    std::vector<std::string> kept;
    std::atomic<std::size_t> wanted = shown;  // Only ever falls, so a worker that sees an old value formats too much.
    const auto format = [&](const LandblockDiff& block) {
        std::vector<std::string> texts(std::min(block.changes.size(), wanted.load()));
        for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = collision_change_text(block, block.changes[i]);
        return texts;
    };
    const RecordUsers users = trace(context, compared, counts, format, [&](const std::vector<std::string>& texts) {
        std::copy_n(texts.begin(), std::min(texts.size(), wanted.load()), std::back_inserter(kept));
        wanted = shown - kept.size();
    });

    std::string text = records_text(compared, users, shown);
    text += counts.changes == 0 ? "\nCollision: no change\n"
                                : fmt::format("\nCollision: {} in {}\n", counted(counts.changes, "change"),
                                              counted(counts.landblocks, "landblock"));
    for (const std::string& change : kept) text += change;
    if (counts.changes > shown) text += more_text(counts.changes - shown) + effects_table(counts);
    return text + "\n" + coverage_of(compared).text() +
           fmt::format("Whether a player can still use it all: dataudit layout --dats {} --against {}\n",
                       path_argument(compared.folders.b, "DIR_B"), path_argument(compared.folders.a, "DIR_A"));
}

}  // namespace datscope::tools
