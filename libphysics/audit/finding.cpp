#include "libphysics/audit/finding.hpp"

#include <utility>

namespace datscope {

Finding finding_about(const Object& object, std::string_view kind, Severity severity, std::string message) {
    Finding finding;
    finding.kind = kind;
    finding.severity = severity;
    finding.landblock = object.landblock();
    finding.model = object.model_id;
    finding.object_kind = object.kind;
    finding.cell = object.home;
    finding.origin = object.frame.origin();
    finding.place = object.position();
    finding.message = std::move(message);
    return finding;
}

}  // namespace datscope
