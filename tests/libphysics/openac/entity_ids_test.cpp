#include "libphysics/openac/entity_ids.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

constexpr LandblockId block(0xA9B4);

/// The x of the entity's origin, by which these tests tell objects apart; -1 if there is no such entity.
float x_of(const World& world, std::uint32_t id, EntityNumbering numbering = EntityNumbering::current) {
    const EntityTable table(world, block, numbering);
    const Entity* entity = table.find(id);
    return entity != nullptr ? entity->position.frame.origin.x : -1;
}

TEST_CASE("Statics are numbered in file order and then buildings, dropped ones included") {
    WorldBuilder made;
    const RecordId crate = made.box({-1, -1, 0}, {1, 1, 2}).id;
    made.place(block, crate, at(10, 10));
    made.place(block, RecordId(0x06000001), at(20, 10));
    made.place(block, crate, at(230, 10));
    made.place(block, crate, at(40, 10));
    made.building(block, crate, at(250, 50));
    made.building(block, crate, at(60, 50));
    const World world(made.dats());

    CHECK(x_of(world, 0xCA9B4000) == 10);
    CHECK(x_of(world, 0xCA9B4001) == 230);
    CHECK(x_of(world, 0xCA9B4002) == 40);
    CHECK(x_of(world, 0xCA9B4004) == 60);
    CHECK(x_of(world, 0xCA9B4005) == -1);
    CHECK(EntityTable(world, block, EntityNumbering::current).find(0xCA9B4001)->object == nullptr);
    CHECK(x_of(world, 0xC0A9B400, EntityNumbering::june) == -1);
    CHECK(x_of(world, 0xC0A9B401, EntityNumbering::june) == 10);
}

TEST_CASE("An editor marker takes a number only by its BSP, a light or, today, a script") {
    WorldBuilder made;
    const auto marker = [&](RecordId gfxobj) {
        made.degrade(gfxobj, gfxobj).levels.front().max_distance = 0;
        return gfxobj;
    };
    const RecordId unseen = marker(made.drawn_box({0, 0, 0}, {1, 1, 1}).id);
    const RecordId ledge = marker(made.box({0, 0, 0}, {1, 1, 1}).id);
    Setup& lamp = made.setup({unseen});
    lamp.light_count = 1;
    Setup& smoke = made.setup({unseen});
    smoke.default_script = RecordId(0x33000001);
    const CellId room = made.room(block, {0, 0, 0}, {10, 10, 3});
    float x = 0;
    for (const RecordId model : {unseen, ledge, smoke.id, lamp.id}) made.place(room, model, at(++x, 5));
    const World world(made.dats());

    CHECK(x_of(world, 0x4A9B4000) == 2);
    CHECK(x_of(world, 0x4A9B4001) == 3);
    CHECK(x_of(world, 0x4A9B4002) == 4);
    CHECK(x_of(world, 0x4A9B4000, EntityNumbering::csharp) == 4);
}

TEST_CASE("Furniture beyond the info record's count of rooms takes no number") {
    WorldBuilder made;
    const RecordId crate = made.box({0, 0, 0}, {1, 1, 1}).id;
    made.place(made.room(block, {0, 0, 0}, {10, 10, 3}), crate, at(5, 5));
    made.place(made.room(block, {20, 0, 0}, {30, 10, 3}), crate, at(25, 5));
    made.info(block).cell_count = 1;
    const World world(made.dats());

    const EntityTable table(world, block, EntityNumbering::current);
    CHECK(table.entities().size() == 1);
    CHECK_FALSE(table.id_of(table.objects()->objects.back()));
}

TEST_CASE("Scenery at the block's edge takes a number only in the C# client") {
    WorldBuilder made;
    const RecordId tree = made.setup({made.drawn_box({0, 0, 0}, {1, 1, 1}).id}, {{{0, 0, 0}, 1, 5}}).id;
    const std::vector<SceneObject> scene{{.model = tree, .frequency = 1}};
    made.scenery(block, 0, 3, scene);
    made.scenery(block, 2, 3, scene);
    const World world(made.dats());

    CHECK(x_of(world, 0x8A9B4000) == 48);
    CHECK(x_of(world, 0x8A9B4000, EntityNumbering::csharp) == 0);
    CHECK(x_of(world, 0x8A9B4001, EntityNumbering::csharp) == 48);
}

TEST_CASE("In June a crowded landblock runs on into the ids of the next") {
    WorldBuilder made;
    const RecordId crate = made.box({0, 0, 0}, {1, 1, 1}).id;
    for (int index = 0; index < 277; ++index) made.place(block, crate, at(static_cast<float>(index) / 2, 5));
    const World world(made.dats());

    CHECK(x_of(world, 0xC0A9B501, EntityNumbering::june) == 128);
    CHECK(entity_landblocks(0xC0A9B501, EntityNumbering::june) == std::vector{LandblockId(0xA9B5), block});
    CHECK(entity_landblocks(0xCA9B4027, EntityNumbering::june).empty());
    CHECK(entity_landblocks(0x000F4251, EntityNumbering::current).empty());
}

TEST_CASE("Every object of the sample world is found again by its id") {
    const World world(DatPair::open(source_path("examples/hamlet")).value());
    const std::vector<LandblockId> landblocks = world.landblocks().value();
    std::size_t count = 0;
    for (const EntityNumbering numbering : entity_numberings) {
        for (const LandblockId landblock : landblocks) {
            const EntityTable table(world, landblock, numbering);
            for (const Object& object : table.objects()->objects) {
                const std::optional<std::uint32_t> id = table.id_of(object);
                if (id && table.find(*id)->object == &object) ++count;
            }
        }
    }
    CHECK(count == 682 * entity_numberings.size());
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
