// The text form of a report's findings: a count for each cause, and its worst few.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "libphysics/audit/finding.hpp"

namespace datscope::tools {

/// Its memory grows with the number of causes and models, not with that of findings.
class Digest {
public:
    /// Without `worst`, it shows up to three of each cause, and fewer if that keeps the report to two screens.
    explicit Digest(std::optional<std::size_t> worst) : worst_(worst) {}

    void add(Finding finding);
    /// Those that it has kept, and may show.
    void for_each_example(const std::function<void(Finding&)>& visit);

    /// `lines_used` is the length of the rest of the report.
    std::string text(std::size_t lines_used) const;

private:
    struct Example {
        Finding finding;
        std::uint64_t stands_for = 0;  ///< Findings, itself included.
    };

    struct Cause {
        std::uint64_t findings = 0;
        bool estimate = false;
        std::vector<Example> worst;            ///< The worst first.
        std::map<RecordId, Example> by_model;  ///< Notes on objects are so many that only each model's worst is shown.
    };

    /// Severity, kind, and the departure in words.
    using CauseKey = std::tuple<Severity, std::string_view, std::string>;

    /// How much of the text is examples.
    struct Allowance {
        std::size_t faults = 0;  ///< For each cause of an error or a warning.
        std::size_t notes = 0;
        std::size_t causes = SIZE_MAX;  ///< How many of one kind get any, the commonest first.
    };

    static std::string examples_text(const CauseKey& key, const Cause& cause, std::size_t shown);
    std::string text_within(const Allowance& allowance) const;

    std::optional<std::size_t> worst_;
    std::map<CauseKey, Cause> causes_;
    bool is_about_content_ = false;  ///< A server's rows or a layout, to which no departure applies.
};

}  // namespace datscope::tools
