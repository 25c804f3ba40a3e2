#include "tools/places/place_file.hpp"

#include <algorithm>

#include "libdat/support/text.hpp"

namespace datscope::tools {
namespace {

/// A table's border, a comment in the manner of scripts, SQL or C, or a heading. Every place has a digit,
/// so a line without one is a heading if it comes before the first place or lists the columns of an INSERT.
bool is_remark(const TextLine& line, bool before_first_place) {
    const std::size_t start = line.text.find_first_not_of(" \t");
    if (line.text.find_first_not_of(" \t+-=|,;") == std::string_view::npos) return true;
    const std::string_view text = line.text.substr(start);
    if (text.starts_with('#') || text.starts_with("--") || text.starts_with("//")) return true;
    return text.find_first_of("0123456789") == std::string_view::npos &&
           (before_first_place || lower_case(text).starts_with("insert into"));
}

/// Follows an exported SQL file, as ACE keeps one for each landblock, to tell which lines were never meant for places.
class SqlExport {
public:
    /// Takes each line in turn. True for a comment, a DELETE, and the rows of a table with no cell or origin.
    bool expects_no_place(std::string_view line) {
        const std::string text = lower_case(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
        if (text.starts_with("/*")) return text.find("teleloc") == std::string::npos;
        if (text.starts_with("insert into")) {
            const std::string_view head = std::string_view(text).substr(0, text.find("values"));
            const auto has = [&](std::string_view word) { return head.find(word) != std::string_view::npos; };
            in_other_table_ = has("(") && !has("cell") && !has("origin");
        } else if (!text.starts_with("values") && !text.starts_with(',')) {
            in_other_table_ = false;
        }
        return in_other_table_ || text.starts_with("delete from");
    }

private:
    bool in_other_table_ = false;
};

}  // namespace

Result<void> for_each_place(TextInput& input, const World& world, const PlaceSetting& setting,
                            const std::function<void(std::uint64_t line, Result<PastedPlace> place)>& visit) {
    SqlExport sql;
    bool before_first_place = true;
    const auto give = [&](std::uint64_t line, Result<PastedPlace> place) {
        before_first_place = false;
        visit(line, std::move(place));
    };
    const auto read = [&](const TextLine& line) -> Result<void> {
        const bool may_lack_place = sql.expects_no_place(line.text);
        if (is_remark(line, before_first_place)) return {};
        Result<PastedPlace> place = read_place(world, line.text, setting);
        if (place || !may_lack_place) give(line.number, std::move(place));
        return {};
    };
    return input.for_each_line(read, [&](const BadLine& line) { give(line.number, failure(line.problem)); });
}

}  // namespace datscope::tools
