#include "tools/io/text_table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace datscope::tools {

namespace {

/// In characters.
std::size_t width_of(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

}  // namespace

TextTable::TextTable(std::vector<std::string> headings) {
    for (std::string& heading : headings) {
        right_aligned_.push_back(heading.starts_with('>'));
        if (right_aligned_.back()) heading.erase(0, 1);
    }
    rows_.push_back(std::move(headings));
}

void TextTable::add_row(const std::vector<Cell>& cells) {
    std::vector<std::string>& row = rows_.emplace_back(right_aligned_.size());
    std::ranges::transform(first_of(cells, row.size()), row.begin(), &Cell::text);
}

std::string TextTable::text(std::string_view indent) const {
    std::vector<std::size_t> widths(right_aligned_.size());
    for (const auto& row : rows_) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    }
    std::string out;
    for (const auto& row : rows_) {
        std::string line(indent);
        for (std::size_t i = 0; i < row.size(); ++i) {
            line += right_aligned_[i] ? fmt::format("{:>{}}  ", row[i], widths[i])
                                      : fmt::format("{:<{}}  ", row[i], widths[i]);
        }
        out.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }
    return out;
}

std::string with_commas(std::uint64_t number) {
    return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural) {
    if (number != 1 && plural.empty()) return fmt::format("{} {}s", with_commas(number), singular);
    return fmt::format("{} {}", with_commas(number), number == 1 ? singular : plural);
}

std::string short_number(double number) {
    std::string text = fmt::format("{:.3f}", number);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string destination_text(const CellPortal& portal) {
    if (portal.is_exit()) return "outdoors";
    return portal.is_dead_end() ? "nowhere" : to_string(portal.other_cell);
}

std::string point_text(const Vec3& point) {
    return fmt::format("({}, {}, {})", short_number(point.x), short_number(point.y), short_number(point.z));
}

}  // namespace datscope::tools
