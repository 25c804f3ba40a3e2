#include "tools/io/text_input.hpp"

#include <vector>

#include "tests/support/catch.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::tools;
using namespace std::string_literals;

using Lines = std::vector<std::string>;

/// A line that is too long is "<long>", one without an end has "<cut>" after it, and a problem is the last line.
Lines lines_of(std::string bytes, std::string name = "input") {
    TextInput input = TextInput::from_bytes(std::move(bytes), std::move(name));
    Lines lines;
    while (true) {
        const Result<std::optional<TextLine>> next = input.next_line();
        if (!next) lines.push_back(next.error().message);
        if (!next || !*next) return lines;
        const TextLine& line = **next;
        REQUIRE(line.number == lines.size() + 1);
        lines.push_back((line.too_long ? "<long>" : std::string(line.text)) + (line.unterminated ? "<cut>" : ""));
    }
}

std::string utf16(std::u16string_view text, bool little_endian = true) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(little_endian ? unit & 0xFF : unit >> 8);
        bytes += static_cast<char>(little_endian ? unit >> 8 : unit & 0xFF);
    }
    return bytes;
}

/// A zstd frame of one stored block, for up to 31 bytes.
std::string zstd_frame(const std::string& content) {
    const auto size = static_cast<char>(content.size());
    return "\x28\xB5\x2F\xFD\x20"s + size + static_cast<char>(size << 3 | 1) + "\0\0"s + content;
}

TEST_CASE("every line end and every marked encoding gives the same lines") {
    const Lines expected{"a", "", "\xE2\x80\x94 \xF0\x9F\x98\x80"};
    CHECK(lines_of("a\n\n" + expected[2] + "\n") == expected);
    CHECK(lines_of("a\r\n\r\n" + expected[2] + "\r\n") == expected);
    CHECK(lines_of("a\r\r" + expected[2] + "\r") == expected);
    CHECK(lines_of("\xEF\xBB\xBF"s + "a\n\n\xEF\xBB\xBF" + expected[2] + "\n") == expected);
    CHECK(lines_of(utf16(u"\uFEFFa\r\n\r\n\u2014 \U0001F600\r\n")) == expected);
    CHECK(lines_of(utf16(u"\uFEFFa\n\n\u2014 \U0001F600\n", false)) == expected);
}

TEST_CASE("an input of nothing, or of a mark alone, has no lines") {
    CHECK(lines_of("").empty());
    CHECK(lines_of("\xEF\xBB\xBF").empty());
    CHECK(lines_of("\xFF\xFE").empty());
}

TEST_CASE("a last line without its end is told apart") {
    CHECK(lines_of("a\nb") == Lines{"a", "b<cut>"});
    CHECK(lines_of("b") == Lines{"b<cut>"});
    CHECK(lines_of(utf16(u"\uFEFFa\nb") + "c") == Lines{"a", "b<cut>"});
}

TEST_CASE("a line end or a character that lies across two reads stays whole") {
    constexpr std::size_t read_size = 65536;
    for (std::size_t length = read_size - 2; length <= read_size; ++length) {
        CHECK((lines_of(std::string(length, 'a') + "\r\nb\r\n") == Lines{std::string(length, 'a'), "b"}));
    }
    for (std::size_t length = read_size / 2 - 4; length <= read_size / 2; ++length) {
        const std::u16string text = u"\uFEFF" + std::u16string(length, u'a') + u"\U0001F600\r\n";
        CHECK((lines_of(utf16(text)) == Lines{std::string(length, 'a') + "\xF0\x9F\x98\x80"}));
    }
}

TEST_CASE("UTF-16 without its mark, or with half a character, is refused by name") {
    for (const bool little_endian : {true, false}) {
        const Lines lines = lines_of(utf16(u"{}\n", little_endian));
        REQUIRE(lines.size() == 1);
        CHECK(lines[0].find("UTF-16 without a byte-order mark") != std::string::npos);
    }
    const Lines lines = lines_of(utf16(u"\uFEFFa\n"s + char16_t{0xDC00} + u"b\n"));
    REQUIRE(lines.size() == 2);
    CHECK(lines[0] == "a");
    CHECK(lines[1].find("not valid UTF-16") != std::string::npos);
}

TEST_CASE("a line past the limit is reported, and the next one is read") {
    const std::string longest(TextInput::max_line_length, 'a');
    CHECK((lines_of(longest + "\nb\n") == Lines{longest, "b"}));
    CHECK((lines_of(longest + "a\nb\n") == Lines{"<long>", "b"}));
    CHECK((lines_of("b\n" + longest + longest + "\r\nc\n") == Lines{"b", "<long>", "c"}));
    CHECK((lines_of(longest + longest) == Lines{"<long>"}));
}

TEST_CASE("a .zst name is decompressed, and damage is told after the lines before it") {
    const std::string frames = zstd_frame("a\nb") + zstd_frame("c\nd\n");
    CHECK(lines_of(frames, "x.ZST") == Lines{"a", "bc", "d"});
    CHECK(lines_of(frames.substr(0, frames.size() - 1), "x.zst") ==
          Lines{"a", "bc", "x.zst: the compressed data is cut off"});
    CHECK(lines_of("plain text\n", "x.zst").at(0).find("cannot be decompressed") != std::string::npos);
}

TEST_CASE("a reader gets no blank line, and its bad and cut-off lines are told apart") {
    TextInput input =
        TextInput::from_bytes("good\n \t\nhalf\n" + std::string(TextInput::max_line_length + 1, 'x') + "\ngood\nhalf");
    std::string told;
    const auto read = [&](const TextLine& line) -> Result<void> {
        if (line.text != "good") return failure(Cause::truncated, "it ends early");
        told += std::to_string(line.number) + " read, ";
        return {};
    };
    CHECK(input.for_each_line(read, [&](const BadLine& line) {
        told += std::to_string(line.number) + " " +
                std::string(line.cut_off ? "cut off" : name_of(line.problem.cause)) + ", ";
    }));
    CHECK(told == "1 read, 3 truncated, 4 over_limit, 5 read, 6 cut off, ");
    CHECK(input.lines_read() == 6);
}

TEST_CASE("a whole file is read up to its limit and no further") {
    CHECK(TextInput::from_bytes("\xEF\xBB\xBF{\r\n}").read_all(100).value() == "{\n}");
    CHECK(TextInput::from_bytes("12345").read_all(5).has_value());
    CHECK(TextInput::from_bytes("123456").read_all(5).error().cause == Cause::over_limit);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
