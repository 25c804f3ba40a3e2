// The one way in for text: logs, snapshots, captures, queries and lists of places.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "datscope/dat/problem.hpp"

namespace datscope::tools {

class ByteSource;

struct TextLine {
    /// UTF-8 without its line end or a byte-order mark. It lasts until the next line is asked for.
    std::string_view text;
    std::uint64_t number = 0;  ///< From 1.
    /// Longer than `TextInput::max_line_length`. `text` is then empty, and reading can go on with the next line.
    bool too_long = false;
    /// The input ended without a line end, as it does when its writer crashes, so this line may be only a beginning.
    bool unterminated = false;
};

struct BadLine {
    std::uint64_t number = 0;
    Problem problem;
    bool cut_off = false;  ///< It is unterminated, and its reader failed with `Cause::truncated`.
};

/// Reads UTF-8, or UTF-16 that starts with its mark, with any line end. Memory does not grow with the input.
class TextInput {
public:
    using ReadLine = std::function<Result<void>(const TextLine&)>;

    static constexpr std::size_t max_line_length = std::size_t{4} << 20;

    /// A file, or standard input for "-". A name that ends in .zst is decompressed.
    static Result<TextInput> open(std::string_view name);
    /// As if a file of that name held these bytes.
    static TextInput from_bytes(std::string bytes, std::string name = "input");

    static TextInput from_source(std::unique_ptr<ByteSource> bytes, std::string name);

    TextInput(TextInput&&) noexcept;
    TextInput& operator=(TextInput&&) noexcept;
    ~TextInput();

    /// In place of `max_line_length`.
    void allow_lines_of(std::size_t bytes);

    /// Nothing at the end. It waits for no more than one line, so a pipe can be answered line by line. A problem names
    /// the input, comes after the lines before it, and is final.
    Result<std::optional<TextLine>> next_line();
    /// Gives `read` each line that is not blank, and `bad` each that it fails on or that is too long. `before_waiting`
    /// is the time to flush answers. Fails as `next_line` does.
    Result<void> for_each_line(const ReadLine& read, const std::function<void(const BadLine&)>& bad,
                               const std::function<void()>& before_waiting = {});

    /// One turn of `for_each_line`. False at the end.
    Result<bool> take_line(const ReadLine& read, const std::function<void(const BadLine&)>& bad);

    /// For a format that does not go by lines: the text ahead, with "\n" for every line end. It has at least
    /// `least_size` bytes unless the input ends first, and lasts until the next call of any kind.
    Result<std::string_view> ahead(std::size_t least_size);
    /// Passes over the start of what `ahead` gave.
    void skip(std::size_t size);

    /// How many line ends have been passed, and a last line without one.
    std::uint64_t lines_read() const;

    /// The name as given, or "standard input".
    const std::string& name() const;
    /// "launch.log line 12", for the start of a complaint.
    std::string where(std::uint64_t line_number) const;

    /// All that is left, with "\n" for every line end. Its lines may be of any length, but not more than `max_size`
    /// bytes in all.
    Result<std::string> read_all(std::size_t max_size);

private:
    struct State;
    explicit TextInput(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// `open` and `read_all`.
Result<std::string> read_text_file(std::string_view name, std::size_t max_size);

}  // namespace datscope::tools
