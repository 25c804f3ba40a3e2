// What other projects have counted in the end-of-retail files. None of it was counted by this one.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "datscope/dat/ids.hpp"
#include "libdat/check/census.hpp"

namespace datscope {

struct PublishedFigure {
    Figure figure;
    DatKind dat;
    std::string_view name;  ///< Its key in datcheck's JSON.
    std::uint64_t value;
    std::string_view source;  ///< Repository, commit and file.
};

std::span<const PublishedFigure> published_census();

}  // namespace datscope
