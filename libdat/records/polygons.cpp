// Vertices and polygons.
#include <fmt/core.h>

#include <cmath>

#include "libdat/records/geometry.hpp"

namespace datscope {
namespace {

struct StoredVertex {
    std::uint16_t id, uv_count;
    Vec3 position, normal;
};
static_assert(sizeof(StoredVertex) == 28);

struct StoredPolygon {
    std::uint16_t id;
    std::uint8_t corner_count, stippling;
    Sides sides;
    std::int16_t surfaces[2];
};
static_assert(sizeof(StoredPolygon) == 12);

constexpr std::uint8_t no_front_uvs = 0x4;
constexpr std::uint8_t no_back_uvs = 0x8;
constexpr std::size_t uv_size = 8;

}  // namespace

std::string_view name_of(Sides sides) {
    switch (sides) {
        case Sides::single: return "single";
        case Sides::double_sided: return "double";
        case Sides::both: return "both";
    }
    return "unknown";
}

bool is_finite(const Frame& frame) {
    const Quat& turn = frame.rotation;
    return is_finite(frame.origin) && std::isfinite(turn.w) && is_finite(Vec3{turn.x, turn.y, turn.z});
}

bool is_finite(const Vec3& vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

void read_vertices(Reader& in, std::vector<Vertex>& vertices) {
    const std::uint32_t type = in.u32("vertex type");
    if (type != 1 && !in.failed()) in.fail(Cause::unknown_vertex_type, fmt::format("vertices of type {}", type));
    vertices.resize(in.count("vertex count", sizeof(StoredVertex)));
    for (Vertex& vertex : vertices) {
        const auto stored = in.value<StoredVertex>("vertex");
        in.skip(stored.uv_count * uv_size, "vertex UVs");
        vertex = {stored.id, stored.position};
    }
}

void read_polygons(Reader& in, std::size_t count, PolygonSet& set) {
    set.polygons.resize(in.fitting(count, sizeof(StoredPolygon), "polygon count"));
    set.corners.clear();
    set.corners.reserve(4 * set.polygons.size());
    for (Polygon& polygon : set.polygons) {
        const auto stored = in.value<StoredPolygon>("polygon");
        polygon = {stored.id, stored.corner_count, stored.sides, static_cast<std::uint32_t>(set.corners.size())};
        for (unsigned i = 0; i < stored.corner_count; ++i) set.corners.push_back(in.u16("polygon corner"));
        if ((stored.stippling & no_front_uvs) == 0) in.skip(stored.corner_count, "front UV indices");
        if (stored.sides == Sides::both && (stored.stippling & no_back_uvs) == 0) {
            in.skip(stored.corner_count, "back UV indices");
        }
    }
}

void PolygonCheck::corners(const PolygonSet& set, const Polygon& polygon, const char* role) {
    for (const std::uint16_t id : set.corners_of(polygon)) {
        if (in_.failed()) return;
        const std::optional<std::uint32_t> position = index_.position_of(id);
        if (!position) {
            in_.fail(Cause::missing_vertex,
                     fmt::format("{} polygon {} names the absent vertex {}", role, polygon.id, id));
        } else if (!is_finite(vertices_[*position].position)) {
            in_.fail(Cause::not_finite, fmt::format("vertex {} of {} polygon {} is not finite", id, role, polygon.id));
        }
    }
}

void PolygonCheck::physics(const PolygonSet& set, const BspTree& tree) {
    for (const Polygon& polygon : set.polygons) corners(set, polygon, "physics");
    const IdIndex polygons(set.polygons);
    for (const std::uint16_t id : tree.polygons) {
        if (!polygons.position_of(id)) {
            return in_.fail(Cause::missing_polygon, fmt::format("a physics leaf names the absent polygon {}", id));
        }
    }
}

void PolygonCheck::portals(const PolygonSet& set, std::span<const std::uint16_t> ids) {
    const IdIndex polygons(set.polygons);
    for (const std::uint16_t id : ids) {
        const std::optional<std::uint32_t> position = polygons.position_of(id);
        if (!position) {
            return in_.fail(Cause::missing_polygon, fmt::format("the portal list names the absent polygon {}", id));
        }
        corners(set, set.polygons[*position], "portal");
    }
}

}  // namespace datscope
