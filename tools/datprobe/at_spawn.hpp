// `datprobe at` with a line of ACE's log that says that it could not spawn something.
#pragma once

#include <optional>
#include <string>

#include "tools/ace/spawn_line.hpp"
#include "tools/cli/context.hpp"
#include "tools/report/spawn_format.hpp"

namespace datscope::tools {

struct PastedSpawn {
    const Weenie* weenie;
    std::uint32_t guid;
    TriedSpawn tried;

    /// Whether any finding is more than a note.
    bool has_fault() const;
};

/// Nothing unless the world has a server with that weenie.
std::optional<PastedSpawn> try_spawn_line(const World& world, const SpawnLine& line, const Position& position);
/// Nothing without --server, which a note then suggests. Refuses if the server lacks the weenie.
std::optional<PastedSpawn> try_pasted_spawn(Context& context, const SpawnLine& line, const Position& position);

/// Of one that was tried: its name, and its findings or that it fits. Without a line end.
std::string spawn_verdict_text(const PastedSpawn& spawn);
/// Whole lines.
std::string spawn_text(const PastedSpawn& spawn);
void write_json(JsonWriter& json, const PastedSpawn& spawn);
void add_spawn(WalkScene& scene, const PastedSpawn& spawn);

}  // namespace datscope::tools
