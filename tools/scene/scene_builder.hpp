// Putting geometry into a CollisionScene: each mesh once, nothing that cannot be drawn, and no more than can be looked
// at.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "datscope/dat/problem.hpp"
#include "datscope/physics/object.hpp"
#include "tools/scene/collision_scene.hpp"

namespace datscope::tools {

/// Everything that is added to an item is in that item's landblock.
///
/// The first limit that is passed is kept and later geometry is ignored, so one check will do, at `finish`.
class SceneBuilder {
public:
    static constexpr std::size_t max_landblocks = 100;
    static constexpr std::size_t max_pieces = 200'000;
    static constexpr std::size_t max_triangles = 4'000'000;  ///< As drawn, so a mesh counts each time it is used.
    static constexpr std::size_t max_notes = 20'000;
    static constexpr float max_coordinate = 100'000;  ///< Metres. The map is 49 km across.

    /// `to_go` gives the place that a @teleloc line is to name.
    explicit SceneBuilder(std::string title, std::function<Position(const Position&)> to_go = std::identity());

    std::string teleloc_of(const Position& place) const;

    /// An item at `place`, with its @teleloc line.
    ItemIndex add_item(std::string kind, std::string id, const Position& place, Facts facts = {});
    SceneItem& item(ItemIndex index) { return scene_.items.at(index); }

    /// `name` stands for those `faces` of `set`: they are read only the first time that it is given.
    void add_faces(ItemIndex item, const std::string& name, const FaceSet& set, std::span<const Face> faces,
                   ScenePiece piece, std::span<const Plane> volume = {});
    /// From now on it ends each such name, since two pairs of DATs can have different meshes under one id.
    void set_mesh_version(std::string ending) { mesh_version_ = std::move(ending); }
    /// One polygon that is already in place. `name` is its alone.
    void add_polygon(ItemIndex item, Layer layer, const std::string& name, std::uint16_t id,
                     std::span<const Vec3> corners);
    void add_shape(ItemIndex item, Layer layer, const Shape& shape);
    void add_sphere(ItemIndex item, Layer layer, const Sphere& sphere, Facts facts = {});
    /// `box` is in `frame`. One that is flat is given a little thickness.
    void add_box(ItemIndex item, Layer layer, const Transform& frame, const Box& box, Facts facts = {});
    /// A line thick enough to see. Nothing if its ends coincide.
    void add_rod(ItemIndex item, Layer layer, const DVec3& from, const DVec3& to);

    /// Lists something that the scene does not show, and why.
    void leave_out(std::string what) { left_out_.insert(std::move(what)); }

    void add_note(SceneNote note);
    /// There must be one.
    SceneNote& last_note() { return scene_.notes.back(); }
    std::uint32_t note_count() const { return static_cast<std::uint32_t>(scene_.notes.size()); }
    /// Its moments that cannot be drawn are left out, and so is the whole if it takes no time.
    void add_run(SceneRun run);
    /// Has the page open at the note that was added last.
    void open_at_last_note();

    /// Says that the scene is to hold that many landblocks. False if it is past a limit, by that or already.
    bool has_room_for(std::size_t landblocks);

    /// Fails once a limit is passed, for a caller who has long work ahead.
    Result<void> status() const;
    Result<CollisionScene> finish() &&;

private:
    struct StoredMesh {
        std::optional<std::uint32_t> index;  ///< Nothing if none of its polygons can be drawn.
        std::size_t triangles = 0;
    };

    StoredMesh store(SceneMesh mesh);
    void add_piece(ItemIndex item, const StoredMesh& mesh, ScenePiece piece);
    void add_solid(ItemIndex item, SceneMesh (*make)(), ScenePiece piece);
    bool within_limit(std::size_t count, std::size_t limit, std::string_view things);

    CollisionScene scene_;
    std::function<Position(const Position&)> to_go_;
    std::string mesh_version_;
    std::map<std::string, StoredMesh> meshes_by_name_;
    std::vector<std::pair<SceneMesh (*)(), StoredMesh>> solids_;
    std::set<std::string> left_out_;
    std::size_t pieces_ = 0;
    std::size_t triangles_ = 0;
    std::optional<Problem> over_limit_;
};

}  // namespace datscope::tools
