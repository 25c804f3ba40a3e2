#include "tools/engine/answer_source.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>
#include <vector>

#include "libdat/support/text.hpp"
#include "tools/io/byte_source.hpp"
#include "tools/io/child.hpp"
#include "tools/json/query_output.hpp"

namespace datscope::tools {
namespace {

constexpr std::string_view pairing_advice =
    "Earlier answers may have been paired with the wrong cases; echo each query's \"id\"";

/// The next line that is an answer. Nothing at the end.
Result<std::optional<AnswerLine>> next_answer(TextInput& input, AnswerSource& source) {
    input.allow_lines_of(std::size_t{64} << 20);  // An answer is many times as long as its query.
    while (true) {
        const Result<std::optional<TextLine>> line = input.next_line();
        if (!line) return failure(line.error());
        if (!*line) return std::nullopt;
        if ((*line)->too_long) return AnswerLine();  // With no keys, so it is not judged.
        if (std::optional<AnswerLine> answer = parse_answer_line((*line)->text, source.unknown_keys)) return answer;
        if ((*line)->text.find_first_not_of(" \t") != std::string_view::npos) ++source.skipped_lines;
    }
}

std::string skipped_text(const AnswerSource& source) {
    if (source.skipped_lines == 0) return "";
    return fmt::format(". An answer is a JSON object on one line; lines skipped as none: {}", source.skipped_lines);
}

tl::unexpected<Problem> wrong_id(std::string_view given, std::string_view asked) {
    return failure(Cause::bad_input,
                   fmt::format("answered id {} when it was asked id {}, so it gave too few lines or too many",
                               excerpt(given), excerpt(asked)));
}

class AnswerFile final : public AnswerSource {
public:
    explicit AnswerFile(TextInput file) : file_(std::move(file)) {}

    bool is_live() const override { return false; }

    Result<EngineAnswer> answer(const CaseLine* asked) override {
        Result<std::optional<AnswerLine>> line = take();
        if (!line) return failure(line.error().cause, "has answers that cannot be read: " + line.error().message);
        if (!*line)
            return failure(Cause::truncated, fmt::format("has too few answers: {} ends after {}{}", file_.name(),
                                                         given_, skipped_text(*this)));
        ++given_;
        const std::string& id = (*line)->id;
        if (asked != nullptr && !asked->id.empty() && !id.empty() && id != asked->id) return wrong_id(id, asked->id);
        is_paired = asked != nullptr && !id.empty() && id == asked->id;
        return std::move((*line)->answer);
    }

    void pass_remark() override {
        ahead_ = take();
        if (*ahead_ && **ahead_ && (**ahead_)->answer.failure) ahead_.reset();
    }

    Result<void> finish() override {
        if (!take().value_or(std::nullopt)) return {};
        return failure(
            Cause::bad_input,
            fmt::format("has more answers than the {} cases, from {} on. They may be paired with the wrong ones",
                        given_, file_.where(file_.lines_read())));
    }

private:
    using Next = Result<std::optional<AnswerLine>>;

    Next take() { return ahead_ ? *std::exchange(ahead_, std::nullopt) : next_answer(file_, *this); }

    TextInput file_;
    std::uint64_t given_ = 0;
    std::optional<Next> ahead_;
};

/// The child's output. Reading it is also what sends the child its input.
class Conversation final : public ByteSource {
public:
    explicit Conversation(os::Child started) : child(std::move(started)) {}

    void say(const std::string& line, double seconds) {
        // An engine can answer before it has read the whole of a long query.
        said_ = std::string(unsent_) + line;
        unsent_ = said_;
        line_size_ = line.size();
        deadline =
            std::chrono::steady_clock::now() + std::chrono::milliseconds(static_cast<std::int64_t>(1000 * seconds));
    }
    bool has_begun_to_say() const { return unsent_.size() < line_size_; }

    Result<std::string_view> next_piece() override {
        const std::optional<std::size_t> size = child.exchange(unsent_, buffer_, deadline);
        is_silent = !size;
        if (!size) return failure(Cause::io_error, "no answer");
        return std::string_view(buffer_.data(), *size);
    }

    os::Child child;
    os::Deadline deadline;
    bool is_silent = false;

private:
    std::string said_;
    std::string_view unsent_;
    std::size_t line_size_ = 0;
    std::vector<char> buffer_ = std::vector<char>(std::size_t{64} << 10);
};

class LiveEngine final : public AnswerSource {
public:
    LiveEngine(std::unique_ptr<Conversation> conversation, double seconds)
        : conversation_(*conversation),
          output_(TextInput::from_source(std::move(conversation), "its output")),
          seconds_(seconds) {}

    bool is_live() const override { return true; }

    Result<EngineAnswer> answer(const CaseLine* asked) override {
        JsonWriter json;
        write_query_for_engine(json, asked->asked.query, ++id_);
        conversation_.say(json.end_line().take_text(), seconds_);
        Result<std::optional<AnswerLine>> line = next_answer(output_, *this);
        if (!line || !*line) return no_answer(line);
        const std::string& id = (*line)->id;
        if (!id.empty() && id != std::to_string(id_)) return wrong_id(id, std::to_string(id_));
        if (!conversation_.has_begun_to_say())
            return failure(
                Cause::bad_input,
                fmt::format("gave an answer before it was asked, so it writes too many lines. {}", pairing_advice));
        is_paired = !id.empty();
        return std::move((*line)->answer);
    }

    Result<void> finish() override {
        conversation_.say("", std::min(seconds_, farewell_seconds));
        conversation_.child.close_input();
        if (!next_answer(output_, *this).value_or(std::nullopt)) return {};
        return failure(Cause::bad_input,
                       is_paired ? "gave more answers than it was asked for"
                                 : fmt::format("gave more answers than it was asked for. {}", pairing_advice));
    }

private:
    static constexpr double farewell_seconds = 2;

    tl::unexpected<Problem> no_answer(const Result<std::optional<AnswerLine>>& line) {
        if (conversation_.is_silent) {
            return failure(Cause::io_error, fmt::format("gave no answer within {:g} s. It must write one line of JSON "
                                                        "for each query, and flush it; --timeout allows longer{}",
                                                        seconds_, skipped_text(*this)));
        }
        if (!line) return failure(line.error().cause, "cannot be understood: " + line.error().message);
        conversation_.say("", farewell_seconds);
        const std::optional<std::string> ending = conversation_.child.ending(conversation_.deadline);
        if (!ending) return failure(Cause::io_error, "closed its output");
        return failure(Cause::io_error,
                       fmt::format("{} with {}",
                                   id_ == 1 ? "could not start, or ended before its first answer," : "ended", *ending));
    }

    Conversation& conversation_;  ///< Owned by `output_`.
    TextInput output_;
    double seconds_;
    std::uint64_t id_ = 0;
};

}  // namespace

std::unique_ptr<AnswerSource> answers_in(TextInput file) {
    return std::make_unique<AnswerFile>(std::move(file));
}

Result<std::unique_ptr<AnswerSource>> answers_of(const std::string& command, double seconds) {
    return os::Child::start(command).map([&](os::Child child) -> std::unique_ptr<AnswerSource> {
        return std::make_unique<LiveEngine>(std::make_unique<Conversation>(std::move(child)), seconds);
    });
}

}  // namespace datscope::tools
