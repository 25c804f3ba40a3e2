#include "tools/scene/scene_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "datscope/physics/place_text.hpp"
#include "tools/io/text_table.hpp"
#include "tools/scene/solids.hpp"

namespace datscope::tools {
namespace {

// Metres.
constexpr float least_size = 1e-5F;
constexpr float disc_thickness = 0.001F;
constexpr double least_box_side = 0.02;
constexpr float rod_radius = 0.025F;

/// False for NaN too.
bool in_range(const Vec3& point) {
    constexpr float limit = SceneBuilder::max_coordinate;
    return std::abs(point.x) <= limit && std::abs(point.y) <= limit && std::abs(point.z) <= limit;
}

/// Nothing if it is not finite. All zeros turn nothing, as in the client's formula for a frame's axes.
std::optional<Quat> unit_rotation(double w, const DVec3& axis) {
    const double length = std::sqrt(w * w + glm::dot(axis, axis));
    if (!std::isfinite(length)) return std::nullopt;
    if (length == 0) return Quat{};
    const Vec3 unit = narrow(axis / length);
    return Quat{static_cast<float>(w / length), unit.x, unit.y, unit.z};
}

/// Why the piece cannot be drawn, or nothing.
std::optional<std::string_view> fault_of(const ScenePiece& piece) {
    if (!in_range(piece.frame.origin)) return "its position is not finite, or is off the map";
    if (!in_range(piece.scale)) return "its size is not finite, or is larger than the map";
    if (std::min({piece.scale.x, piece.scale.y, piece.scale.z}) < least_size) return "it has no size";
    return std::nullopt;
}

std::string mesh_name(RecordId gfxobj) {
    return "gfxobj " + to_string(gfxobj);
}

}  // namespace

SceneBuilder::SceneBuilder(std::string title, std::function<Position(const Position&)> to_go)
    : to_go_(std::move(to_go)) {
    scene_.title = std::move(title);
}

std::string SceneBuilder::teleloc_of(const Position& place) const {
    return teleloc(to_go_(place));
}

ItemIndex SceneBuilder::add_item(std::string kind, std::string id, const Position& place, Facts facts) {
    SceneItem item{std::move(kind), std::move(id), place.cell.landblock(), place.cell};
    if (in_range(place.frame.origin)) {
        item.origin = place.frame.origin;
        if (place.cell) item.teleloc = teleloc_of(place);
    }
    item.facts = std::move(facts);
    scene_.items.push_back(std::move(item));
    return static_cast<ItemIndex>(scene_.items.size() - 1);
}

void SceneBuilder::add_faces(ItemIndex item, const std::string& name, const FaceSet& set, std::span<const Face> faces,
                             ScenePiece piece, std::span<const Plane> volume) {
    const auto [stored, is_new] = meshes_by_name_.try_emplace(name + mesh_version_);
    if (is_new) {
        SceneMesh mesh{stored->first};
        const auto is_sound = [](const Plane& side) { return in_range(side.normal) && in_range({side.d, 0, 0}); };
        if (std::ranges::all_of(volume, is_sound)) mesh.volume.assign(volume.begin(), volume.end());
        for (const Face& face : faces) {
            const std::span<const Vec3> corners = set.corners_of(face);
            if (!std::ranges::all_of(corners, in_range)) {
                left_out_.insert(
                    fmt::format("polygon {} of {}: a corner is not finite, or is off the map", face.id, name));
            } else if (!face.has_plane) {
                left_out_.insert(fmt::format("polygon {} of {}: it has no area", face.id, name));
            } else {
                mesh.polygons.push_back({face.id, {corners.begin(), corners.end()}});
            }
        }
        stored->second = store(std::move(mesh));
    }
    add_piece(item, stored->second, std::move(piece));
}

void SceneBuilder::add_polygon(ItemIndex item, Layer layer, const std::string& name, std::uint16_t id,
                               std::span<const Vec3> corners) {
    const Face face{.id = id,
                    .corner_count = static_cast<std::uint8_t>(corners.size()),
                    .has_plane = polygon_plane(corners).has_value()};
    add_faces(item, name, {{}, {corners.begin(), corners.end()}}, {&face, 1}, {.layer = layer});
}

void SceneBuilder::add_shape(ItemIndex item, Layer layer, const Shape& shape) {
    const std::string index = std::to_string(shape.index);
    if (shape.type == ShapeSource::sphere) {
        add_sphere(item, layer, {shape.frame.origin, shape.radius}, {{"sphere", index}});
    } else if (shape.type == ShapeSource::cylsphere) {
        // One of no height still blocks, as a disc.
        const Vec3 size{shape.radius, shape.radius, shape.height == 0 ? disc_thickness : shape.height};
        Facts facts{
            {"cylsphere", index}, {"radius", short_number(shape.radius)}, {"height", short_number(shape.height)}};
        add_solid(item, unit_cylinder, {0, layer, {shape.frame.origin}, size, std::move(facts)});
    } else if (shape.mesh != nullptr) {
        const Vec3 size{shape.scale, shape.scale, shape.scale};
        add_faces(item, mesh_name(shape.gfxobj), *shape.mesh, shape.mesh->faces,
                  {0, layer, shape.frame, size, {{"part", index}, {"gfxobj", to_string(shape.gfxobj)}}});
    } else {
        left_out_.insert(mesh_name(shape.gfxobj) + ": the DATs have no physics polygons for it");
    }
}

void SceneBuilder::add_sphere(ItemIndex item, Layer layer, const Sphere& sphere, Facts facts) {
    facts.push_back({"radius", short_number(sphere.radius)});
    const Vec3 size{sphere.radius, sphere.radius, sphere.radius};
    add_solid(item, unit_sphere, {0, layer, {sphere.center}, size, std::move(facts)});
}

void SceneBuilder::add_box(ItemIndex item, Layer layer, const Transform& frame, const Box& box, Facts facts) {
    const DVec3 size = glm::max(glm::abs(wide(box.max) - wide(box.min)), least_box_side);
    const DVec3 corner = (wide(box.min) + wide(box.max) - size) / 2.0;
    add_solid(item, unit_box,
              {0, layer, {narrow(frame.out(corner)), frame.rotation()}, narrow(size), std::move(facts)});
}

void SceneBuilder::add_rod(ItemIndex item, Layer layer, const DVec3& from, const DVec3& to) {
    // Drawn upwards, the turn from the z axis is never the half turn that has no one axis.
    const DVec3& base = from.z <= to.z ? from : to;
    const DVec3 along = from.z <= to.z ? to - from : from - to;
    const double length = glm::length(along);
    if (length < least_size) return;
    const Quat rotation = unit_rotation(length + along.z, {-along.y, along.x, 0}).value_or(Quat{});
    add_solid(item, unit_cylinder,
              {0, layer, {narrow(base), rotation}, {rod_radius, rod_radius, static_cast<float>(length)}});
}

void SceneBuilder::add_note(SceneNote note) {
    if (within_limit(scene_.notes.size() + 1, max_notes, "findings")) scene_.notes.push_back(std::move(note));
}

void SceneBuilder::add_run(SceneRun run) {
    std::erase_if(run.moments, [](const SceneRun::Moment& moment) { return !in_range(moment.origin); });
    if (run.moments.size() > 1 && run.moments.back().seconds > 0) scene_.runs.push_back(std::move(run));
}

void SceneBuilder::open_at_last_note() {
    if (!scene_.notes.empty()) scene_.opening_note = static_cast<std::uint32_t>(scene_.notes.size() - 1);
}

bool SceneBuilder::has_room_for(std::size_t landblocks) {
    return within_limit(landblocks, max_landblocks, "landblocks");
}

Result<void> SceneBuilder::status() const {
    if (over_limit_) return failure(*over_limit_);
    return {};
}

Result<CollisionScene> SceneBuilder::finish() && {
    if (over_limit_) return failure(*over_limit_);
    scene_.left_out.assign(left_out_.begin(), left_out_.end());
    return std::move(scene_);
}

SceneBuilder::StoredMesh SceneBuilder::store(SceneMesh mesh) {
    if (mesh.polygons.empty()) return {};
    StoredMesh stored{static_cast<std::uint32_t>(scene_.meshes.size())};
    for (const ScenePolygon& polygon : mesh.polygons) stored.triangles += polygon.corners.size() - 2;
    scene_.meshes.push_back(std::move(mesh));
    return stored;
}

void SceneBuilder::add_piece(ItemIndex item, const StoredMesh& mesh, ScenePiece piece) {
    if (!mesh.index) return;
    SceneItem& owner = scene_.items.at(item);
    const Quat& given = piece.frame.rotation;
    const std::optional<Quat> rotation = unit_rotation(given.w, {given.x, given.y, given.z});
    if (const auto fault = rotation ? fault_of(piece) : "its rotation is not finite") {
        left_out_.insert(fmt::format("{} of {} {}: {}", scene_.meshes[*mesh.index].name, owner.kind, owner.id, *fault));
        return;
    }
    triangles_ += mesh.triangles;
    if (!within_limit(++pieces_, max_pieces, "shapes") || !within_limit(triangles_, max_triangles, "triangles")) return;
    piece.mesh = *mesh.index;
    piece.frame.rotation = *rotation;
    owner.pieces.push_back(std::move(piece));
}

void SceneBuilder::add_solid(ItemIndex item, SceneMesh (*make)(), ScenePiece piece) {
    auto solid = std::ranges::find_if(solids_, [&](const auto& known) { return known.first == make; });
    if (solid == solids_.end()) solid = solids_.emplace(solid, make, store(make()));
    add_piece(item, solid->second, std::move(piece));
}

bool SceneBuilder::within_limit(std::size_t count, std::size_t limit, std::string_view things) {
    if (!over_limit_ && count > limit) {
        over_limit_ = Problem{Cause::over_limit, fmt::format("too much to look at: a scene holds at most {} {}; ask "
                                                             "about less, or write text or JSON instead",
                                                             with_commas(limit), things)};
    }
    return !over_limit_;
}

}  // namespace datscope::tools
