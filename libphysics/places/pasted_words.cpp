#include "libphysics/places/pasted_words.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "libdat/support/text.hpp"

namespace datscope {
namespace {

using Words = std::span<const PlaceWord>;

constexpr std::string_view digits = "0123456789";

bool is_digit_at(std::string_view text, std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
}

bool is_between_digits(std::string_view text, std::size_t at) {
    return at > 0 && is_digit_at(text, at - 1) && is_digit_at(text, at + 1);
}

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

/// Whether some number has a decimal point, or some comma can only be a list's: "1,-2", "1,2,3", "0xa9b40019,84".
bool commas_separate(std::string_view text) {
    for (std::size_t at = 1; at < text.size(); ++at) {
        if (text[at] == '.' && is_between_digits(text, at)) return true;
        if (text[at] != ',' || !is_digit_at(text, at - 1)) continue;
        if (text.substr(at).starts_with(",-")) return true;
        const std::size_t before = text.find_last_not_of(digits, at - 1);
        if (before == std::string_view::npos || !is_digit_at(text, at + 1)) continue;
        const bool follows_comma = text[before] == ',' && is_between_digits(text, before);
        if (follows_comma || (text[before] >= 'a' && text[before] <= 'f') || text[before] == 'x') return true;
    }
    return false;
}

/// Servers print in their own locale: "[84,000000 7,100000 94,005000]".
void convert_decimal_commas(std::string& text) {
    if (commas_separate(text)) return;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ',' && is_between_digits(text, at)) text[at] = '.';
    }
}

bool separates_words(std::string_view text, std::size_t at) {
    if (text[at] == ':') return !is_between_digits(text, at);  // A time of day is not three numbers.
    return static_cast<unsigned char>(text[at]) <= ' ' ||
           std::string_view(",;=|()[]{}<>\"'`*/@").find(text[at]) != std::string_view::npos;
}

PlaceWord make_word(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(".!?") + 1);
    // The suffixes of C#'s literals.
    if (text.starts_with("0x") && text.ends_with('u')) text.remove_suffix(1);
    const bool float_suffix = text.ends_with('f') && (text.size() < 4 || text.find('.') != std::string_view::npos);
    return {text, parse_float(text.substr(0, text.size() - (float_suffix ? 1 : 0)))};
}

bool labels_point(std::string_view word) {
    return is_any_of(word, {"at", "frame", "offset", "origin", "origin_x", "origin_y", "origin_z", "pos", "position",
                            "wpos", "x", "y", "z"});
}

bool labels_rotation(std::string_view word) {
    return is_any_of(word, {"angles_w", "angles_x", "angles_y", "angles_z", "facing", "quat", "rotation", "w", "wxyz",
                            "x", "xyzw", "y", "z"});
}

/// Takes that many numbers off the front, passing over their labels.
template <std::size_t Count>
std::optional<std::array<float, Count>> take_numbers(Words& words, bool (*is_label)(std::string_view)) {
    std::array<float, Count> numbers{};
    for (float& number : numbers) {
        while (!words.empty() && is_label(words.front().text)) words = words.subspan(1);
        if (words.empty() || !words.front().number) return std::nullopt;
        number = *words.front().number;
        words = words.subspan(1);
    }
    return numbers;
}

std::optional<Vec3> take_point(Words& words) {
    const auto numbers = take_numbers<3>(words, labels_point);
    if (!numbers || std::ranges::any_of(*numbers, [](float n) { return std::abs(n) > max_place_coordinate; })) {
        return std::nullopt;
    }
    return Vec3{(*numbers)[0], (*numbers)[1], (*numbers)[2]};
}

RotationOrder order_by_labels(Words rotation) {
    for (const PlaceWord& word : rotation) {
        if (!labels_rotation(word.text)) break;
        if (is_any_of(word.text, {"w", "wxyz", "angles_w"})) return RotationOrder::wxyz;
        if (is_any_of(word.text, {"x", "xyzw", "angles_x", "facing"})) return RotationOrder::xyzw;
    }
    return RotationOrder::unstated;
}

/// Who wrote the line, as far as the words just before the id tell.
RotationOrder order_by_writer(Words before) {
    constexpr std::size_t reach = 4;  // VALUES (guid, weenie, cell
    for (std::size_t back = 1; back <= std::min(reach, before.size()); ++back) {
        const PlaceWord& word = before[before.size() - back];
        if (is_any_of(word.text, {"teleloc", "location", "values"})) return RotationOrder::wxyz;
        const bool is_map_height = word.text.ends_with('z') && parse_float(word.text.substr(0, word.text.size() - 1));
        if (word.text == "telexyz" || is_map_height) return RotationOrder::xyzw;
    }
    return RotationOrder::unstated;
}

std::optional<WrittenPlace> place_at(Words words, std::size_t index) {
    WrittenPlace place{words[index].text};
    if (index > 0 && words[index - 1].text == "teleloc") place.base = IdBase::hex;
    if (index > 0 && words[index - 1].text == "telexyz") place.base = IdBase::decimal;
    if (place.base == IdBase::unstated && !looks_like_id(place.id)) return std::nullopt;

    Words rest = words.subspan(index + 1);
    const std::optional<Vec3> point = take_point(rest);
    if (!point) return std::nullopt;
    place.point = *point;
    place.order = order_by_labels(rest);
    if (place.order == RotationOrder::unstated) place.order = order_by_writer(words.first(index));
    place.rotation = take_numbers<4>(rest, labels_rotation);
    return place;
}

int conviction(const WrittenPlace& place) {
    if (place.base != IdBase::unstated) return 2;
    return place.id.size() > (place.id.starts_with("0x") ? 6U : 5U) ? 1 : 0;
}

}  // namespace

std::string plain_spelling(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char>, 3> lookalikes{
        {{"\xE2\x88\x92", '-'}, {"\xE2\x80\x93", '-'}, {"\xC2\xA0", ' '}}};  // Minus, en dash, no-break space.
    std::string plain = lower_case(text);
    for (const auto& [lookalike, ascii] : lookalikes) {
        for (std::size_t at = plain.find(lookalike); at != std::string::npos; at = plain.find(lookalike, at)) {
            plain.replace(at, lookalike.size(), 1, ascii);
        }
    }
    convert_decimal_commas(plain);
    return plain;
}

std::vector<PlaceWord> split_words(std::string_view plain) {
    std::vector<PlaceWord> words;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= plain.size(); ++at) {
        if (at < plain.size() && !separates_words(plain, at)) continue;
        if (at > start) words.push_back(make_word(plain.substr(start, at - start)));
        start = at + 1;
    }
    return words;
}

bool looks_like_id(std::string_view word) {
    const std::string_view magnitude = word.substr(word.starts_with('-') ? 1 : 0);
    if (magnitude.find_first_not_of(digits) == std::string_view::npos) {
        return magnitude.size() >= (word.starts_with('-') ? 8U : 4U);
    }
    // "face" and "added" are hex too, but are words.
    const bool could_be_english = word.size() < 8 && word.find_first_of(digits) == std::string_view::npos;
    return word.size() >= 4 && !could_be_english && parse_hex(word);
}

std::vector<WrittenPlace> find_written_places(const std::vector<PlaceWord>& words) {
    std::vector<WrittenPlace> places;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::optional<WrittenPlace> place = place_at(words, index);
        if (!place) continue;
        if (!places.empty() && conviction(*place) > conviction(places.front())) places.clear();
        if (places.empty() || conviction(*place) == conviction(places.front())) places.push_back(*place);
    }
    return places;
}

std::optional<Vec3> find_bare_point(const std::vector<PlaceWord>& words) {
    for (std::size_t index = 0; index < words.size(); ++index) {
        // What has a digit in it is a mistyped id, or more numbers than a point has.
        if (index > 0 && words[index - 1].text.find_first_of(digits) != std::string_view::npos) continue;
        Words rest = Words(words).subspan(index);
        const std::optional<Vec3> point = take_point(rest);
        if (point && (rest.empty() || !rest.front().number)) return point;
    }
    return std::nullopt;
}

}  // namespace datscope
