// A piece of the collision world to look at. It is plain data, from which both the .glb and the .html are written.
// Every number in it is finite and every polygon has an area; SceneBuilder sees to that.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/ids.hpp"
#include "datscope/dat/primitives.hpp"

namespace datscope::tools {

/// What has one colour, and is switched on and off together.
enum class Layer : std::uint8_t {
    terrain,
    water,
    room,
    portal,
    building,
    bsp,
    cylsphere,
    sphere,
    shapeless,
    inert,
    leftover,
    server,
    hook,
    before,
    reached,
    one_way,
    hole,
    client,
    mover,
    path,
    blocker,
    ground,
};

inline constexpr std::size_t layer_count = static_cast<std::size_t>(Layer::ground) + 1;

struct LayerStyle {
    std::string_view name;
    std::string_view label;  ///< For the legend.
    std::uint32_t color;     ///< 0xRRGGBB, in sRGB.
    float opacity;
};

const LayerStyle& style_of(Layer layer);

/// A row of the page's details, and a key of a glTF node's `extras`. The value may be a user's text.
struct Fact {
    std::string key;
    std::string value;
};

using Facts = std::vector<Fact>;

/// Convex, and counter-clockwise seen from its front.
struct ScenePolygon {
    std::uint32_t id = 0;  ///< As stored in the DAT, if the mesh is from one.
    std::vector<Vec3> corners;
};

/// What the polygons of a mesh stand for.
enum class MeshForm : std::uint8_t {
    polygons,  ///< Themselves: each is one that the client tests.
    box,
    round,  ///< A true sphere or cylinder.
};

struct SceneMesh {
    std::string name;
    MeshForm form = MeshForm::polygons;
    std::vector<ScenePolygon> polygons;
    std::vector<Plane> volume{};  ///< Of a room's walls: the room is on the positive side of them all.
};

/// One use of a mesh.
struct ScenePiece {
    std::uint32_t mesh = 0;
    Layer layer = Layer::terrain;
    Frame frame;  ///< In its item's landblock. The rotation has unit length.
    Vec3 scale{1, 1, 1};
    Facts facts;
};

using ItemIndex = std::uint32_t;

/// One thing that can be clicked: a cell, an object, a client's shapes, a mover.
struct SceneItem {
    std::string kind;
    std::string id;  ///< Of the cell or the model, or a user's label.
    LandblockId landblock;
    CellId cell;  ///< The cell that it is, or is in. 0 if it is nowhere.
    Vec3 origin;
    std::string teleloc;
    Facts facts;
    std::vector<CellId> cells;  ///< Those that list it.
    std::vector<ScenePiece> pieces;
};

/// An item that is pointed out while a note is chosen.
struct SceneMark {
    ItemIndex item = 0;
    std::string label;
    std::optional<Layer> color;  ///< Without one, the item is marked as a selection is.
    bool framed = true;          ///< Whether the view must take in the whole of it.
};

/// An entry of the page's list: a finding, or an event of a walk.
struct SceneNote {
    std::string group;
    std::string severity;  ///< Empty if it is not a judgement.
    std::string title;
    std::string text;
    Facts facts;
    std::string teleloc;
    std::optional<ItemIndex> subject;  ///< What choosing the note selects.
    std::vector<SceneMark> marks;
};

/// A body in time, which the page can play.
struct SceneRun {
    struct Moment {
        float seconds = 0;
        CellId cell;
        Vec3 origin;  ///< In that cell's landblock.
    };
    struct Event {
        float seconds = 0;
        std::uint32_t note = 0;
    };

    std::string name;
    std::vector<Sphere> body;     ///< Relative to its origin.
    std::vector<Moment> moments;  ///< At least two, in order.
    std::vector<Event> events{};
};

struct CollisionScene {
    std::string title;
    std::vector<SceneMesh> meshes;
    std::vector<SceneItem> items;  ///< The first one's landblock has the scene's origin at its corner.
    std::vector<SceneNote> notes;
    std::vector<SceneRun> runs;
    std::optional<std::uint32_t> opening_note;  ///< Chosen when the page opens.
    std::vector<std::string> left_out;          ///< What could not be drawn, and why.

    /// Where a landblock's corner is in the scene.
    Vec3 corner_of(LandblockId landblock) const;
};

}  // namespace datscope::tools
