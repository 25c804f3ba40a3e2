#include "datscope/physics/place_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "libphysics/places/map_coordinates.hpp"
#include "libphysics/places/pasted_words.hpp"
#include "libphysics/world/locate.hpp"

namespace datscope {
namespace {

using Notes = std::vector<std::string>;

/// Room for an INSERT with its column names, many times over.
constexpr std::size_t max_place_length = 4096;

bool names_a_cell(CellId id) {
    return id.is_landcell() || id.is_indoor();
}

Result<std::uint32_t> id_value(CellLocator& cells, std::string_view word, IdBase base, Notes& notes) {
    if (base != IdBase::unstated) {
        const bool is_hex = base == IdBase::hex || word.starts_with("0x");
        if (const std::optional<std::uint32_t> value = is_hex ? parse_hex(word) : parse_decimal(word)) return *value;
        return failure(
            Cause::bad_input,
            fmt::format("'{}' is not a cell id: @teleloc takes it in hex and @telexyz in decimal", excerpt(word)));
    }
    if (word.size() <= (word.starts_with("0x") ? 6U : 5U)) {
        return parse_landblock(word).map([](LandblockId block) { return block.record(0).value(); });
    }
    const auto exists = [&](std::uint32_t id) {
        return CellId(id).landblock().on_map() && names_a_cell(CellId(id)) && cells.find(CellId(id)).is_present();
    };
    Result<std::uint32_t> value = parse_id(word, exists);

    // A database prints the cells of the westernmost dungeons with six or seven digits.
    const std::optional<std::uint32_t> decimal = word.size() < 8 && word[0] != '0' ? parse_decimal(word) : std::nullopt;
    if (!value || !decimal || !exists(*decimal)) return value;
    const bool hex_exists = exists(*value);
    notes.push_back(
        fmt::format("{} is {} in hex and {} in decimal; {}. Write it with 0x to settle that", word,
                    to_string(CellId(*value)), to_string(CellId(*decimal)),
                    hex_exists ? "both exist, and hex was taken" : "only the second exists, and it was taken"));
    return hex_exists ? *value : *decimal;
}

/// A cell, or a landblock with a low word of 0.
Result<CellId> read_cell(CellLocator& cells, std::string_view word, IdBase base, Notes& notes) {
    const Result<std::uint32_t> value = id_value(cells, word, base, notes);
    if (!value) return failure(value.error());
    const CellId id(*value);
    if (!id.landblock().on_map()) {
        return failure(Cause::bad_input,
                       fmt::format("{} is off the map, which ends at landblock 0xFEFE", to_string(id)));
    }
    if (names_a_cell(id)) return id;
    if (id.low_word() == 0 || id.low_word() > CellId::last_room) return CellId(id.landblock(), 0);
    return failure(
        Cause::bad_input,
        fmt::format("{} is not a cell: those end in 0001 to 0040 outdoors and 0100 to FFFD indoors", to_string(id)));
}

bool is_upright(const Quat& rotation) {
    return std::abs(rotation.x) < epsilon && std::abs(rotation.y) < epsilon;
}

/// `usual` is the order to take when neither the words nor the numbers tell.
Quat read_rotation(const WrittenPlace& written, RotationOrder usual, Notes& notes) {
    if (!written.rotation) return {};
    auto [a, b, c, d] = *written.rotation;
    const float length = std::sqrt(a * a + b * b + c * c + d * d);
    if (length < 0.5F || length > 2) {
        notes.emplace_back("the four numbers after the point are no rotation, and were left out");
        return {};
    }
    if (std::abs(length - 1) > 0.001F) {
        for (float* component : {&a, &b, &c, &d}) *component /= length;
    }
    const Quat w_first{a, b, c, d};
    const Quat w_last{d, a, b, c};

    RotationOrder order = written.order;
    const bool numbers_tell = is_upright(w_first) != is_upright(w_last);
    if (order == RotationOrder::unstated && numbers_tell) return is_upright(w_first) ? w_first : w_last;
    if (order == RotationOrder::unstated) order = usual;

    const bool w_is_first = order == RotationOrder::wxyz;
    const Quat& taken = w_is_first ? w_first : w_last;
    if (written.order == RotationOrder::unstated || (numbers_tell && !is_upright(taken))) {
        notes.push_back(fmt::format("the rotation was read as {}. If it is {}, put \"{}\" before its four numbers",
                                    w_is_first ? "w x y z, as the game writes it" : "x y z w, as @telexyz takes it",
                                    w_is_first ? "WorldBuilder's or @telexyz's" : "the game's or a database's",
                                    w_is_first ? "xyzw" : "wxyz"));
    }
    return taken;
}

Result<PastedPlace> place_without_cell(CellLocator& cells, LandblockId block, const Frame& frame, PastedPlace place) {
    if (const std::optional<Position> found = locate(cells, CellId(block, 0), frame)) {
        place.position = *found;
    } else if (const std::optional<OutdoorPoint> outdoors = normalise_outdoors(block, frame.origin)) {
        place.position = {outdoors->cell, {outdoors->point, frame.rotation}};
    } else {
        return failure(Cause::bad_input, "the place is off the map");
    }
    return place;
}

Result<PastedPlace> place_on_terrain(CellLocator& cells, OutdoorPoint at, PastedPlace place) {
    const std::optional<Terrain::Ground> ground = cells.find(at.cell).ground_at(at.point);
    if (!ground) {
        return failure(Cause::missing_record,
                       fmt::format("the place has no height, and the DATs have no terrain for landblock {}",
                                   to_string(at.cell.landblock())));
    }
    at.point.z = static_cast<float>(ground->height);
    return place_without_cell(cells, at.cell.landblock(), {at.point}, std::move(place));
}

/// A client's log does not say that its positions are not their landblock's own.
void suggest_center(CellLocator& cells, const Position& given, Notes& notes) {
    const LandblockId block = given.cell.landblock();
    const std::optional<LandblockId> center = infer_center(cells, given.frame.origin, given.cell);
    if (!center || *center == block) return;
    const Frame local{from_center_frame(given.frame.origin, block, *center)};
    const std::optional<Position> found = locate(cells, given.cell, local);
    if (!found || found->cell != given.cell) return;
    notes.push_back(
        fmt::format("the point is in {} only for a client whose streaming centre is {}. If it is from a "
                    "client's log, add --center {}",
                    to_string(given.cell), to_string(*center), to_string(*center)));
}

Result<PastedPlace> from_written(CellLocator& cells, const WrittenPlace& written, bool has_commas,
                                 const PlaceSetting& setting) {
    PastedPlace place{.height_stated = true};
    const Result<CellId> cell = read_cell(cells, written.id, written.base, place.notes);
    if (!cell) return failure(cell.error());

    // A decimal id and bare numbers are the arguments of @telexyz; with commas they are a row of a database.
    const bool like_telexyz = !has_commas && parse_decimal(written.id) == cell->value();
    Frame frame{written.point,
                read_rotation(written, like_telexyz ? RotationOrder::xyzw : RotationOrder::wxyz, place.notes)};
    if (setting.center) frame.origin = from_center_frame(frame.origin, cell->landblock(), *setting.center);
    if (!names_a_cell(*cell)) return place_without_cell(cells, cell->landblock(), frame, std::move(place));

    place.position = {*cell, frame};
    place.cell_stated = true;
    if (!setting.center) suggest_center(cells, place.position, place.notes);
    return place;
}

Result<PastedPlace> from_map(CellLocator& cells, const MapCoordinates& coordinates) {
    const std::optional<OutdoorPoint> at = point_of(coordinates);
    if (!at)
        return failure(Cause::bad_input, "the place is off the map, which runs from 101.9S, 101.9W to 102.0N, 102.0E");
    if (coordinates.height)
        return place_without_cell(cells, at->cell.landblock(), {at->point}, {.height_stated = true});

    PastedPlace place;
    if (coordinates.north > 0 || coordinates.east > 0) {
        const auto corrected = [](double units) { return units > 0 ? units + 0.1 : units; };
        place.notes.push_back(
            fmt::format("these were read as the game's coordinates. ACE prints north and east 0.1 too "
                        "small, so if it printed them, ask for {}",
                        to_string(MapCoordinates{corrected(coordinates.north), corrected(coordinates.east)})));
    }
    return place_on_terrain(cells, *at, std::move(place));
}

/// The middle of a landblock or landcell, or of a room's floor.
Result<PastedPlace> from_id_alone(CellLocator& cells, std::string_view word) {
    PastedPlace place;
    const Result<CellId> cell = read_cell(cells, word, IdBase::unstated, place.notes);
    if (!cell) return failure(cell.error());
    place.notes.push_back(fmt::format("no point was given, so the middle of {} was taken",
                                      names_a_cell(*cell) ? to_string(*cell) : to_string(cell->landblock())));
    if (!cell->is_indoor()) {
        const DVec3 middle = cell->is_landcell() ? landcell_middle(*cell) : DVec3(landblock_size / 2);
        return place_on_terrain(cells, *normalise_outdoors(cell->landblock(), narrow(middle)), std::move(place));
    }
    const Room* room = cells.find(*cell).room;
    if (room == nullptr)
        return failure(Cause::missing_record, fmt::format("the DATs have no room {}", to_string(*cell)));
    place.position = middle_of_floor(*room);
    place.cell_stated = place.height_stated = true;
    return place;
}

/// For a text that has no id with a point after it.
Result<PastedPlace> find_other_place(CellLocator& cells, std::string_view text, std::string_view plain,
                                     const std::vector<PlaceWord>& words, const PlaceSetting& setting) {
    if (const std::optional<MapCoordinates> coordinates = find_map_coordinates(plain))
        return from_map(cells, *coordinates);
    if (words.size() == 1 && looks_like_id(words[0].text)) return from_id_alone(cells, words[0].text);

    const std::optional<Vec3> point = find_bare_point(words);
    if (point && (setting.center || setting.near)) {
        const LandblockId block = setting.center ? *setting.center : setting.near->landblock();
        return place_without_cell(cells, block, {*point}, {.height_stated = true});
    }
    const char* advice = point ? "put the cell's id before the point, or give --center if it is from a client's log"
                               : "write a cell and three finite numbers within the map, as in \"0xA9B40019 [84 7.1 "
                                 "94.005]\", or map coordinates such as \"42.1N, 33.6E\"";
    return failure(Cause::bad_input, fmt::format("'{}' is not a place: {}", excerpt(text), advice));
}

/// At least one, and at most `most`, which is 1 or 2.
Result<std::vector<PastedPlace>> find_places(CellLocator& cells, std::string_view text, const PlaceSetting& setting,
                                             std::size_t most) {
    if (text.size() > max_place_length) {
        return failure(Cause::over_limit, fmt::format("a place may have at most {} characters", max_place_length));
    }
    const std::string plain = plain_spelling(text);
    const std::vector<PlaceWord> words = split_words(plain);
    std::vector<WrittenPlace> written = find_written_places(words);
    if (written.empty())
        return find_other_place(cells, text, plain, words, setting).map([](const PastedPlace& place) {
            return std::vector{place};
        });

    const auto repeats = std::ranges::unique(written, {}, &WrittenPlace::point);
    written.erase(repeats.begin(), repeats.end());
    std::vector<PastedPlace> places;
    for (const WrittenPlace& one : first_of(written, most)) {
        if (!one.doubt.empty())
            return failure(Cause::bad_input, fmt::format("'{}' is not clearly a place: {}", excerpt(text), one.doubt));
        Result<PastedPlace> place = from_written(cells, one, plain.find(',') != std::string::npos, setting);
        if (!place) return failure(place.error());
        places.push_back(std::move(*place));
    }
    if (written.size() > most) {
        places.front().notes.emplace_back(most == 1
                                              ? "the text has more than one place, and the first was taken"
                                              : "the text has more than two places, and the first two were taken");
    }
    return places;
}

Result<std::vector<PastedPlace>> read_at_most(std::size_t most, const World& world, std::string_view text,
                                              const PlaceSetting& setting) {
    CellLocator cells(world);
    Result<std::vector<PastedPlace>> places = find_places(cells, text, setting, most);
    // A height on the map, or a point moved out of a client's frame, can still be further out than any written one.
    const auto is_on_map = [](const PastedPlace& place) {
        const Vec3& point = place.position.frame.origin;
        return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) <= max_place_coordinate;
    };
    if (!places || std::ranges::all_of(*places, is_on_map)) return places;
    return failure(Cause::over_limit,
                   fmt::format("'{}' is more than {} m from its landblock", excerpt(text), max_place_coordinate));
}

}  // namespace

Result<PastedPlace> read_place(const World& world, std::string_view text, const PlaceSetting& setting) {
    return read_at_most(1, world, text, setting).map([](std::vector<PastedPlace> places) {
        return std::move(places.front());
    });
}

Result<std::vector<PastedPlace>> read_places(const World& world, std::string_view text, const PlaceSetting& setting) {
    return read_at_most(2, world, text, setting);
}

Result<Vec3> parse_vector(std::string_view text) {
    const std::string plain = plain_spelling(text);
    const std::vector<PlaceWord> words = split_words(plain);
    if (words.size() == 3 && words[0].number && words[1].number && words[2].number) {
        return Vec3{*words[0].number, *words[1].number, *words[2].number};
    }
    return failure(Cause::bad_input, fmt::format("'{}' is not three finite numbers, such as 0.5,0,0", excerpt(text)));
}

Result<Vec3> parse_offset(std::string_view text) {
    if (Result<Vec3> whole = parse_vector(text)) return whole;
    // The z goes inside any closing bracket, after a separator of the text's own kind: "3,4" and "3,5 4,5" differ.
    const std::string numbers(text.substr(0, text.find_last_not_of(" \t\r\n)]}>") + 1));
    for (const char* z : {",0", " 0"}) {
        if (Result<Vec3> level = parse_vector(numbers + z)) return level;
    }
    return failure(Cause::bad_input,
                   fmt::format("'{}' is not two or three finite numbers, such as 3,4 or 0.5,0,0", excerpt(text)));
}

std::string teleloc(const Position& position) {
    const auto& [origin, turn] = position.frame;
    // Adding 0 turns -0 into 0.
    return fmt::format("@teleloc {} [{:.6f} {:.6f} {:.6f}] {:.6f} {:.6f} {:.6f} {:.6f}", to_string(position.cell),
                       origin.x + 0.0, origin.y + 0.0, origin.z + 0.0, turn.w + 0.0, turn.x + 0.0, turn.y + 0.0,
                       turn.z + 0.0);
}

}  // namespace datscope
