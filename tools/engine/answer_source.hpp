// Where an engine's answers come from: a file that it wrote, or the engine itself.
#pragma once

#include <memory>
#include <string>

#include "tools/engine/answer_input.hpp"
#include "tools/io/text_input.hpp"

namespace datscope::tools {

/// A problem of either method is final. Its message follows the words "The engine".
class AnswerSource {
public:
    virtual ~AnswerSource() = default;

    /// A file has one answer for each line of the cases, wanted or not, and none for cases that we add.
    virtual bool is_live() const = 0;
    /// `asked` is null for a line that is no case, which only a file is told of.
    virtual Result<EngineAnswer> answer(const CaseLine* asked) = 0;
    /// For a line among the cases that is not even meant as one, such as a comment. It has an error or no answer.
    virtual void pass_remark() {}
    /// Fails if there are answers left over.
    virtual Result<void> finish() = 0;

    bool is_paired = false;           ///< The latest answer had the id of its case.
    std::uint64_t skipped_lines = 0;  ///< Those that are no answer, and not blank.
    UnknownKeys unknown_keys;
};

std::unique_ptr<AnswerSource> answers_in(TextInput file);
/// Starts it. It has so many seconds for each answer.
Result<std::unique_ptr<AnswerSource>> answers_of(const std::string& command, double seconds);

}  // namespace datscope::tools
