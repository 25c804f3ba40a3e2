// Finding an id, a point and a rotation among the words of a pasted line. Nothing here needs the DATs.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/coordinates.hpp"

namespace datscope {

/// No coordinate exceeds the map's width, even in a client's frame. A larger number is some other column of the line.
inline constexpr double max_place_coordinate = landblock_size * (LandblockId::per_side + 1);

/// Lower case, with the minus signs, spaces and decimal commas of other keyboards and locales made plain.
std::string plain_spelling(std::string_view text);

struct PlaceWord {
    std::string_view text;
    std::optional<float> number;    ///< If it is a finite decimal number.
    bool opens = false;             ///< A bracket opens just before it.
    bool closes = false;            ///< One closes just after it.
    bool after_bare_comma = false;  ///< Nothing but a comma parts it from the word before.
};

/// Splits a plain spelling at spaces, commas, brackets, quotes and the like.
std::vector<PlaceWord> split_words(std::string_view plain);

enum class IdBase : std::uint8_t { unstated, hex, decimal };
enum class RotationOrder : std::uint8_t { unstated, wxyz, xyzw };

/// An id and the numbers after it.
struct WrittenPlace {
    std::string_view id;  ///< Of a cell or a landblock.
    IdBase base = IdBase::unstated;
    Vec3 point;
    std::optional<std::array<float, 4>> rotation;  ///< In the order written.
    RotationOrder order = RotationOrder::unstated;
    /// Why the numbers could as well mean another point. Empty if they cannot.
    std::string_view doubt{};
};

/// Whether a word could be the id of a cell or landblock.
bool looks_like_id(std::string_view word);

/// In order, and only the most convincing kind: those after @teleloc or @telexyz, else those with a cell's id, else
/// those with a landblock's.
std::vector<WrittenPlace> find_written_places(const std::vector<PlaceWord>& words);

/// The first run of exactly three numbers that follows nothing like an id.
std::optional<Vec3> find_bare_point(const std::vector<PlaceWord>& words);

}  // namespace datscope
