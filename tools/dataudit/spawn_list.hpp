// dataudit spawns --list: what becomes of each instance.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "libphysics/audit/spawns/spawn_audit.hpp"
#include "tools/report/report.hpp"

namespace datscope::tools {

class SpawnList {
public:
    explicit SpawnList(const SpawnQuestion& question) : question_(question) {}

    /// To be told with its instance.
    void remember(const Finding& finding);

    /// A table for each landblock, if the report is text.
    void tell_text(Report& report) const;
    /// The key `instances`.
    void write_instances(JsonWriter& json, Report& report) const;

private:
    struct Faults {
        std::vector<FindingKind> kinds;
        std::optional<Vec3> displaced_to;
    };

    const Faults& faults_of(const Spawn& spawn) const;
    std::string landblock_text(LandblockId block) const;
    void write_instance_fields(JsonWriter& json, const Spawn& spawn) const;

    const SpawnQuestion& question_;
    std::map<std::uint32_t, Faults> faults_;
};

}  // namespace datscope::tools
