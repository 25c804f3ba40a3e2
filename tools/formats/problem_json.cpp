#include "tools/formats/problem_json.hpp"

namespace datscope::tools {

void write_problem(JsonWriter& json, const Problem& problem) {
    json.begin_object().field("dat", problem.dat);
    // As Hex, since an entry's id can be 0.
    json.field("record", problem.record ? std::optional(Hex{problem.record->value()}) : std::nullopt);
    json.field("cause", problem.cause).field("severity", problem.severity).field("message", problem.message);
    json.end_object();
}

}  // namespace datscope::tools
