#include "tools/datfixture/cutting.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/cli/context.hpp"
#include "tools/datfixture/cut_folder.hpp"
#include "tools/io/indenter.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/json/printable.hpp"

namespace datscope::tools {
namespace {

struct CutFile {
    DatKind dat;
    std::size_t records;  ///< The iteration record included.
    WrittenDat written;
};

std::string manifest_text(Context& context, const CutRequest& request, const Cut& cut,
                          const std::vector<CutFile>& files) {
    JsonWriter json;
    json.begin_object().field("schema", manifest_schema).field("command", context.portable_command());
    json.key("selection").begin_object();
    json.field("landblocks", request.landblocks).field("records", request.portal_records).end_object();
    json.field("closure", request.closure == Closure::physics ? "physics" : "everything");
    json.field("neighbours", request.neighbours).key("source_iterations").begin_object();
    for (const CutFile& file : files) {
        json.field(name_of(file.dat), context.dats().file(file.dat).iteration().value_or(std::nullopt));
    }
    json.end_object().field("landblocks", cut.landblocks);
    json.objects("files", files, [&](const CutFile& file) {
        json.field("name", file_name_of(file.dat)).field("records", file.records);
        json.field("size", file.written.size).field("crc32", Hex{file.written.crc32});
    });
    return JsonIndenter(true).indent(json.end_object().end_line().text());
}

std::string summary_text(const std::filesystem::path& folder, const Cut& cut, const std::vector<CutFile>& files,
                         const std::vector<TextFile>& beside) {
    std::string text = fmt::format("Cut {} into {}\n",
                                   cut.landblocks.empty() ? "the records" : counted(cut.landblocks.size(), "landblock"),
                                   to_utf8(folder));
    for (const CutFile& file : files) {
        text += fmt::format("  {}: {}, {}\n", file_name_of(file.dat), counted(file.records, "record"),
                            counted(file.written.size, "byte"));
    }
    text += fmt::format("  {}\n", manifest_name);
    for (const TextFile& file : beside) text += fmt::format("  {}\n", file.name);
    return text;
}

}  // namespace

void add_cut_options(Command& command, CutOptions& options) {
    command.option("--closure", "WHAT", options.closure,
                   "physics (the default) keeps what collision needs; everything adds what drawing and sound need");
    command.flag("--no-neighbours,--no-neighbors", options.no_neighbours,
                 "Leave out the landblocks around, and warn if that changes an answer");
    command.builds_world();
    command.writes_folder("The folder for the cut. Only an earlier cut in it is replaced");
    command.runs_in_parallel();
}

CutRequest empty_request(const CutOptions& options) {
    const std::string closure = lower_case(options.closure.value_or("physics"));
    if (closure != "physics" && closure != "everything") refuse("--closure takes physics or everything");
    return {.closure = closure == "physics" ? Closure::physics : Closure::everything,
            .neighbours = !options.no_neighbours};
}

Cut write_cut(Context& context, const CutRequest& request, const std::vector<TextFile>& beside) {
    const std::filesystem::path path = context.output_folder();
    CutFolder folder(path, context.dat_folder());
    Cut cut = require(plan_cut(context.world(), request, context.survey_options("Finding what reaches in")));

    std::vector<CutFile> files;
    for (const NewDat* dat : {&cut.portal, &cut.cell}) {
        files.push_back({dat->kind, dat->entries.size() + 1, folder.add(*dat)});
    }
    folder.add(manifest_name, manifest_text(context, request, cut, files));
    for (const TextFile& file : beside) folder.add(file.name, file.text);
    context.require_dats_unchanged();
    folder.commit();

    context.out().write(printable(summary_text(path, cut, files, beside)));
    if (!request.neighbours) context.out().write("A mover that reaches the edge of the cut finds nothing beyond it.\n");
    context.out().flush();
    if (cut.absent_presentation > 0) {
        context.say(
            fmt::format("note: the source lacks {} for drawing or sound; retail keeps some in client_highres.dat",
                        counted(cut.absent_presentation, "record")));
    }
    context.say("note: a cut of the game's files is still the game's data; share it only as you would the whole");
    return cut;
}

}  // namespace datscope::tools
