#include "tools/cli/record_lookup.hpp"
#include "tools/datls/listing.hpp"

namespace datscope::tools {
namespace {

struct Options {
    bool entries = false;
    std::vector<std::string> types;
    bool checksums = false;
    bool extract = false;
    std::vector<std::string> ids;
    std::optional<std::string> dat;
    std::optional<std::string> uses;
};

void run(Context& context, const Options& options) {
    const bool lists = options.entries || options.checksums || !options.types.empty();
    if (options.uses) {
        if (lists || options.extract || !options.ids.empty() || options.dat)
            refuse("--uses takes one id, and does not go with --entries, --type, --crc32, --extract or --dat");
        return print_uses(context, *options.uses);
    }
    if (options.extract && lists) refuse("give --extract or --entries, not both");
    if (options.extract && options.ids.empty()) refuse("name the records to extract: datls --extract ID... -o DIR");
    if (!options.extract && (!options.ids.empty() || options.dat)) {
        refuse("ids and --dat go with --extract; a folder goes after --dats, and datdump ID prints a record");
    }
    if (options.extract) return extract_records(context, options.ids, parse_dat_choice(options.dat));
    if (lists) return print_entries(context, options.types, options.checksums);
    print_overview(context);
}

void define(Command& tool) {
    auto& options = tool.action(run);
    tool.flag("--entries", options.entries, "One line for each entry, portal file first, in ascending id");
    tool.option("--type", "T", options.types, "Only entries of this type, such as gfxobj; repeatable");
    tool.flag("--crc32", options.checksums, "Add the CRC-32 of each entry's inflated bytes");
    tool.flag("--extract", options.extract, "Write the bytes of each ID into the folder of -o, as XXXXXXXX.bin");
    tool.option("--uses", "ID", options.uses,
                "One line for each record that leads to this GfxObj, Setup, Environment, Scene or Animation");
    tool.option("ID", "", options.ids, "The records for --extract");
    add_dat_choice_option(tool, options.dat);
    tool.reads_dats();
    tool.writes_output("PATH",
                       "The file to write instead of standard output (.zst compresses), or the folder for --extract");
    tool.offers_json();
    tool.runs_in_parallel();
    tool.examples({"datls --demo", "datls --demo --entries --type setup --crc32", "datls --demo --uses 0x02000006",
                   "datls --demo --extract 0x02000001 -o records"});
}

}  // namespace
}  // namespace datscope::tools

int main(int argc, char** argv) {
    return datscope::tools::run_tool("datls", "Lists what a pair of DAT files holds.", argc, argv,
                                     datscope::tools::define);
}
