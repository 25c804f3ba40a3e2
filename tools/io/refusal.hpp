// How a tool stops when it cannot run: one line on standard error, and exit status 2.
#pragma once

#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "datscope/dat/problem.hpp"

namespace datscope::tools {

/// Caught by `run_tool`. Unwinding removes any half-written output.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// `message` names the cause and what to do.
[[noreturn]] inline void refuse(const std::string& message) {
    throw Refusal(message);
}

/// The value, or a refusal that tells the problem.
template <class T, class SomeProblem>
T require(tl::expected<T, SomeProblem> result) {
    if (!result) refuse(to_string(result.error()));
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The value, or a refusal that names the option.
template <class T>
T require_for(std::string_view option, Result<T> result) {
    if (!result) refuse(std::string(option) + ": " + result.error().message);
    return require(std::move(result));
}

}  // namespace datscope::tools
