#include "datscope/dat/problem.hpp"

#include <atomic>
#include <mutex>
#include <set>
#include <tuple>

namespace datscope {

tl::unexpected<Problem> failure(Problem problem) {
    return tl::unexpected<Problem>(std::move(problem));
}

tl::unexpected<Problem> failure(Cause cause, std::string message) {
    return failure(Problem{cause, std::move(message)});
}

std::string_view name_of(Cause cause) {
    switch (cause) {
        case Cause::not_found: return "not_found";
        case Cause::empty: return "empty";
        case Cause::pre_tod: return "pre_tod";
        case Cause::not_a_dat: return "not_a_dat";
        case Cause::truncated: return "truncated";
        case Cause::wrong_kind: return "wrong_kind";
        case Cause::bad_header: return "bad_header";
        case Cause::bad_directory: return "bad_directory";
        case Cause::bad_size: return "bad_size";
        case Cause::bad_chain: return "bad_chain";
        case Cause::bad_compression: return "bad_compression";
        case Cause::short_record: return "short_record";
        case Cause::wrong_id: return "wrong_id";
        case Cause::unknown_hook: return "unknown_hook";
        case Cause::unknown_bsp_tag: return "unknown_bsp_tag";
        case Cause::unknown_vertex_type: return "unknown_vertex_type";
        case Cause::bsp_too_deep: return "bsp_too_deep";
        case Cause::missing_vertex: return "missing_vertex";
        case Cause::missing_polygon: return "missing_polygon";
        case Cause::not_finite: return "not_finite";
        case Cause::trailing_bytes: return "trailing_bytes";
        case Cause::missing_record: return "missing_record";
        case Cause::missing_cell_struct: return "missing_cell_struct";
        case Cause::uncounted_cells: return "uncounted_cells";
        case Cause::one_way_portal: return "one_way_portal";
        case Cause::io_error: return "io_error";
        case Cause::bad_input: return "bad_input";
        case Cause::over_limit: return "over_limit";
        case Cause::absent_for_server: return "absent_for_server";
        case Cause::far_reach: return "far_reach";
        case Cause::unused_record: return "unused_record";
        case Cause::census_mismatch: return "census_mismatch";
        case Cause::stale_file_size: return "stale_file_size";
        case Cause::dead_end_portal: return "dead_end_portal";
    }
    return "unknown";
}

std::string_view name_of(Severity severity) {
    if (severity == Severity::note) return "note";
    return severity == Severity::warning ? "warning" : "error";
}

std::string to_string(const Problem& problem) {
    std::string line;
    if (problem.dat) line += file_name_of(*problem.dat);
    if (problem.record) line += (line.empty() ? "" : " ") + to_string(*problem.record);
    if (!line.empty()) line += ": ";
    // These two say nothing that their messages do not.
    if (problem.cause != Cause::bad_input && problem.cause != Cause::io_error) {
        line.append(name_of(problem.cause)).append(": ");
    }
    return line + problem.message;
}

struct ProblemSink::State {
    struct InReportOrder {
        bool operator()(const Problem& a, const Problem& b) const {
            return std::tie(a.dat, a.record, a.cause, a.message) < std::tie(b.dat, b.record, b.cause, b.message);
        }
    };

    std::atomic<bool> has_fault = false;  ///< Lets the queries on sound files go by without the lock.
    std::mutex mutex;
    std::set<Problem, InReportOrder> problems;
};

ProblemSink::ProblemSink() : state_(std::make_unique<State>()) {}
ProblemSink::~ProblemSink() = default;

void ProblemSink::report(Problem problem) {
    const std::scoped_lock lock(state_->mutex);
    if (problem.severity != Severity::note) state_->has_fault = true;
    state_->problems.insert(std::move(problem));
}

std::vector<Problem> ProblemSink::problems() const {
    const std::scoped_lock lock(state_->mutex);
    return {state_->problems.begin(), state_->problems.end()};
}

void ProblemSink::add_faults(DatKind dat, std::optional<RecordId> first, std::optional<RecordId> last, std::size_t most,
                             std::vector<Problem>& found) const {
    if (!state_->has_fault) return;
    const std::scoped_lock lock(state_->mutex);
    for (auto next = state_->problems.lower_bound({Cause{}, {}, dat, first});
         next != state_->problems.end() && next->dat == dat && next->record <= last && found.size() < most; ++next) {
        if (next->severity != Severity::note) found.push_back(*next);
    }
}

}  // namespace datscope
