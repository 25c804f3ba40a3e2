#include "libphysics/places/map_coordinates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace datscope {
namespace {

constexpr double metres_per_unit = 240;
/// From the map's south-west corner to 0.0N, 0.0E, on both axes.
constexpr double metres_to_zero = 24468;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_letter(char letter) {
    return letter >= 'a' && letter <= 'z';
}

void skip(std::string_view& text, std::string_view letters) {
    text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
}

struct Measure {
    double value;
    char letter;
};

/// Takes "42.1n" or "42.1 n" off the front.
std::optional<Measure> take_measure(std::string_view& text) {
    if (text.empty() || is_letter(text.front())) return std::nullopt;  // from_chars would read "nan".
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed);
    if (error != std::errc() || !std::isfinite(static_cast<float>(value))) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    skip(text, " \t");
    if (text.empty() || (text.size() > 1 && is_letter(text[1]))) return std::nullopt;
    const Measure measure{value, text.front()};
    text.remove_prefix(1);
    skip(text, " \t,/");
    return measure;
}

std::optional<MapCoordinates> coordinates_at_front(std::string_view text) {
    std::optional<Measure> north = take_measure(text);
    if (!north) return std::nullopt;
    std::optional<Measure> east = take_measure(text);
    if (!east) return std::nullopt;
    if (north->letter == 'e' || north->letter == 'w') std::swap(north, east);
    if ((north->letter != 'n' && north->letter != 's') || (east->letter != 'e' && east->letter != 'w'))
        return std::nullopt;

    MapCoordinates found{north->letter == 'n' ? north->value : -north->value,
                         east->letter == 'e' ? east->value : -east->value};
    const std::optional<Measure> height = take_measure(text);
    if (height && height->letter == 'z') found.height = static_cast<float>(height->value);
    return found;
}

/// To the millimetre, so that a landcell's border is met exactly.
double metres_of(double units) {
    return std::round(1000 * (metres_per_unit * units + metres_to_zero)) / 1000;
}

std::string measure_text(double units, char positive, char negative) {
    // A point on a border belongs to the landcell north or east of it.
    const double tenths = std::floor(metres_of(units) / landcell_size) - std::floor(metres_to_zero / landcell_size);
    return fmt::format("{:.1f}{}", std::abs(tenths) / 10, tenths < 0 ? negative : positive);
}

}  // namespace

MapCoordinates map_coordinates_of(LandblockId block, const Vec3& point) {
    const DVec3 units = (wide(point) + block_offset(LandblockId(), block) - metres_to_zero) / metres_per_unit;
    return {units.y, units.x, point.z};
}

std::optional<OutdoorPoint> point_of(const MapCoordinates& coordinates) {
    const DVec3 on_map(metres_of(coordinates.east), metres_of(coordinates.north), coordinates.height.value_or(0));
    constexpr double map_size = landblock_size * LandblockId::per_side;
    if (on_map.x < 0 || on_map.y < 0 || on_map.x >= map_size || on_map.y >= map_size) return std::nullopt;
    const LandblockId block =
        *LandblockId::at(static_cast<int>(on_map.x / landblock_size), static_cast<int>(on_map.y / landblock_size));
    return normalise_outdoors(block, narrow(on_map - block_offset(LandblockId(), block)));
}

std::optional<MapCoordinates> find_map_coordinates(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char before = at == 0 ? ' ' : text[at - 1];
        if (is_digit(before) || is_letter(before) || before == '.') continue;
        if (const std::optional<MapCoordinates> found = coordinates_at_front(text.substr(at))) return found;
    }
    return std::nullopt;
}

std::string to_string(const MapCoordinates& coordinates) {
    return fmt::format("{}, {}", measure_text(coordinates.north, 'N', 'S'), measure_text(coordinates.east, 'E', 'W'));
}

}  // namespace datscope
