// Where results go.
#pragma once

#include <exception>
#include <filesystem>
#include <memory>
#include <string_view>

namespace datscope::tools {

/// Thrown when whoever reads standard output has gone away. The tool then ends quietly.
class ClosedPipe : public std::exception {};

/// Standard output, or a file that appears whole at `commit` or not at all. A name ending in .zst is compressed. A
/// DAT or a read-only file is never replaced, and any other keeps its permissions. Every failure is a Refusal.
class Output {
public:
    /// Standard output.
    Output();
    explicit Output(const std::filesystem::path& path);
    ~Output();
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    void write(std::string_view bytes);

    /// Compact JSON, whole or in pieces, which is indented if a terminal shows it.
    void write_json(std::string_view text);
    /// For a reader that waits for each answer.
    void flush();
    void commit();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Refuses a name whose ending promises a format that no tool writes, such as .png, .csv or .gz.
void refuse_foreign_format(const std::filesystem::path& path);

/// Writes one whole file, as an Output does.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Makes the folder and its parents if they are not there.
void make_folder(const std::filesystem::path& path);

}  // namespace datscope::tools
