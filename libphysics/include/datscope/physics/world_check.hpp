// The whole of datcheck's work: libdat's check, and what only the collision world can add to it.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "datscope/dat/check.hpp"
#include "datscope/physics/survey.hpp"

namespace datscope {

struct WorldCheck : CheckReport {
    /// The files claim to be the whole of the end of retail, so `census` is complete and was compared with
    /// `published_census()`. Each difference is a note.
    bool self_checked = false;
};

/// Fails only if a directory is damaged.
Result<WorldCheck> check_world(const DatPair& dats, const SurveyOptions& options);

struct PublishedFigure {
    Figure figure;
    DatKind dat;
    std::string_view name;  ///< Its key in datcheck's JSON.
    std::uint64_t value;
    std::string_view source;  ///< Repository, commit and file.
};

/// What other projects have counted in the end-of-retail files. None of it was counted by this one.
std::span<const PublishedFigure> published_census();

}  // namespace datscope
