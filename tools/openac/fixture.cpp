#include "tools/openac/fixture.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <set>

#include "datscope/physics/coordinates.hpp"
#include "tools/io/indenter.hpp"
#include "tools/json/json_writer.hpp"
#include "tools/openac/dotnet_matrix.hpp"

namespace datscope::tools {
namespace {

void write_float(JsonWriter& json, std::string_view key, float number) {
    json.key(key).raw(dotnet_float(number));
}

void write_vector(JsonWriter& json, const Vec3& vector) {
    write_float(json.begin_object(), "X", vector.x);
    write_float(json, "Y", vector.y);
    write_float(json, "Z", vector.z);
    json.end_object();
}

/// OpenAC leaves out a polygon that has no plane.
void write_polygons(JsonWriter& json, std::string_view key, const FaceSet& set) {
    json.key(key).begin_array();
    for (const Face& face : set.faces) {
        if (!face.has_plane) continue;
        json.begin_object()
            .field("Id", face.id)
            .field("NumPoints", face.corner_count)
            .field("SidesType", static_cast<std::uint32_t>(face.sides));
        write_vector(json.key("Plane").begin_object().key("Normal"), face.plane.normal);
        write_float(json, "D", face.plane.d);
        json.end_object().key("Vertices").begin_array();
        for (const Vec3& corner : set.corners_of(face)) write_vector(json, corner);
        json.end_array().end_object();
    }
    json.end_array();
}

void write_matrix(JsonWriter& json, std::string_view key, const DotnetMatrix& matrix) {
    json.key(key).begin_object();
    for (std::size_t i = 0; i < 16; ++i)
        write_float(json, fmt::format("M{}{}", i / 4 + 1, i % 4 + 1), matrix[i / 4][i % 4]);
    json.end_object();
}

/// With no final line end.
std::string laid_out(JsonWriter& json) {
    return JsonIndenter(false).indent(json.end_object().text());
}

}  // namespace

std::string dotnet_float(float number) {
    if (!std::isfinite(number)) return JsonWriter().value(number).take_text();
    std::array<char, 32> buffer{};
    const char* end =
        std::to_chars(buffer.data(), buffer.data() + buffer.size(), std::abs(number), std::chars_format::scientific)
            .ptr;
    std::string digits(buffer.data(), static_cast<std::size_t>(end - buffer.data()));
    const std::size_t mark = digits.find('e');
    const int exponent = std::stoi(digits.substr(mark + 1));
    const std::string sign = std::signbit(number) ? "-" : "";
    if (exponent < -4 || exponent >= 9) return sign + digits.replace(mark, 1, "E");

    digits.erase(mark);
    std::erase(digits, '.');
    if (exponent < 0) return sign + "0." + std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits;
    const auto whole = static_cast<std::size_t>(exponent) + 1;
    return sign + (digits.size() > whole ? digits.insert(whole, ".") : digits.append(whole - digits.size(), '0'));
}

std::string openac_gfxobj_fixture(RecordId id, const CollisionMesh& mesh) {
    JsonWriter json;
    json.begin_object().field("GfxObjId", id.value());
    write_vector(json.key("BoundingSphereOrigin"), mesh.root_sphere().center);
    write_float(json, "BoundingSphereRadius", mesh.root_sphere().radius);
    write_polygons(json, "ResolvedPolygons", mesh);
    return laid_out(json);
}

std::string openac_cell_fixture(const Room& room, LandblockId center) {
    const Vec3 origin = narrow(wide(room.frame.origin()) + block_offset(center, room.id.landblock()));
    const DotnetMatrix transform = dotnet_transform({origin, room.frame.rotation()});

    JsonWriter json;
    json.begin_object().field("CellId", room.id.value());
    write_matrix(json, "WorldTransform", transform);
    write_matrix(json, "InverseWorldTransform", dotnet_inverse(transform));
    write_polygons(json, "ResolvedPolygons", room.shape->physics);
    // Despite the name, these are all the drawing polygons.
    write_polygons(json, "PortalPolygons", room.shape->drawn);
    json.objects("Portals", room.portals, [&](const RoomPortal& portal) {
        json.field("OtherCellId", portal.other_cell.low_word())
            .field("PolygonId", portal.polygon)
            .field("Flags", portal.flags);
    });
    json.key("VisibleCellIds").begin_array();
    std::set<CellId> seen;
    for (const CellId cell : room.visible_cells) {
        if (seen.insert(cell).second) json.value(cell.value());
    }
    json.end_array();
    return laid_out(json);
}

}  // namespace datscope::tools
