// datls without options
#include <fmt/core.h>

#include <map>

#include "datscope/dat/record_type.hpp"
#include "libdat/support/text.hpp"
#include "tools/datls/listing.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {
namespace {

struct Total {
    std::uint64_t entries = 0;
    std::uint64_t bytes = 0;
};

struct Overview {
    const DatFile& file;
    std::optional<std::int32_t> iteration;
    std::uint64_t entries = 0;
    std::map<std::string_view, Total> by_type;
};

Overview overview_of(const World& world, DatKind dat) {
    Overview overview{world.dats().file(dat)};
    require(overview.file.for_each_entry(RecordId(0), RecordId(0xFFFFFFFF), [&](const Entry& entry) {
        Total& total = overview.by_type[type_name(dat, entry.id)];
        ++total.entries;
        total.bytes += entry.size;
        ++overview.entries;
    }));
    if (const auto iteration = overview.file.iteration()) {
        overview.iteration = *iteration;
    } else {
        world.problems().report(iteration.error());
    }
    return overview;
}

void write_fields(JsonWriter& json, const Overview& overview) {
    const DatHeader& header = overview.file.header();
    json.field("dat", overview.file.kind())
        .field("path", to_utf8(overview.file.path()))
        .field("iteration", overview.iteration)
        .field("file_size", header.file_size)
        .field("block_size", header.block_size)
        .field("subset", header.subset)
        .field("free_blocks", header.free_block_count)
        .field("engine_version", header.engine_version)
        .field("game_version", header.game_version)
        .field("minor_version", header.minor_version)
        .field("entries", overview.entries);
    json.objects("types", overview.by_type, [&](const auto& type) {
        json.field("type", type.first).field("entries", type.second.entries).field("bytes", type.second.bytes);
    });
}

std::string text_of(const Overview& overview) {
    const DatHeader& header = overview.file.header();
    TextTable table({"type", ">entries", ">bytes"});
    for (const auto& [name, total] : overview.by_type)
        table.add_row({name, with_commas(total.entries), with_commas(total.bytes)});
    return fmt::format(
        "{}\n  iteration {}; {}; {} in blocks of {}, {} free; versions: engine {}, game {}, minor {}\n{}",
        to_utf8(overview.file.path()), overview.iteration ? std::to_string(*overview.iteration) : "unknown",
        counted(overview.entries, "entry", "entries"), counted(overview.file.bytes().size(), "byte"), header.block_size,
        with_commas(header.free_block_count), header.engine_version, header.game_version, header.minor_version,
        table.text());
}

}  // namespace

void print_overview(Context& context) {
    const std::array files{overview_of(context.world(), DatKind::portal), overview_of(context.world(), DatKind::cell)};
    const auto write = [&](JsonWriter& json) {
        json.objects("files", files, [&](const Overview& overview) { write_fields(json, overview); });
    };
    Report(context, "overview").finish({[&] { return joined(files, "\n", text_of); }, write});
}

}  // namespace datscope::tools
