#include "tools/scene/solids.hpp"

#include <array>

namespace datscope::tools {
namespace {

// Angles are counted in steps of 15 degrees.
constexpr int quarter_turn = 6;
constexpr int full_turn = 4 * quarter_turn;

/// From a table, because the last bit of std::cos differs between platforms.
float cosine(int steps) {
    constexpr std::array<float, quarter_turn + 1> first_quarter{1,    0.9659258F,  0.8660254F, 0.70710677F,
                                                                0.5F, 0.25881904F, 0};
    const int turned = (steps + full_turn) % full_turn;
    const int from_zero = turned <= 2 * quarter_turn ? turned : full_turn - turned;
    return from_zero <= quarter_turn ? first_quarter.at(from_zero) : -first_quarter.at(2 * quarter_turn - from_zero);
}

float sine(int steps) {
    return cosine(steps - quarter_turn);
}

Vec3 on_circle(int steps, float radius, float z) {
    return {radius * cosine(steps), radius * sine(steps), z};
}

void add_polygon(SceneMesh& mesh, std::vector<Vec3> corners) {
    mesh.polygons.push_back({static_cast<std::uint32_t>(mesh.polygons.size()), std::move(corners)});
}

}  // namespace

SceneMesh unit_box() {
    SceneMesh mesh{"box", MeshForm::box};
    add_polygon(mesh, {{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}});
    add_polygon(mesh, {{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}});
    add_polygon(mesh, {{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}});
    add_polygon(mesh, {{1, 0, 0}, {1, 1, 0}, {1, 1, 1}, {1, 0, 1}});
    add_polygon(mesh, {{1, 1, 0}, {0, 1, 0}, {0, 1, 1}, {1, 1, 1}});
    add_polygon(mesh, {{0, 1, 0}, {0, 0, 0}, {0, 0, 1}, {0, 1, 1}});
    return mesh;
}

SceneMesh unit_cylinder() {
    SceneMesh mesh{"cylinder", MeshForm::round};
    std::vector<Vec3> bottom;
    std::vector<Vec3> top;
    for (int step = 0; step < full_turn; ++step) {
        bottom.push_back(on_circle(full_turn - step, 1, 0));
        top.push_back(on_circle(step, 1, 1));
        add_polygon(
            mesh, {on_circle(step, 1, 0), on_circle(step + 1, 1, 0), on_circle(step + 1, 1, 1), on_circle(step, 1, 1)});
    }
    add_polygon(mesh, std::move(bottom));
    add_polygon(mesh, std::move(top));
    return mesh;
}

SceneMesh unit_sphere() {
    SceneMesh mesh{"sphere", MeshForm::round};
    const auto point = [](int longitude, int latitude) {
        return on_circle(longitude, cosine(latitude), sine(latitude));
    };
    for (int south = -quarter_turn; south < quarter_turn; ++south) {
        const int north = south + 1;
        for (int west = 0; west < full_turn; ++west) {
            std::vector<Vec3> corners{point(west, north), point(west, south)};
            if (south > -quarter_turn) corners.push_back(point(west + 1, south));
            if (north < quarter_turn) corners.push_back(point(west + 1, north));
            add_polygon(mesh, std::move(corners));
        }
    }
    return mesh;
}

}  // namespace datscope::tools
