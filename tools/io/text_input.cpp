#include "tools/io/text_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "libdat/support/text.hpp"
#include "tools/io/byte_source.hpp"

namespace datscope::tools {
namespace {

/// Any line can have a mark, since joined files keep theirs.
std::string_view without_mark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    if (text.starts_with(mark)) text.remove_prefix(mark.size());
    return text;
}

/// Every other byte is zero, as when Windows PowerShell appends to a file that something else began.
bool looks_like_utf16(std::string_view line) {
    constexpr std::size_t convincing_run = 8;
    std::size_t run = 0;
    for (std::size_t at = line.find('\0'); at < line.size() && at + 1 < line.size() && run < convincing_run; at += 2) {
        if (line[at] != '\0' || line[at + 1] == '\0') return false;
        ++run;
    }
    return run == convincing_run;
}

tl::unexpected<Problem> failure_in(std::string_view name, const Problem& problem) {
    return failure(problem.cause, fmt::format("{}: {}", name, problem.message));
}

}  // namespace

struct TextInput::State {
    State(std::unique_ptr<ByteSource> bytes, std::string input_name) : name(std::move(input_name)) {
        std::ranges::replace(name, '\n', ' ');  // It is printed within a line.
        source = as_utf8(lower_case(name).ends_with(".zst") ? decompressed(std::move(bytes)) : std::move(bytes));
    }

    std::string_view unread() const { return std::string_view(text).substr(consumed); }

    /// Appends one more piece to `text`, or sets `ended`.
    Result<void> read_more() {
        if (problem) return failure_in(name, *problem);
        const Result<std::string_view> piece = source->next_piece();
        if (!piece) {
            problem = piece.error();
            return failure_in(name, *problem);
        }
        text.erase(0, std::exchange(consumed, 0));
        ended = piece->empty();
        append_with_plain_line_ends(*piece);
        return {};
    }

    void append_with_plain_line_ends(std::string_view piece) {
        while (!piece.empty()) {
            if (after_carriage_return && piece.front() == '\n') piece.remove_prefix(1);
            const std::size_t end = piece.find('\r');
            after_carriage_return = end != std::string_view::npos;
            text += piece.substr(0, end);
            if (!after_carriage_return) return;
            text += '\n';
            piece.remove_prefix(end + 1);
        }
    }

    Result<void> skip_rest_of_line() {
        while (in_long_line && !ended) {
            const std::size_t end = unread().find('\n');
            in_long_line = end == std::string_view::npos;
            consumed = in_long_line ? text.size() : consumed + end + 1;
            if (!in_long_line) break;
            if (Result<void> read = read_more(); !read) return read;
        }
        return {};
    }

    std::string name;
    std::unique_ptr<ByteSource> source;
    std::optional<Problem> problem;
    std::string text;
    std::size_t consumed = 0;
    std::size_t longest_line = max_line_length;
    std::uint64_t lines_given = 0;
    bool ended = false;
    bool after_carriage_return = false;
    bool in_long_line = false;  ///< It has been reported, and its end is yet to come.
};

TextInput::TextInput(std::unique_ptr<State> state) : state_(std::move(state)) {}
TextInput::TextInput(TextInput&&) noexcept = default;
TextInput& TextInput::operator=(TextInput&&) noexcept = default;
TextInput::~TextInput() = default;

Result<TextInput> TextInput::open(std::string_view name) {
    Result<std::unique_ptr<ByteSource>> file = file_source(name);
    if (!file) return failure_in(name, file.error());
    return TextInput(std::make_unique<State>(std::move(*file), std::string(name == "-" ? "standard input" : name)));
}

TextInput TextInput::from_bytes(std::string bytes, std::string name) {
    return from_source(memory_source(std::move(bytes)), std::move(name));
}

TextInput TextInput::from_source(std::unique_ptr<ByteSource> bytes, std::string name) {
    return TextInput(std::make_unique<State>(std::move(bytes), std::move(name)));
}

void TextInput::allow_lines_of(std::size_t bytes) {
    state_->longest_line = bytes;
}

Result<std::optional<TextLine>> TextInput::next_line() {
    State& state = *state_;
    if (const Result<void> skipped = state.skip_rest_of_line(); !skipped) return failure(skipped.error());

    std::size_t end = state.unread().find('\n');
    while (end == std::string_view::npos && !state.ended && state.unread().size() <= state.longest_line) {
        const std::size_t searched = state.unread().size();
        if (const Result<void> read = state.read_more(); !read) return failure(read.error());
        end = state.unread().find('\n', searched);
    }

    const bool has_end = end != std::string_view::npos;
    const std::string_view stored = state.unread().substr(0, end);
    state.consumed += stored.size() + (has_end ? 1 : 0);
    TextLine line{without_mark(stored), state.lines_given + 1, stored.size() > state.longest_line,
                  !has_end && state.ended};
    if (!has_end && line.text.empty()) return std::nullopt;
    if (line.too_long) line.text = {};
    if (looks_like_utf16(line.text)) {
        state.problem =
            Problem{Cause::bad_input,
                    "the rest is in another encoding, as when UTF-16 is appended to UTF-8; save all of it as UTF-8"};
        state.consumed = state.text.size();
        state.ended = false;
        return failure_in(state.name, *state.problem);
    }
    state.in_long_line = !has_end && !state.ended;
    state.lines_given = line.number;
    return line;
}

Result<bool> TextInput::take_line(const ReadLine& read, const std::function<void(const BadLine&)>& bad) {
    const Result<std::optional<TextLine>> next = next_line();
    if (!next) return failure(next.error());
    if (!*next) return false;
    const TextLine& line = **next;
    if (line.too_long) {
        bad({line.number,
             {Cause::over_limit, fmt::format("the line is longer than {} MiB; write one record on each line",
                                             state_->longest_line >> 20)}});
    } else if (line.text.find_first_not_of(" \t") != std::string_view::npos) {
        const Result<void> outcome = read(line);
        if (!outcome)
            bad({line.number, outcome.error(), line.unterminated && outcome.error().cause == Cause::truncated});
    }
    return true;
}

Result<void> TextInput::for_each_line(const ReadLine& read, const std::function<void(const BadLine&)>& bad,
                                      const std::function<void()>& before_waiting) {
    while (true) {
        const Result<bool> taken = take_line(read, bad);
        if (!taken) return failure(taken.error());
        if (!*taken) return {};
        if (before_waiting && (state_->in_long_line || state_->unread().find('\n') == std::string_view::npos))
            before_waiting();
    }
}

Result<std::string_view> TextInput::ahead(std::size_t least_size) {
    State& state = *state_;
    Result<void> read = state.skip_rest_of_line();
    while (read && !state.ended && state.unread().size() < least_size) read = state.read_more();
    // As with lines, a problem comes after the text before it.
    if (!read && state.unread().empty()) return failure(read.error());
    return state.unread();
}

void TextInput::skip(std::size_t size) {
    const std::string_view text = state_->unread().substr(0, size);
    // Several times faster than std::count, which looks at one byte at a time.
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        ++state_->lines_given;
    state_->consumed += size;
}

std::uint64_t TextInput::lines_read() const {
    return state_->lines_given;
}

const std::string& TextInput::name() const {
    return state_->name;
}

std::string TextInput::where(std::uint64_t line_number) const {
    return fmt::format("{} line {}", name(), line_number);
}

Result<std::string> TextInput::read_all(std::size_t max_size) {
    State& state = *state_;
    while (!state.ended && state.unread().size() <= max_size) {
        if (const Result<void> read = state.read_more(); !read) return failure(read.error());
    }
    if (state.unread().size() > max_size) {
        return failure(Cause::over_limit, fmt::format("{}: it is larger than the limit of {} bytes", name(), max_size));
    }
    std::string all(without_mark(state.unread()));
    state.consumed = state.text.size();
    return all;
}

Result<std::string> read_text_file(std::string_view name, std::size_t max_size) {
    Result<TextInput> input = TextInput::open(name);
    if (!input) return failure(input.error());
    return input->read_all(max_size);
}

}  // namespace datscope::tools
