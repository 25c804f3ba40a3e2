// How the libraries say that something is wrong.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <vector>

#include "datscope/dat/ids.hpp"

namespace datscope {

/// docs/model/dat-format.md section 9 says when each applies. New causes are added at the end.
enum class Cause : std::uint8_t {
    // The file is refused.
    not_found,
    empty,
    pre_tod,
    not_a_dat,
    truncated,
    wrong_kind,
    bad_header,
    bad_directory,
    // The record cannot be read.
    bad_size,
    bad_chain,
    bad_compression,
    short_record,
    wrong_id,
    unknown_hook,
    unknown_bsp_tag,
    unknown_vertex_type,
    bsp_too_deep,
    missing_vertex,
    missing_polygon,
    not_finite,
    // The record can be used.
    trailing_bytes,
    missing_record,
    missing_cell_struct,
    uncounted_cells,
    one_way_portal,
    // Not damage.
    io_error,           ///< The operating system refused a read or a write.
    bad_input,          ///< An argument or a line of text makes no sense.
    over_limit,         ///< Past one of the limits in docs/limits.md.
    far_reach,          ///< An object is registered beyond the eight neighbours of its landblock.
    unused_record,      ///< A LandBlockInfo whose LandBlock says that it has none.
    census_mismatch,    ///< A count differs from the one that others have published for the same files.
    stale_file_size,    ///< The file is longer than its header says.
    dead_end_portal,    ///< A portal that is no exit and names no room.
    absent_for_server,  ///< A weenie names a Setup or a MotionTable that the portal file lacks.
};

enum class Severity : std::uint8_t { note, warning, error };

struct Problem {
    Cause cause = Cause::bad_input;
    std::string message;  ///< What is wrong and what to do, without the file, record or cause.
    std::optional<DatKind> dat;
    std::optional<RecordId> record;
    Severity severity = Severity::error;

    friend bool operator==(const Problem&, const Problem&) = default;
};

template <class T>
using Result = tl::expected<T, Problem>;

/// For `return failure(...)` from a function that gives a Result.
tl::unexpected<Problem> failure(Problem problem);
tl::unexpected<Problem> failure(Cause cause, std::string message);

std::string_view name_of(Cause cause);
std::string_view name_of(Severity severity);

/// One line: "client_portal.dat 0x02000105: short_record: at byte 212, cylsphere height: 4 bytes needed, 1 left".
std::string to_string(const Problem& problem);

/// Collects what can be carried on from. Any number of threads may report to it.
class ProblemSink {
public:
    ProblemSink();
    ~ProblemSink();
    ProblemSink(const ProblemSink&) = delete;
    ProblemSink& operator=(const ProblemSink&) = delete;

    void report(Problem problem);

    /// Each problem once, by file, record, cause and message, whatever the order of reporting.
    std::vector<Problem> problems() const;

    /// Appends, in that order, the errors and warnings about records `first` to `last` of one file, until `found` has
    /// `most`. A problem of the whole file has no record, which comes before every id.
    void add_faults(DatKind dat, std::optional<RecordId> first, std::optional<RecordId> last, std::size_t most,
                    std::vector<Problem>& found) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace datscope
