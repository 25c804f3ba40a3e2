#include "tools/cli/record_lookup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "datscope/dat/id_text.hpp"
#include "datscope/dat/record_type.hpp"
#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"
#include "tools/openac/entity_text.hpp"

namespace datscope::tools {
namespace {

std::vector<FoundRecord> find_in_pair(const DatPair& dats, RecordId id, std::optional<DatKind> only) {
    std::vector<FoundRecord> found;
    for (const DatKind dat : {DatKind::portal, DatKind::cell}) {
        if (only && dat != only) continue;
        if (const std::optional<Entry> entry = require(dats.file(dat).find(id))) found.push_back({dat, *entry});
    }
    return found;
}

Result<ParsedRecord> parse_by_type(DatKind dat, RecordId id, ByteView bytes) {
    const auto widened = [](auto&& record) { return ParsedRecord(std::forward<decltype(record)>(record)); };
    if (is_motion_table(dat, id)) return parse_motion_table(id, bytes).map(widened);
    return parse_any(dat, id, bytes).map([&](AnyRecord&& any) { return std::visit(widened, std::move(any)); });
}

/// What the user may have meant by an id that names no record.
std::string advice(Context& context, std::uint32_t id) {
    if (std::string entity = entity_suggestion(context.world(), id); !entity.empty()) return entity;
    if (id <= 0xFFFF) return fmt::format("; for the landblock, write --landblock {:04X}", id);
    if (CellId(id).is_landcell()) {
        return fmt::format("; a landcell is not stored, so ask for its landblock: --landblock {:04X} --cell 0x{:08X}",
                           id >> 16, id);
    }
    return "; datls --entries lists what the files hold";
}

}  // namespace

void add_dat_choice_option(Command& command, std::optional<std::string>& choice) {
    command.option("--dat", "portal|cell", choice, "Which file is meant, for an id that is in both");
}

std::optional<DatKind> parse_dat_choice(const std::optional<std::string>& choice) {
    if (!choice) return std::nullopt;
    for (const DatKind dat : {DatKind::portal, DatKind::cell}) {
        if (lower_case(*choice) == name_of(dat)) return dat;
    }
    refuse(fmt::format("--dat takes portal or cell, not '{}'; a folder goes after --dats", excerpt(*choice)));
}

FoundRecord require_record(Context& context, std::string_view text, std::optional<DatKind> only) {
    const auto records = [&](std::uint32_t id) { return find_in_pair(context.dats(), RecordId(id), only); };
    const std::uint32_t id =
        is_entity_text(text)
            ? model_record(context.entity(text).object->model_id).value()
            : require(parse_id(text, [&](std::uint32_t reading) { return !records(reading).empty(); }));
    const std::vector<FoundRecord> found = records(id);
    if (found.empty()) {
        refuse(fmt::format("0x{:08X}: missing_record: it is {}{}", id,
                           only ? fmt::format("not in {}", file_name_of(*only)) : "in neither file",
                           advice(context, id)));
    }
    if (found.size() > 1 && !is_entity_text(text)) {
        refuse(fmt::format("0x{:08X} is in both files ({} and {}); add --dat portal or --dat cell", id,
                           type_name(DatKind::portal, RecordId(id)), type_name(DatKind::cell, RecordId(id))));
    }
    return found.front();
}

std::optional<ParsedRecord> parse_reporting_damage(const World& world, DatKind dat, RecordId id,
                                                   const Result<ByteView>& bytes) {
    Result<ParsedRecord> record = bytes ? parse_by_type(dat, id, *bytes) : failure(bytes.error());
    const auto trailing = [dat](const RecordBase& base) { return trailing_bytes_problem(dat, base); };
    if (const auto problem = record ? std::visit(trailing, *record) : record.error()) world.problems().report(*problem);
    if (!record) return std::nullopt;
    if (const auto problem = std::visit([](const auto& parsed) { return bad_frame_problem(parsed); }, *record)) {
        world.report_unswept(*problem);
    }
    return std::move(*record);
}

std::function<bool(DatKind, RecordId)> type_filter(const std::vector<std::string>& names) {
    const std::vector<std::string_view> known = type_names();
    std::vector<std::string_view> wanted;
    for (const std::string& name : names) {
        const auto found = std::ranges::find(known, lower_case(name));
        if (found == known.end()) {
            refuse(fmt::format("there is no record type '{}'; datls lists the types, such as gfxobj, setup and envcell",
                               excerpt(name)));
        }
        wanted.push_back(*found);
    }
    return [wanted](DatKind dat, RecordId id) {
        return wanted.empty() || std::ranges::find(wanted, type_name(dat, id)) != wanted.end();
    };
}

}  // namespace datscope::tools
