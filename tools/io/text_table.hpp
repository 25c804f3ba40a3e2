// Columns and numbers for people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/records.hpp"
#include "libdat/support/text.hpp"

namespace datscope::tools {

/// Columns as wide as their widest entry, two spaces apart. A heading that starts with '>' is of a column of numbers,
/// which is aligned to the right.
class TextTable {
public:
    struct Cell {
        Cell(const auto& item) : text(plain_text(item)) {}
        std::string text;
    };

    explicit TextTable(std::vector<std::string> headings);

    void add_row(const std::vector<Cell>& cells);
    bool empty() const { return rows_.size() == 1; }
    /// Every line starts with `indent` and ends with a line end.
    std::string text(std::string_view indent = "  ") const;

private:
    std::vector<bool> right_aligned_;
    std::vector<std::vector<std::string>> rows_;
};

/// "3,786,622"
std::string with_commas(std::uint64_t number);
/// "1 object", "1,200 objects". Give `plural` where adding an s is wrong.
std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});
/// To the millimetre, without trailing zeros: "0.48".
std::string short_number(double number);
/// "(160.259, 33.673, 96.005)"
std::string point_text(const Vec3& point);
/// "outdoors", "nowhere", or the cell behind it.
std::string destination_text(const CellPortal& portal);

}  // namespace datscope::tools
