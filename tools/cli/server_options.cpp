#include "tools/cli/server_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/context.hpp"
#include "tools/io/text_table.hpp"
#include "tools/report/finding_format.hpp"

namespace datscope::tools {
namespace {

constexpr const char* base_world_advice =
    "give the world's dump or the ACE-World-16PY folder first, as in --server ACE-World.sql --server MINE";

void require_both_tables(const WorldReading& reading, const std::vector<std::string>& paths) {
    const bool has_weenies = !reading.rows.weenies.empty(), has_instances = !reading.rows.instances.empty();
    if (has_weenies && has_instances) return;
    std::string cause;
    if (!reading.complaints.empty()) {
        const SqlComplaint& first = reading.complaints.front();
        cause = fmt::format(" (the first statement that had no effect: {}: {})",
                            row_text({reading.rows.files.at(first.source.file), first.source.line}), first.message);
    }
    const char* lack = has_weenies ? "no instances, so nothing stands anywhere; add the landblocks' SQL, which "
                                     "fills landblock_instance, with another --server, or "
                       : has_instances
                           ? "no weenies, so no instance has a body; add their SQL with another --server, or "
                           : "no weenies and no instances; ";
    refuse(fmt::format("--server: {} {} {}{}{}", joined(paths, " and "), paths.size() == 1 ? "has" : "have", lack,
                       base_world_advice, cause));
}

void suggest_base_world(const Context& context, const Population& population) {
    std::uint64_t all = 0, without_weenie = 0;
    for (const LandblockId block : population.landblocks()) {
        for (const InstanceRow& row : population.instances_in(block)) {
            ++all;
            if (population.weenie(row.wcid) == nullptr) ++without_weenie;
        }
    }
    constexpr std::uint64_t many = 100;
    if (without_weenie < many && 10 * without_weenie < all) return;
    context.say(fmt::format("note: the weenies of {} of {} are missing; if they are standard ones, {}",
                            with_commas(without_weenie), counted(all, "instance"), base_world_advice));
}

void set_doors(ServerSetting& setting, const std::vector<std::string>& texts, bool open) {
    const char* option = open ? "--open" : "--close";
    const Population& population = *setting.population;
    for (const std::string& text : texts) {
        if (lower_case(text) == "all") {
            if (setting.doors_open == !open) refuse("give --open all or --close all, not both");
            setting.doors_open = open;
            continue;
        }
        const std::uint32_t guid =
            require_for(option, parse_id(text, [&](std::uint32_t id) { return population.instance(id) != nullptr; }));
        const InstanceRow* row = population.instance(guid);
        if (row == nullptr) {
            refuse(fmt::format("{}: the server has no instance 0x{:08X}; datprobe at names the objects around a place",
                               option, guid));
        }
        const Weenie* weenie = population.weenie(row->wcid);
        if (weenie == nullptr || !weenie->is_door())
            refuse(fmt::format("{}: {} is no door", option, instance_text(weenie, row->wcid, guid)));
        if (setting.door_open.emplace(guid, open).first->second != open)
            refuse(fmt::format("0x{:08X} is given to both --open and --close", guid));
    }
}

}  // namespace

void add_server_options(Command& command, ServerOptions& options) {
    command.option("--server", "PATH", options.paths,
                   "Add what an ACE server spawns: a folder of its world's SQL, or a dump; repeatable, in order");
    command.option("--open", "GUID|all", options.open, "With --server: this door is open; repeatable");
    command.option("--close", "GUID|all", options.close, "With --server: this door is closed; repeatable");
    command.flag("--no-creatures", options.no_creatures, "With --server: leave its creatures out");
}

LoadedServer load_server(Context& context, const ServerOptions& options) {
    if (options.paths.empty()) {
        if (!options.open.empty() || !options.close.empty() || options.no_creatures)
            refuse(
                "--open, --close and --no-creatures are about a server's objects; give its world with --server PATH");
        return {};
    }
    for (const std::string& path : options.paths) {
        if (path.empty()) refuse("the name after --server is empty");
        context.files().reads(path, "--server");
    }
    LoadedServer server{
        .reading =
            require_for("--server", read_world_sql(options.paths, context.survey_options("Reading the server's SQL")))};
    context.files().reads_all(server.reading.rows.files, "a file of --server");
    require_both_tables(server.reading, options.paths);

    server.setting = {.population = std::make_shared<Population>(std::move(server.reading.rows)),
                      .creatures = !options.no_creatures};
    suggest_base_world(context, *server.setting.population);
    set_doors(server.setting, options.open, true);
    set_doors(server.setting, options.close, false);
    return server;
}

void tell_sql_complaints(Context& context, const LoadedServer& server) {
    constexpr std::size_t most_told = 5;
    const std::vector<SqlComplaint>& complaints = server.reading.complaints;
    // A real import stops at a taken key, but what has been read is then just what the rules give.
    const auto is_note = [](const SqlComplaint& complaint) {
        return complaint.kind == SqlComplaint::Kind::duplicate_key;
    };
    for (const SqlComplaint& complaint : first_of(complaints, most_told)) {
        context.say(fmt::format("{}: {}: {}", is_note(complaint) ? "note" : "warning",
                                row_text({server.setting.population->file_of(complaint.source), complaint.source.line}),
                                complaint.message));
    }
    if (complaints.size() > most_told) {
        context.say(fmt::format("and {} more in the server's SQL; dataudit spawns lists them",
                                with_commas(complaints.size() - most_told + server.reading.further_complaints)));
    }
    if (!std::ranges::all_of(complaints, is_note) || server.reading.further_complaints > 0) context.found_something();
}

}  // namespace datscope::tools
