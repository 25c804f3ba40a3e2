#include "libphysics/query/reach/floor_patches.hpp"

#include <algorithm>
#include <tuple>

namespace datscope {
namespace {

/// The squares of one cell that lie in one plane, and are alike in having a way back.
struct Sheet {
    CellId cell;
    bool has_way_back = true;
    Contact ground;
    std::vector<std::pair<int, int>> squares{};  ///< Row, then column.
};

FloorPatch patch_of(const FloorGraph& graph, const Sheet& sheet, const glm::ivec2& first, const glm::ivec2& last) {
    const DVec3 half(graph.grid().spacing() / 2);
    const DVec3 low = graph.grid().middle_of(first) - half, high = graph.grid().middle_of(last) + half;
    const auto corner = [&](double x, double y) {
        DVec3 point(x, y, 0);
        const DVec3 by_ground = point + block_offset(sheet.ground.cell.landblock(), graph.landblock());
        point.z = -height_over(sheet.ground.plane, by_ground) / sheet.ground.plane.normal.z;
        return narrow(point + block_offset(sheet.cell.landblock(), graph.landblock()));
    };
    return {sheet.cell,
            {corner(low.x, low.y), corner(high.x, low.y), corner(high.x, high.y), corner(low.x, high.y)},
            sheet.has_way_back};
}

/// Joins each row's squares into runs, and a run to the like one in the row before.
void add_patches(const FloorGraph& graph, Sheet& sheet, std::vector<FloorPatch>& patches) {
    std::vector<std::pair<int, int>>& squares = sheet.squares;
    std::ranges::sort(squares);
    std::vector<std::pair<glm::ivec2, glm::ivec2>> rectangles;
    std::map<std::pair<int, int>, std::size_t> latest;  // By first and last column.
    for (std::size_t first = 0, last = 0; first < squares.size(); first = ++last) {
        const auto [row, column] = squares[first];
        while (last + 1 < squares.size() && squares[last + 1] <= std::pair(row, squares[last].second + 1)) ++last;
        const auto [like, is_new] = latest.try_emplace({column, squares[last].second});
        if (is_new || rectangles[like->second].second.y != row - 1) {
            like->second = rectangles.size();
            rectangles.emplace_back(glm::ivec2(column, row), glm::ivec2(squares[last].second, row));
        }
        rectangles[like->second].second.y = row;
    }
    for (const auto& [first, last] : rectangles) patches.push_back(patch_of(graph, sheet, first, last));
}

}  // namespace

std::vector<FloorPatch> floor_patches(const FloorGraph& graph, const FloorRegions* regions) {
    std::vector<FloorPatch> patches;
    for (const auto& [cell, spots] : graph.by_cell()) {
        std::map<std::tuple<bool, float, float, float>, Sheet> sheets;
        for (const SpotId id : spots) {
            const std::optional<Contact>& ground = graph[id].state.contact;
            if (!graph[id].covers_floor || !ground) continue;
            const bool has_way_back = regions == nullptr || regions->has_way_back(id);
            const Plane& plane = ground->plane;
            Sheet& sheet = sheets
                               .try_emplace({has_way_back, plane.normal.x, plane.normal.y, plane.d},
                                            Sheet{cell, has_way_back, *ground})
                               .first->second;
            const glm::ivec2 square = graph.grid().square_of(graph.point_of(id));
            sheet.squares.emplace_back(square.y, square.x);
        }
        for (auto& [key, sheet] : sheets) add_patches(graph, sheet, patches);
    }
    return patches;
}

}  // namespace datscope
