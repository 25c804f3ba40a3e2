#include "libphysics/diff/collision_diff.hpp"

#include <limits>

#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::testing;

constexpr LandblockId west(0x1010), east(0x1110), remote(0x5050), forest(0x6060);

using Lines = std::vector<std::string>;

/// A village in `west`, the same crate far away, and a forest. A test edits it and asks what has changed.
struct Edit {
    WorldBuilder made;
    RecordId crate = made.box({-1, -1, 0}, {1, 1, 2}).id;
    RecordId trunk = made.drawn_box({-1, -1, 0}, {1, 1, 9}).id;
    RecordId tree = made.setup({trunk}, {{{0, 0, 0}, 1, 9}}).id;
    RecordId pile = made.setup({crate}).id;
    CellId hall = made.room(west, {56, 56, 0}, {64, 60, 3});
    CellId back = made.room(west, {56, 60, 0}, {60, 64, 3});
    RecordId scene;
    std::optional<DatPair> original;
    RecordUsers users;

    Edit() {
        made.land(east);
        made.join(hall, back);
        made.exit(hall, {59, 56, 0}, {61, 56, 2.5F});
        made.house({hall, back});
        for (const float x : {10.0F, 30.0F, 191.5F}) made.place(west, crate, at(x, 10));
        made.place(remote, pile, at(10, 10));
        scene = made.scenery(forest, 3, 3, {{.model = tree, .frame = at(5, 5), .frequency = 1}}).id;
        made.scenery(remote, 3, 3, {{.model = tree, .frequency = 0}});
        original = made.dats();
    }

    std::vector<PlacedModel>& statics() { return made.info(west).static_objects; }

    /// "object 0x10100001 moves cells", for each change.
    Lines changes() {
        const World a(*original), b(made.dats());
        const RecordDiff records = diff_records({a.dats(), b.dats()}, {a.problems(), b.problems()}).value();
        REQUIRE(!records.changes.empty());
        Lines lines;
        users = diff_collision({a, b}, records, {}, [&](const LandblockDiff& block) -> Delivery {
                    for (const CollisionChange& change : block.changes) {
                        lines.push_back(std::string(name_of(change.subject)) + " " + to_string(change.place.cell));
                        for (const Effect effect : change.effects) (lines.back() += " ") += name_of(effect);
                    }
                    return [] {};
                }).value();
        return lines;
    }
};

TEST_CASE_METHOD(Edit, "objects are known by model and place, not by their position in a list") {
    SECTION("one taken from the front") {
        statics().erase(statics().begin());
        CHECK(changes() == Lines{"object 0x10100001 vanishes"});
    }
    SECTION("reordered") {
        std::swap(statics()[0], statics()[2]);
        CHECK(changes().empty());
    }
    SECTION("one taken and the next moved") {
        statics().erase(statics().begin());
        statics()[0].frame.origin.x = 31;
        CHECK(changes() == Lines{"object 0x10100001 vanishes", "object 0x10100009 moves"});
    }
    SECTION("a twin added") {
        statics().push_back(statics()[0]);
        CHECK(changes() == Lines{"object 0x10100001 appears"});
    }
    SECTION("moved to other cells") {
        statics()[0].frame.origin.y = 36;
        CHECK(changes() == Lines{"object 0x10100002 moves cells"});
    }
    SECTION("another model of the same shape") {
        statics()[0].model = pile;
        CHECK(changes() == Lines{"object 0x10100001 model"});
    }
    SECTION("another model of another shape") {
        statics()[0].model = tree;
        CHECK(changes() == Lines{"object 0x10100001 shape model"});
    }
    SECTION("the same rotation with the other sign") {
        statics()[0].frame.rotation.w = -1;
        CHECK(changes().empty());
    }
}

TEST_CASE_METHOD(Edit, "a changed mesh is traced to every landblock that uses it, through Setups too") {
    made.get<GfxObj>(crate).vertices[0].position.z = -0.5F;
    CHECK(changes() == Lines{"object 0x10100001 shape", "object 0x10100009 shape", "object 0x10100039 shape",
                             "object 0x50500001 shape"});
    CHECK(users == RecordUsers{{crate, {west, remote}}});
}

TEST_CASE_METHOD(Edit, "a model that is only drawn differently has users and changes no collision") {
    made.get<GfxObj>(crate).surfaces = {RecordId(0x08000001)};
    CHECK(changes().empty());
    CHECK(users == RecordUsers{{crate, {west, remote}}});
}

TEST_CASE_METHOD(Edit, "uninitialised floats equal themselves") {
    made.get<GfxObj>(crate).physics_bsp.nodes[0].plane.d = std::numeric_limits<float>::quiet_NaN();
    original = made.dats();
    made.get<GfxObj>(crate).sort_center.x = 1;
    CHECK(changes().empty());
}

TEST_CASE_METHOD(Edit, "a degrade table's substitute is traced, and that substitute's own table is not") {
    const RecordId substitute = made.box({-1, -1, 0}, {1, 1, 9}).id, unused = made.box({0, 0, 0}, {1, 1, 1}).id;
    made.degrade(trunk, substitute);
    made.degrade(substitute, unused);
    original = made.dats();
    for (const RecordId id : {substitute, unused}) made.get<GfxObj>(id).vertices[0].position.z = -0.5F;
    CHECK(changes() == Lines{"object 0x6060001C shape"});
    CHECK(users == RecordUsers{{substitute, {forest}}, {unused, {}}});
}

TEST_CASE_METHOD(Edit, "a scenery model is used where it stands, not wherever a Scene names it") {
    made.get<Setup>(tree).cylspheres[0].radius = 2;
    CHECK(changes() == Lines{"object 0x6060001C shape"});
    CHECK(users == RecordUsers{{tree, {forest}}});
}

TEST_CASE_METHOD(Edit, "a Scene that scales its objects changes their shape") {
    made.get<Scene>(scene).objects[0].min_scale = made.get<Scene>(scene).objects[0].max_scale = 2;
    CHECK(changes() == Lines{"object 0x6060001C shape"});
    CHECK(users == RecordUsers{{scene, {forest}}});
}

TEST_CASE_METHOD(Edit, "objects vanish with their model") {
    made.remove(DatKind::portal, pile);
    CHECK(changes() == Lines{"object 0x50500001 vanishes"});
    CHECK(users == RecordUsers{{pile, {remote}}});
}

TEST_CASE_METHOD(Edit, "a raised vertex moves four landcells and the scenery on them") {
    made.get<LandBlock>(forest.terrain_record()).height_indices[LandBlock::vertex_index(3, 3)] = 1;
    CHECK(changes() == Lines{"terrain 0x60600013 moves", "terrain 0x60600014 moves", "terrain 0x6060001B moves",
                             "terrain 0x6060001C moves", "object 0x6060001C moves"});
}

TEST_CASE_METHOD(Edit, "a height table moves the terrain that uses the changed height") {
    made.land(east, [](int column, int row) { return column + row == 0 ? 7 : 0; });
    original = made.dats();
    made.region().height_table[7] = 15;
    CHECK(changes() == Lines{"terrain 0x11100001 moves"});
    CHECK(users == RecordUsers{{region_id, {west, east, remote, forest}}});
}

TEST_CASE_METHOD(Edit, "water and restrictions are changes too") {
    made.land(east).terrain[0].bits = 16 << 2;
    made.restrict_cell(CellId::landcell(east, 0, 1), 0x70000001);
    made.restrict_cell(back, 0x70000001);
    CHECK(changes() ==
          Lines{"room 0x10100101 restriction", "terrain 0x11100001 water", "terrain 0x11100002 restriction"});
}

TEST_CASE_METHOD(Edit, "a landblock that goes is one change, and its neighbour's objects leave its cells") {
    made.remove(DatKind::cell, east.terrain_record());
    CHECK(changes() == Lines{"object 0x10100039 cells", "landblock 0x11100025 vanishes"});
}

TEST_CASE_METHOD(Edit, "rooms and the ways into them are compared") {
    SECTION("moved") {
        made.cell(back).frame.origin.z = 1;
        CHECK(changes() == Lines{"room 0x10100101 moves"});
    }
    SECTION("reshaped") {
        const RecordId environment = made.cell(back).environment;
        made.get<Environment>(environment).cell_structs[0].cell_bsp.nodes[0].plane.d += 1;
        CHECK(changes() == Lines{"room 0x10100101 shape"});
        CHECK(users == RecordUsers{{environment, {west}}});
    }
    SECTION("shut off") {
        made.cell(back).portals.clear();
        made.info(west).buildings[0].portals.clear();
        CHECK(changes() == Lines{"room 0x10100101 portals", "object 0x10100013 portals"});
    }
    SECTION("one gone and one new") {
        made.room(west, {0, 0, -10}, {4, 4, -7});
        made.remove(DatKind::cell, back.record());
        CHECK(changes() == Lines{"room 0x10100101 vanishes", "room 0x10100102 appears"});
    }
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
