// What `dataudit movement` says besides its findings.
#pragma once

#include <string>
#include <string_view>

#include "libphysics/audit/engine/engine_audit.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/scene/walk_scene.hpp"

namespace datscope::tools {

struct GradeReport {
    const EngineGrade& grade;
    std::string_view dats;         ///< The option that the commands which it prints need, or empty.
    std::size_t causes_shown = 0;  ///< With a case each. The rest get a line.

    /// Whole lines: the pass rates, and then the causes.
    std::string text() const;
    /// Keys of `summary`.
    void write_summary_fields(JsonWriter& json) const;
    /// "slips", "failures" and "leads"
    void write_causes(JsonWriter& json) const;
};

/// Retail's way through the move that differs, and the engine's, as marks of the scene's last note.
void add_paths(WalkScene& scene, const CaseDifference& found);

}  // namespace datscope::tools
