#include "tools/ace/spawn_line.hpp"

#include "libdat/support/text.hpp"

namespace datscope::tools {

std::optional<SpawnLine> read_spawn_line(std::string_view text) {
    constexpr std::size_t none = std::string_view::npos;
    constexpr std::string_view before_place = "] at ";
    const std::string lower = lower_case(text);
    // The verb's apostrophe does not survive every shell or chat, and a name can hold anything.
    const std::size_t guid = lower.find("0x", lower.find("t spawn "));
    const std::size_t end = lower.find(std::string(before_place) + "0x", guid);
    const std::size_t bracket = end == none ? none : lower.rfind('[', end);
    if (bracket == none || bracket < guid) return std::nullopt;

    const std::string_view label = text.substr(bracket + 1, end - bracket - 1);
    const std::optional<std::uint32_t> wcid = parse_decimal(label.substr(0, label.find(' ')));
    if (!wcid) return std::nullopt;
    const std::size_t place = end + before_place.size();
    return SpawnLine{parse_hex(text.substr(guid, lower.find(':', guid) - guid)).value_or(0), *wcid,
                     text.substr(place, lower.find(" from generator", place) - place)};
}

}  // namespace datscope::tools
