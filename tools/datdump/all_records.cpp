// datdump --records

#include "tools/cli/record_lookup.hpp"
#include "tools/datdump/dump.hpp"
#include "tools/json/record_json.hpp"

namespace datscope::tools {
namespace {

/// Consecutive entries of one file, few enough that their text stays in the processor's cache.
struct Batch {
    DatKind dat;
    std::span<const Entry> entries;
};

void split_into_batches(DatKind dat, std::span<const Entry> entries, std::vector<Batch>& batches) {
    constexpr std::size_t batch_bytes = 32 << 10;
    while (!entries.empty()) {
        std::size_t count = 0;
        for (std::size_t bytes = 0; count < entries.size() && bytes < batch_bytes; ++count)
            bytes += entries[count].size;
        batches.push_back({dat, entries.first(count)});
        entries = entries.subspan(count);
    }
}

std::vector<Entry> wanted_entries(const DatFile& file, const std::vector<std::string>& types) {
    const auto has_wanted_type = type_filter(types);
    std::vector<Entry> entries;
    require(file.for_each_entry(RecordId(0), RecordId(0xFFFFFFFF), [&](const Entry& entry) {
        const RecordType type = type_of(file.kind(), entry.id);
        if (types.empty() ? !is_physics_record(type) : !has_wanted_type(file.kind(), entry.id)) return;
        if (!has_parser(file.kind(), entry.id)) {
            refuse(std::string(type_name(file.kind(), entry.id)) +
                   " records have no part in collision; datls --extract gives their bytes");
        }
        entries.push_back(entry);
    }));
    return entries;
}

}  // namespace

void dump_all_records(Context& context, const std::vector<std::string>& types) {
    const World& world = context.world();
    const std::vector<Entry> portal = wanted_entries(world.dats().portal, types);
    const std::vector<Entry> cell = wanted_entries(world.dats().cell, types);
    std::vector<Batch> batches;
    split_into_batches(DatKind::portal, portal, batches);
    split_into_batches(DatKind::cell, cell, batches);

    Output& out = context.out();
    const SurveyOptions survey = context.survey_options("records");
    std::size_t done = 0;
    run_in_order(batches.size(), survey.jobs, [&](std::size_t index) -> Delivery {
        const Batch& batch = batches[index];
        JsonWriter json;
        Bytes buffer;
        for (const Entry& entry : batch.entries) {
            const Result<ByteView> bytes = world.dats().file(batch.dat).read(entry, buffer);
            if (const std::optional<ParsedRecord> record = parse_reporting_damage(world, batch.dat, entry.id, bytes)) {
                write_record_fields(json.begin_object(), *record);
                json.end_object().end_line();
            }
        }
        return [&, text = json.take_text(), count = batch.entries.size()] {
            out.write_json(text);
            done += count;
            if (survey.progress) survey.progress(done, portal.size() + cell.size());
        };
    });
}

}  // namespace datscope::tools
