// datls --entries and --extract
#include <fmt/compile.h>
#include <zlib.h>

#include "datscope/dat/record_type.hpp"
#include "libdat/support/text.hpp"
#include "tools/cli/record_lookup.hpp"
#include "tools/datls/listing.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/json/printable.hpp"

namespace datscope::tools {
namespace {

/// Prints entries, a good many at a time.
class EntryPrinter {
public:
    EntryPrinter(Context& context, bool with_checksums)
        : world_(context.world()),
          out_(context.out()),
          as_json_(context.wants_json()),
          with_checksums_(with_checksums) {}

    void print(DatKind dat, const Entry& entry) {
        const std::optional<Hex> crc = with_checksums_ ? checksum(dat, entry) : std::nullopt;
        if (as_json_) {
            add_json(dat, entry, crc);
        } else {
            add_text(dat, entry, crc);
        }
        if (json_.text().size() + text_size_ > batch_size) flush();
    }

    void flush() {
        out_.write_json(json_.text());
        out_.write({text_.data(), text_size_});
        json_.clear_text();
        text_size_ = 0;
    }

private:
    static constexpr std::size_t batch_size = 60'000;
    static constexpr std::size_t longest_line = 200;

    std::optional<Hex> checksum(DatKind dat, const Entry& entry) {
        const Result<ByteView> bytes = world_.dats().file(dat).read(entry, buffer_);
        if (bytes) return Hex{static_cast<std::uint32_t>(crc32(0, bytes->data(), static_cast<uInt>(bytes->size())))};
        world_.problems().report(bytes.error());
        return std::nullopt;
    }

    void add_json(DatKind dat, const Entry& entry, const std::optional<Hex>& crc) {
        json_.begin_object()
            .field("dat", dat)
            .field("id", Hex{entry.id.value()})
            .field("type", type_name(dat, entry.id))
            .field("size", entry.size)
            .field("compressed", entry.compressed)
            .field("iteration", entry.iteration);
        if (with_checksums_) json_.field("crc32", crc);
        json_.end_object().end_line();
    }

    /// Separated by tabs, for `cut` and for spreadsheets.
    void add_text(DatKind dat, const Entry& entry, const std::optional<Hex>& crc) {
        char* at = fmt::format_to(text_.data() + text_size_, FMT_COMPILE("{}\t0x{:08X}\t{}\t{}\t{}"), name_of(dat),
                                  entry.id.value(), type_name(dat, entry.id), entry.size, entry.iteration);
        if (with_checksums_)
            at = crc ? fmt::format_to(at, FMT_COMPILE("\t0x{:08X}"), crc->value)
                     : fmt::format_to(at, FMT_COMPILE("\t-"));
        if (entry.compressed) at = fmt::format_to(at, FMT_COMPILE("\tcompressed"));
        *at++ = '\n';
        text_size_ = static_cast<std::size_t>(at - text_.data());
    }

    const World& world_;
    Output& out_;
    bool as_json_;
    bool with_checksums_;
    Bytes buffer_;
    JsonWriter json_;
    std::vector<char> text_ = std::vector<char>(batch_size + longest_line);
    std::size_t text_size_ = 0;
};

}  // namespace

void print_entries(Context& context, const std::vector<std::string>& types, bool with_checksums) {
    const auto is_wanted = type_filter(types);
    EntryPrinter printer(context, with_checksums);
    for (const DatKind dat : {DatKind::portal, DatKind::cell}) {
        require(context.dats().file(dat).for_each_entry(RecordId(0), RecordId(0xFFFFFFFF), [&](const Entry& entry) {
            if (types.empty() || is_wanted(dat, entry.id)) printer.print(dat, entry);
        }));
    }
    printer.flush();
}

void extract_records(Context& context, const std::vector<std::string>& ids, std::optional<DatKind> dat) {
    std::vector<FoundRecord> records;
    records.reserve(ids.size());
    for (const std::string& text : ids) records.push_back(require_record(context, text, dat));

    const std::filesystem::path folder = context.output_folder();
    Output listing;
    Bytes buffer;
    for (const auto& [file, entry] : records) {
        const Result<ByteView> bytes = context.dats().file(file).read(entry, buffer);
        if (!bytes) {
            context.world().problems().report(bytes.error());
            continue;
        }
        const std::filesystem::path path = folder / fmt::format("{:08X}.bin", entry.id.value());
        write_file(path, {reinterpret_cast<const char*>(bytes->data()), bytes->size()});
        listing.write(printable_line(to_utf8(path)) + "\n");
    }
    listing.commit();
}

}  // namespace datscope::tools
