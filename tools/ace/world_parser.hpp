// From the text of one file to the edits that its statements ask for.
#pragma once

#include <optional>
#include <vector>

#include "tools/ace/world_edit.hpp"

namespace datscope::tools {

struct WorldEdits {
    std::vector<WorldEdit> list;
    std::size_t bytes = 0;  ///< Roughly what they take up.
};

/// A statement with any damage gives a complaint and no other edit, since MySQL would run none of it. Safe on any
/// bytes.
class WorldParser {
public:
    /// `file` is its position in `ServerRows::files`. `limits` must outlive the parser.
    WorldParser(TextInput input, std::uint32_t file, const WorldSqlLimits& limits);
    WorldParser(const WorldParser&) = delete;
    WorldParser& operator=(const WorldParser&) = delete;

    /// Adds the edits of one statement. False after the last. Fails if the input gives no text at all.
    Result<bool> read_statement(WorldEdits& edits);

    std::uint64_t bytes_read() const { return lexer_.bytes_read(); }

private:
    /// An INSERT whose rows are being read.
    struct OpenInsert {
        const WorldSchema& schema;
        std::uint64_t line;
        RowsToAdd rows;
        std::size_t row_count = 0;
        std::size_t size_of_names = 0;
        bool is_spoiled = false;  ///< It has had its complaint.
    };

    RowSource source_at(std::uint64_t line) const;
    void add(WorldEdit edit, std::size_t further_bytes);
    void complain(SqlComplaint::Kind kind, std::uint64_t line, std::string_view what, std::string_view outcome);
    void spoil_insert(std::uint64_t line, std::string_view what);
    void note_damage(std::uint64_t line, const Problem& problem, SqlLoss loss);
    void note_unsupported(std::uint64_t line, std::string_view form);

    void begin_insert(const SqlInsert& insert);
    void read_row(const SqlRow& row);
    void keep_name(const SqlValue& name, std::uint64_t line);
    void end_insert();
    void add_delete(SqlDelete statement);

    TextInput input_;
    SqlLexer lexer_{input_};
    std::uint32_t file_;
    const WorldSqlLimits& limits_;
    SqlVisitor visitor_;
    WorldEdits* edits_ = nullptr;  ///< While a statement is read.
    std::optional<OpenInsert> insert_;
    std::vector<const WorldColumn*> given_columns_;  ///< Of `insert_`.
    std::vector<std::uint32_t> default_row_;         ///< Likewise.
};

/// The complaint about a file that cannot be read from `source` on. `problem` may begin with the file's name.
SqlComplaint unreadable_sql_file(std::string_view name, RowSource source, const Problem& problem);

}  // namespace datscope::tools
