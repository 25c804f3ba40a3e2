#include "tools/datprobe/start_check.hpp"

#include "tools/datprobe/at_report.hpp"

namespace datscope::tools {

void warn_of_wrong_cell(Context& context, QueryRunner& runner, const Position& start) {
    const QueryResult<AtAnswer> check = runner.run(AtQuery{start});
    if (!check || !check->held || check->client_cell == check->held->cell) return;
    if (check->cell_is_wrong()) context.say("warning: " + wrong_cell_text(*check));
}

}  // namespace datscope::tools
