#include "libphysics/places/pasted_words.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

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

bool separates_words(std::string_view text, std::size_t at) {
    if (text[at] == ':') return !is_between_digits(text, at);  // A time of day is not three numbers.
    return static_cast<unsigned char>(text[at]) <= ' ' ||
           std::string_view(",;=|()[]{}<>\"'`*/@\\").find(text[at]) != std::string_view::npos;
}

PlaceWord make_word(std::string_view text) {
    // Punctuation, and Markdown's emphasis.
    text = text.substr(0, text.find_last_not_of(".!?_~") + 1);
    text.remove_prefix(std::min(text.find_first_not_of("_~"), text.size()));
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
    return is_any_of(word, {"angles_w", "angles_x", "angles_y", "angles_z", "facing", "quat", "qw", "qx", "qy", "qz",
                            "rotation", "w", "wxyz", "x", "xyzw", "y", "z"});
}

/// The axis that a label names: 'x' for "x", "qx" and "origin_x". 0 if it names none.
char axis_of(std::string_view label) {
    return label.size() == 1 || label[label.size() - 2] == '_' || label[label.size() - 2] == 'q' ? label.back() : '\0';
}

template <std::size_t Count>
struct Numbers {
    std::array<float, Count> values{};
    std::string axes;  ///< Of those that have a label of their own, in the order written.
    Words words;       ///< From the first number to the last.

    /// Puts the values in that order if each has its label. False if labels contradict it and cannot mend that.
    bool arrange(std::string_view order) {
        if (!std::ranges::is_permutation(axes, order)) return axes.empty() || order.starts_with(axes);
        const std::array<float, Count> written = values;
        for (std::size_t i = 0; i < Count; ++i) values[i] = written[axes.find(order[i])];
        return true;
    }
};

/// Takes that many numbers off the front, passing over their labels.
template <std::size_t Count>
std::optional<Numbers<Count>> take_numbers(Words& words, bool (*is_label)(std::string_view)) {
    Numbers<Count> numbers;
    for (float& number : numbers.values) {
        std::size_t labels = 0;
        while (labels < words.size() && is_label(words[labels].text)) ++labels;
        if (labels == words.size() || !words[labels].number) return std::nullopt;
        // Several in a row are a heading, such as "x y z".
        const bool is_heading = labels > 1 && axis_of(words[labels - 2].text) != '\0';
        if (labels > 0 && !is_heading && axis_of(words[labels - 1].text) != '\0')
            numbers.axes += axis_of(words[labels - 1].text);
        number = *words[labels].number;
        numbers.words = Words(numbers.words.empty() ? &words[labels] : numbers.words.data(), &words[labels] + 1);
        words = words.subspan(labels + 1);
    }
    return numbers;
}

/// `point` is three numbers and their labels, and `rest` what follows.
std::string_view doubt_about(Words point, Words rest) {
    if (std::ranges::any_of(point.first(point.size() - 1), &PlaceWord::closes) && point.front().opens &&
        !point.front().closes) {
        return "its brackets hold only two numbers; give x, y and z";
    }
    const auto is_number = [](const PlaceWord& word) { return word.number.has_value(); };
    std::size_t more = 0;
    while (more < rest.size() && is_number(rest[more]) && !(more == 0 ? point.back() : rest[more - 1]).closes) ++more;
    const Words run(point.data(), point.size() + more);
    const auto is_whole = [](const PlaceWord& word) { return word.text.find('.') == std::string_view::npos; };
    const auto has_leading_zero = [](const PlaceWord& word) {
        return word.after_bare_comma && word.text.starts_with('0') && is_digit_at(word.text, 1);
    };
    if (more > 0 && std::ranges::all_of(run, is_whole) &&
        std::ranges::any_of(run.subspan(1), &PlaceWord::after_bare_comma) &&
        (more < 4 || std::ranges::any_of(run, has_leading_zero))) {
        return "its commas could be decimal commas, or could part the numbers; write decimal points";
    }
    if (more == 3) {
        const float w = *point.back().number, x = *rest[0].number, y = *rest[1].number, z = *rest[2].number;
        const bool is_upright = (x == 0 && y == 0) || (w == 0 && x == 0);
        if (is_upright && std::abs(w * w + x * x + y * y + z * z - 1) < 0.01F)
            return "its last four numbers look like a rotation, which leaves only two for the point; give x, y and z";
    }
    return {};
}

struct WrittenPoint {
    Vec3 point;
    std::string_view doubt;
};

std::optional<WrittenPoint> take_point(Words& words) {
    std::optional<Numbers<3>> numbers = take_numbers<3>(words, labels_point);
    if (!numbers || std::ranges::any_of(numbers->values, [](float n) { return std::abs(n) > max_place_coordinate; })) {
        return std::nullopt;
    }
    const bool is_arranged = numbers->arrange("xyz");
    const auto [x, y, z] = numbers->values;
    return WrittenPoint{
        {x, y, z}, is_arranged ? doubt_about(numbers->words, words) : "its labels do not name x, y and z once each"};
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
    const std::optional<WrittenPoint> point = take_point(rest);
    if (!point) return std::nullopt;
    place.point = point->point;
    place.doubt = point->doubt;
    place.order = order_by_labels(rest);
    if (place.order == RotationOrder::unstated) place.order = order_by_writer(words.first(index));
    std::optional<Numbers<4>> rotation = take_numbers<4>(rest, labels_rotation);
    if (rotation && rotation->axes.size() == 4 && rotation->arrange("wxyz")) place.order = RotationOrder::wxyz;
    if (rotation) place.rotation = rotation->values;
    return place;
}

int conviction(const WrittenPlace& place) {
    if (place.base != IdBase::unstated) return 2;
    return place.id.size() > (place.id.starts_with("0x") ? 6U : 5U) ? 1 : 0;
}

/// A date or a time of day, whose dots and commas say nothing of how numbers are written.
bool is_moment(std::string_view word) {
    return word.find(':') != std::string_view::npos || std::ranges::count(word, '.') > 1;
}

/// The id and the numbers after it, or failing that the last stretch that has no date or time.
std::string_view numbers_of_place(std::string_view text) {
    const std::vector<PlaceWord> words = split_words(text);
    const auto is_cell = [](const PlaceWord& word) {
        return word.text.size() >= 6 && looks_like_id(word.text) && !(word.after_bare_comma && word.number);
    };
    const auto continues = [](const PlaceWord& word) {
        return word.number || labels_point(word.text) || labels_rotation(word.text);
    };
    const auto offset_of = [&](const PlaceWord& word) {
        return static_cast<std::size_t>(word.text.data() - text.data());
    };
    for (auto id = words.begin(); (id = std::find_if(id, words.end(), is_cell)) != words.end(); ++id) {
        const auto end = std::find_if_not(id + 1, words.end(), continues);
        if (end - id > 3) return text.substr(offset_of(*id), offset_of(end[-1]) + end[-1].text.size() - offset_of(*id));
    }
    const auto moment = std::ranges::find_if(words.rbegin(), words.rend(), is_moment, &PlaceWord::text);
    return moment == words.rend() || moment == words.rbegin() ? text : text.substr(offset_of(moment[-1]));
}

/// Servers print in their own locale: "[84,000000 7,100000 94,005000]".
void convert_decimal_commas(std::string& text) {
    if (commas_separate(numbers_of_place(text))) return;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == ',' && is_between_digits(text, at)) text[at] = '.';
    }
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
    bool opened = false;
    for (std::size_t at = 0; at <= plain.size(); ++at) {
        if (at < plain.size() && !separates_words(plain, at)) continue;
        if (at > start) {
            words.push_back(make_word(plain.substr(start, at - start)));
            words.back().opens = std::exchange(opened, false);
            words.back().after_bare_comma = start > 1 && plain[start - 1] == ',' && !separates_words(plain, start - 2);
            if (words.back().text.empty()) words.pop_back();
        }
        const char separator = at < plain.size() ? plain[at] : ' ';
        opened = opened || std::string_view("([{<").find(separator) != std::string_view::npos;
        if (!words.empty() && std::string_view(")]}>").find(separator) != std::string_view::npos)
            words.back().closes = true;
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
        const std::optional<WrittenPoint> point = take_point(rest);
        if (point && point->doubt.empty() && (rest.empty() || !rest.front().number)) return point->point;
    }
    return std::nullopt;
}

}  // namespace datscope
