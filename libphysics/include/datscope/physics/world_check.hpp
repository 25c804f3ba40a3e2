// The whole of datcheck's work: libdat's check, and what only the collision world can add to it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/check.hpp"
#include "datscope/physics/survey.hpp"

namespace datscope {

/// Something that another project has worked out from the end-of-retail files, beside what the model makes of these.
struct DerivedFigure {
    std::string subject;  ///< "scenery_of:0xA9B3", "objects_of:0xA9B4", "room:0x00070143"; "*" is the whole world.
    std::string fact;
    std::string published;
    std::string_view source;
    std::optional<std::string> derived;  ///< Nothing if the files lack what it needs, or it needs a thorough check.
    bool needs_whole_world = false;

    bool differs() const { return derived && derived != published; }
};

/// A thorough check also places all scenery and measures every portal.
enum class CheckDepth : bool { usual, thorough };

struct WorldCheck : CheckReport {
    /// The files claim to be the whole of the end of retail, so `census` is complete and was compared with
    /// `published_census()`. Each difference is a note.
    bool self_checked = false;
    /// Empty unless the files have the iterations of the end of retail. Each difference is a note.
    std::vector<DerivedFigure> derived_figures{};
};

/// Fails only if a directory is damaged.
Result<WorldCheck> check_world(const DatPair& dats, const SurveyOptions& options);
Result<WorldCheck> check_world(const DatPair& dats, const SurveyOptions& options, CheckDepth depth);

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
