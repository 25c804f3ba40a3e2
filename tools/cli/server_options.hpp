// --server, --open, --close and --no-creatures.
#pragma once

#include <string>
#include <vector>

#include "datscope/physics/population.hpp"
#include "tools/ace/world_reader.hpp"

namespace datscope::tools {

class Command;
class Context;

struct ServerOptions {
    std::vector<std::string> paths;
    std::vector<std::string> open;
    std::vector<std::string> close;
    bool no_creatures = false;
};

struct LoadedServer {
    ServerSetting setting;  ///< Without a population if there is no --server.
    WorldReading reading;   ///< Its rows have gone into the population.
};

void add_server_options(Command& command, ServerOptions& options);

/// Refuses data without weenies or instances, and a guid that is no door's. Says if many weenies are missing.
LoadedServer load_server(Context& context, const ServerOptions& options);

/// On standard error. A statement that is damaged or not followed makes the exit status 1.
void tell_sql_complaints(Context& context, const LoadedServer& server);

}  // namespace datscope::tools
