#include "tools/scene/scene_builder.hpp"

#include <algorithm>
#include <limits>

#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"
#include "tools/scene/glb.hpp"
#include "tools/scene/solids.hpp"
#include "tools/scene/world_scene.hpp"

namespace datscope::tools {
namespace {
namespace TEST_FILE {

using testing::at;
using testing::WorldBuilder;

constexpr LandblockId block(0x1010);
constexpr Position somewhere{CellId(block, 1), {}};
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

std::vector<std::string> layers_of(const CollisionScene& scene, std::string_view kind) {
    std::vector<std::string> names;
    for (const SceneItem& item : scene.items) {
        if (item.kind == kind) names.emplace_back(style_of(item.pieces.at(0).layer).name);
    }
    return names;
}

CollisionScene scene_of(const WorldBuilder& made) {
    const World world(made.dats());
    WorldScene builder(world, "");
    builder.add_landblock(block);
    return std::move(builder).finish().value();
}

TEST_CASE("every polygon of a solid faces outwards") {
    const auto [mesh, inside] = GENERATE(std::pair{unit_box(), DVec3(0.5)}, std::pair{unit_sphere(), DVec3(0)},
                                         std::pair{unit_cylinder(), DVec3(0, 0, 0.5)});
    for (const ScenePolygon& polygon : mesh.polygons) {
        const std::optional<Plane> plane = polygon_plane(polygon.corners);
        REQUIRE(plane);
        CHECK(height_over(*plane, inside) < -0.49);
    }
}

TEST_CASE("geometry that is not finite or has no size is left out and reported") {
    const float bad = GENERATE(as<float>(), not_a_number, infinity, -infinity, 1e30F);
    SceneBuilder builder("");
    const auto item = [&](const char* id) { return builder.add_item("thing", id, {somewhere.cell, {{bad, 0, 0}}}); };
    builder.add_sphere(item("centre"), Layer::sphere, {{0, bad, 0}, 1});
    builder.add_sphere(item("radius"), Layer::sphere, {{}, bad});
    builder.add_sphere(item("point"), Layer::sphere, {{}, 0});
    builder.add_shape(item("height"), Layer::cylsphere, {.type = ShapeSource::cylsphere, .radius = 1, .height = bad});
    builder.add_box(item("box"), Layer::shapeless, Transform(), {{}, {1, 1, bad}});
    builder.add_box(item("rotation"), Layer::shapeless, Transform({{}, {not_a_number, 0, 0, 0}}), {{}, {1, 1, 1}});
    builder.add_rod(item("rod"), Layer::path, DVec3(0), DVec3(bad));
    builder.add_polygon(item("corner"), Layer::bsp, "a", 0, std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, bad, 0}});
    builder.add_polygon(item("line"), Layer::bsp, "b", 7, std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {2, 0, 0}});

    const CollisionScene scene = std::move(builder).finish().value();
    CHECK(scene.left_out.size() == scene.items.size());
    CHECK(std::ranges::count(scene.left_out, "polygon 7 of b: it has no area") == 1);
    for (const SceneItem& left : scene.items) CHECK(left.pieces.empty());
    CHECK(to_glb(scene).find("null") == std::string::npos);
}

TEST_CASE("a rotation is given unit length") {
    SceneBuilder builder("");
    builder.add_box(builder.add_item("", "", somewhere), Layer::bsp, Transform({{}, {3, 0, 0, 4}}), {{}, {1, 1, 1}});
    const CollisionScene scene = std::move(builder).finish().value();
    CHECK(scene.items.at(0).pieces.at(0).frame.rotation == Quat{0.6F, 0, 0, 0.8F});
}

TEST_CASE("a rod joins its two ends, whichever way it points") {
    const DVec3 from(1, 2, 3);
    const DVec3 to = from + GENERATE(DVec3(0, 0, 2), DVec3(0, 0, -2), DVec3(3, 0, 0), DVec3(-1, 2, -3));
    SceneBuilder builder("");
    builder.add_rod(builder.add_item("", "", somewhere), Layer::path, from, to);
    const ScenePiece rod = std::move(builder).finish()->items.at(0).pieces.at(0);
    const DVec3 base = wide(rod.frame.origin);
    CHECK((base == from || base == to));
    CHECK(glm::distance(Transform(rod.frame).out({0, 0, rod.scale.z}), from + to - base) < 1e-5);
}

TEST_CASE("text that is not UTF-8 still gives a glTF file") {
    SceneBuilder builder("caf\xE9.log");
    builder.add_item("client", "\xFF", somewhere, {{"label", "\xC3"}});
    const CollisionScene scene = std::move(builder).finish().value();
    CHECK(to_glb(scene).find("caf\xEF\xBF\xBD.log") != std::string::npos);
}

TEST_CASE("a scene past a limit is refused with that limit") {
    SceneBuilder builder("");
    const ItemIndex item = builder.add_item("", "", somewhere);
    std::string limit;
    SECTION("landblocks") {
        CHECK(builder.has_room_for(100));
        CHECK_FALSE(builder.has_room_for(101));
        limit = "100 landblocks";
    }
    SECTION("triangles") {
        for (int i = 0; i < 10'000; ++i) builder.add_sphere(item, Layer::sphere, {{}, 1});
        limit = "4,000,000 triangles";
    }
    SECTION("shapes") {
        for (std::size_t i = 0; i <= SceneBuilder::max_pieces; ++i) builder.add_box(item, Layer::bsp, Transform(), {});
        limit = "200,000 shapes";
    }
    SECTION("findings") {
        for (std::size_t i = 0; i <= SceneBuilder::max_notes; ++i) builder.add_note({});
        limit = "20,000 findings";
    }
    const Result<CollisionScene> scene = std::move(builder).finish();
    REQUIRE_FALSE(scene);
    CHECK(scene.error().cause == Cause::over_limit);
    CHECK(scene.error().message.find(limit) != std::string::npos);
}

TEST_CASE("an object's layer is its shape source, unless it never collides") {
    WorldBuilder made;
    const RecordId solid = made.box({-1, -1, 0}, {1, 1, 2}).id;
    const RecordId drawn = made.drawn_box({-1, -1, 0}, {1, 1, 2}).id;
    const RecordId post = made.setup({drawn}, {{{}, 1, 2}}, {{{}, 1}}).id;
    const RecordId marker(post.value() & 0xFFFF);
    for (const RecordId model : {solid, post, made.setup({drawn}, {}, {{{}, 1}}).id, drawn, marker}) {
        made.place(block, model, at(30, 30));
    }
    made.building(block, solid, at(60, 60));
    made.building(block, solid, at(64, 64));

    const CollisionScene scene = scene_of(made);
    CHECK(layers_of(scene, "static") == std::vector<std::string>{"bsp", "cylsphere", "sphere", "shapeless", "inert"});
    CHECK(layers_of(scene, "building") == std::vector<std::string>{"building", "inert"});
}

TEST_CASE("a neighbour's object is in the scene if it reaches in") {
    const LandblockId east(0x1110);
    WorldBuilder made;
    made.land(block);
    const RecordId crate = made.box({-1, -1, 0}, {1, 1, 2}).id;
    made.place(east, crate, at(0.5F, 30));
    made.place(east, crate, at(30, 30));

    const CollisionScene scene = scene_of(made);
    CHECK(layers_of(scene, "static").size() == 1);
    CHECK(scene.corner_of(scene.items.back().landblock) == Vec3{192, 0, 0});
}

TEST_CASE("a room that is never loaded has a layer of its own, and a room's place is on its floor") {
    WorldBuilder made;
    made.room(block, {56, 56, 10}, {64, 60, 13});
    made.room(block, {56, 56, 20}, {64, 60, 23});
    made.info(block).cell_count = 1;

    const CollisionScene scene = scene_of(made);
    CHECK(layers_of(scene, "room") == std::vector<std::string>{"room", "leftover"});
    CHECK(scene.items.back().teleloc.starts_with("@teleloc 0x10100101 [60.000000 58.000000 20.00"));
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::tools
