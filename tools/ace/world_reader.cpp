#include "tools/ace/world_reader.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <utility>

#include "datscope/dat/parallel.hpp"
#include "libdat/support/text.hpp"
#include "tools/ace/sql_files.hpp"
#include "tools/ace/world_database.hpp"
#include "tools/ace/world_parser.hpp"

namespace datscope::tools {
namespace {

constexpr WorldSqlLimits world_sql_limits;

/// Some consecutive files, parsed a part at a time.
class SqlFileBatch {
public:
    static constexpr std::size_t max_files = 64;

    SqlFileBatch(std::span<const SqlFile> files, std::size_t first)
        : files_(files), next_(first), end_(std::min(first + max_files, files.size())) {}

    bool is_done() const { return next_ == end_; }
    /// Counting those before the batch.
    std::size_t files_done() const { return next_; }
    std::uint64_t bytes_of_open_file() const { return parser_ ? parser_->bytes_read() : 0; }

    /// Parses until there is enough to apply. Standard input may be named twice, so it waits for the batch's turn.
    void parse_some(bool is_in_turn) {
        // Of small files it is the whole batch, and of a dump a statement or two.
        constexpr std::size_t enough_bytes = std::size_t{512} << 10;
        while (!is_done() && edits_.bytes < enough_bytes && (is_in_turn || files_[next_].path != "-")) {
            const Result<bool> goes_on = parser_ ? parser_->read_statement(edits_) : open();
            if (goes_on && *goes_on) continue;
            if (!goes_on) give_up_file(goes_on.error());
            parser_.reset();
            ++next_;
        }
    }

    std::vector<WorldEdit> take_edits() { return std::exchange(edits_, {}).list; }

private:
    std::uint32_t file_number() const { return static_cast<std::uint32_t>(next_); }

    Result<bool> open() {
        const SqlFile& file = files_[next_];
        if (!file.obstacle.empty()) return failure(Cause::io_error, file.obstacle);
        Result<TextInput> input = TextInput::open(file.path);
        if (!input) return failure(input.error());
        parser_ = std::make_unique<WorldParser>(std::move(*input), file_number(), world_sql_limits);
        return true;
    }

    void give_up_file(const Problem& problem) {
        const SqlFile& file = files_[next_];
        if (file.is_in_folder)
            edits_.list.emplace_back(unreadable_sql_file(file.path, {file_number(), 1}, problem));
        else
            edits_.list.emplace_back(problem);
    }

    std::span<const SqlFile> files_;
    std::size_t next_;
    std::size_t end_;
    std::unique_ptr<WorldParser> parser_;  ///< Of the file `next_`, once it is open.
    WorldEdits edits_;
};

/// In files; or in MB, of a single file whose size tells how much text it has.
class SqlProgress {
public:
    SqlProgress(std::span<const SqlFile> files, const SurveyOptions& options)
        : options_(options), file_count_(files.size()) {
        if (files.size() != 1 || files[0].path == "-" || lower_case(files[0].path).ends_with(".zst")) return;
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(to_path(files[0].path), error);
        if (!error) megabytes_ = static_cast<std::size_t>(size / megabyte);
    }

    void tell(const SqlFileBatch& batch) const {
        if (!options_.progress) return;
        if (megabytes_ == 0) return options_.progress(batch.files_done(), file_count_);
        const auto read = static_cast<std::size_t>(batch.bytes_of_open_file() / megabyte);
        options_.progress(batch.is_done() ? megabytes_ : std::min(read, megabytes_ - 1), megabytes_);
    }

private:
    static constexpr std::uint64_t megabyte = 1'000'000;

    const SurveyOptions& options_;
    std::size_t file_count_;
    std::size_t megabytes_ = 0;
};

/// What the batch has not parsed ahead of its turn is parsed here, so that no large file is ever held whole.
Result<void> apply_sql_batch(SqlFileBatch& batch, WorldDatabase& database, const SqlProgress& progress) {
    while (true) {
        for (WorldEdit& edit : batch.take_edits()) {
            if (Result<void> applied = database.apply(std::move(edit)); !applied) return applied;
        }
        progress.tell(batch);
        if (batch.is_done()) return {};
        batch.parse_some(true);
    }
}

Result<void> apply_sql_files(std::span<const SqlFile> files, const SurveyOptions& options, WorldDatabase& database) {
    const SqlProgress progress(files, options);
    Result<void> outcome;
    std::atomic<bool> has_failed = false;
    const std::size_t batches = (files.size() + SqlFileBatch::max_files - 1) / SqlFileBatch::max_files;
    run_in_order(batches, options.jobs, [&](std::size_t number) -> Delivery {
        if (has_failed) return {};
        auto batch = std::make_shared<SqlFileBatch>(files, number * SqlFileBatch::max_files);
        batch->parse_some(false);
        return [&, batch] {
            if (outcome) outcome = apply_sql_batch(*batch, database, progress);
            has_failed = !outcome;
        };
    });
    return outcome;
}

}  // namespace

Result<WorldReading> read_world_sql(std::span<const std::string> paths, const SurveyOptions& options) {
    Result<std::vector<SqlFile>> files = find_sql_files(paths, world_sql_limits.files);
    if (!files) return failure(files.error());
    std::vector<std::string> names;
    names.reserve(files->size());
    for (const SqlFile& file : *files) names.push_back(file.path == "-" ? "standard input" : file.path);

    WorldDatabase database(std::move(names), world_sql_limits);
    // The list goes before the rows are copied out, when most memory is needed.
    const Result<void> applied = apply_sql_files(std::exchange(*files, {}), options, database);
    if (!applied) return failure(applied.error());
    return std::move(database).finish();
}

}  // namespace datscope::tools
