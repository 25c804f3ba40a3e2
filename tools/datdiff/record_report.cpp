// One differing record, as JSON and as text.
#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/datdiff/diff_report.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/json_diff.hpp"
#include "tools/json/record_json.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t max_json_fields = 1000, max_json_value = 4096;
constexpr std::size_t max_text_fields = 8, max_text_value = 160, max_text_users = 12;

/// One side of a changed record.
struct Version {
    Bytes bytes;
    std::string json;  ///< Empty if it has no parser or cannot be parsed.
};

Version read_version(const World& world, const RecordChange& change) {
    const DatFile& file = world.dats().file(change.dat);
    const std::optional<Entry> entry = require(file.find(change.id));
    if (!entry) refuse(fmt::format("{} changed during the comparison; run again", file_name_of(change.dat)));
    Bytes buffer;
    const ByteView bytes = require(file.read(*entry, buffer));
    Version version{{bytes.begin(), bytes.end()}};

    const RecordType type = type_of(change.dat, change.id);
    if (type == RecordType::other && !has_parser(change.dat, change.id)) return version;
    JsonWriter json;
    if (type != RecordType::iteration) {
        const std::optional<ParsedRecord> record = parse_reporting_damage(world, change.dat, change.id, bytes);
        if (!record) return version;
        write_record_fields(json.begin_object(), *record);
    } else if (const auto iteration = file.iteration()) {
        json.begin_object().field("iteration", *iteration);
    } else {
        world.problems().report(iteration.error());
        return version;
    }
    version.json = json.end_object().take_text();
    return version;
}

class Comparison {
public:
    Comparison(BothSides<const World&> worlds, const RecordChange& change)
        : before(read_version(worlds.a, change)), after(read_version(worlds.b, change)) {}

    bool is_parsed() const { return !before.json.empty() && !after.json.empty(); }
    /// They point into this.
    std::vector<FieldChange> fields() const {
        return is_parsed() ? diff_json(before.json, after.json) : std::vector<FieldChange>();
    }
    std::ptrdiff_t first_difference() const {
        return std::ranges::mismatch(before.bytes, after.bytes).in1 - before.bytes.begin();
    }

    Version before;
    Version after;
};

/// Null for a record that is not traced.
const std::vector<LandblockId>* users_of(const RecordChange& change, const RecordUsers& users) {
    const auto found = users.find(change.id);
    return change.dat == DatKind::portal && found != users.end() ? &found->second : nullptr;
}

RecordStatus status_of(const FieldChange& field) {
    if (field.before.empty()) return RecordStatus::added;
    return field.after.empty() ? RecordStatus::removed : RecordStatus::changed;
}

void write_comparison(JsonWriter& json, const Comparison& comparison) {
    json.field("size_before", comparison.before.bytes.size()).field("size_after", comparison.after.bytes.size());
    json.field("first_difference", comparison.first_difference());
    if (!comparison.is_parsed()) {
        json.key("field_count").null().key("fields").null();
        return;
    }
    const std::vector<FieldChange> fields = comparison.fields();
    json.field("field_count", fields.size());
    json.objects("fields", first_of(fields, max_json_fields), [&](const FieldChange& field) {
        json.field("field", field.path).field("change", status_of(field));
        for (const auto& [key, value] : {std::pair("before", field.before), std::pair("after", field.after)}) {
            if (!value.empty() && value.size() <= max_json_value) json.key(key).raw(value);
        }
    });
}

std::string field_text(const FieldChange& field) {
    const RecordStatus status = status_of(field);
    if (std::max(field.before.size(), field.after.size()) > max_text_value) {
        return fmt::format("{} {}", field.path, name_of(status));
    }
    if (status == RecordStatus::changed) return fmt::format("{}: {} -> {}", field.path, field.before, field.after);
    return fmt::format("{} {}: {}{}", field.path, name_of(status), field.before, field.after);
}

std::string comparison_text(const Comparison& comparison) {
    const std::vector<FieldChange> fields = comparison.fields();
    if (fields.empty()) {
        return fmt::format("    {} -> {} bytes, first different at byte {}{}\n", comparison.before.bytes.size(),
                           comparison.after.bytes.size(), comparison.first_difference(),
                           comparison.is_parsed() ? ", in no field that datdump --records shows" : "");
    }
    std::string text;
    for (const FieldChange& field : first_of(fields, max_text_fields)) text += "    " + field_text(field) + "\n";
    if (fields.size() > max_text_fields) {
        text += fmt::format("    and {}\n", counted(fields.size() - max_text_fields, "more field"));
    }
    return text;
}

std::string users_text(const std::vector<LandblockId>& users) {
    if (users.empty()) return ", used by no landblock";
    return fmt::format(", used by {}: {}{}", counted(users.size(), "landblock"),
                       joined(first_of(users, max_text_users), " "), users.size() > max_text_users ? " ..." : "");
}

}  // namespace

void write_record_change(JsonWriter& json, BothSides<const World&> worlds, const RecordChange& change,
                         const RecordUsers& users) {
    json.begin_object().field("dat", change.dat).field("id", Hex{change.id.value()});
    json.field("type", type_name(change.dat, change.id)).field("change", change.status);
    if (const std::vector<LandblockId>* blocks = users_of(change, users)) json.field("used_by", *blocks);
    if (change.status == RecordStatus::changed) write_comparison(json, Comparison(worlds, change));
    json.end_object();
}

std::string record_change_text(BothSides<const World&> worlds, const RecordChange& change, const RecordUsers& users) {
    std::string text = fmt::format("  {} {} {} {}", name_of(change.dat), type_name(change.dat, change.id),
                                   to_string(change.id), name_of(change.status));
    if (const std::vector<LandblockId>* blocks = users_of(change, users)) text += users_text(*blocks);
    text += '\n';
    return change.status == RecordStatus::changed ? text + comparison_text(Comparison(worlds, change)) : text;
}

}  // namespace datscope::tools
