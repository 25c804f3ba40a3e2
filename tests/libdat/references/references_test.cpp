#include "datscope/dat/references.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/record_bytes.hpp"
#include "tests/support/stored_bytes.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using Ids = std::vector<std::uint32_t>;

constexpr LandblockId block(0x1010);

Ids named(DatKind dat, RecordId id, const Bytes& bytes, Closure closure, const Region* region = nullptr) {
    Ids ids;
    for (const auto found = references_of(dat, id, bytes, closure, region).value(); const Reference& one : found) {
        ids.push_back(one.id.value());
    }
    return ids;
}

template <class Record>
Ids named(const Record& record, Closure closure = Closure::physics) {
    return named(Record::dat, record.id, to_bytes(record), closure);
}

Ids named(std::uint32_t id, const Bytes& bytes) {
    CHECK(named(DatKind::portal, RecordId(id), bytes, Closure::physics).empty());
    return named(DatKind::portal, RecordId(id), bytes, Closure::everything);
}

TEST_CASE("a Setup needs its parts and animation for physics, and its tables and hooks for everything") {
    Setup setup = WorldBuilder().setup({RecordId(0x01000007), RecordId()});
    setup.default_animation = RecordId(0x03000001);
    setup.default_motion_table = RecordId(0x09000001);
    setup.placements.at(0).pose.hooks = {{.type = HookType::replace_object, .reference = RecordId(0x01000009)}};
    CHECK(named(setup) == Ids{0x01000007, 0x03000001});
    CHECK(named(setup, Closure::everything) == Ids{0x01000007, 0x03000001, 0x09000001, 0x01000009});
}

TEST_CASE("physics needs only the first degrade level, and only the scenery that the client makes") {
    const DegradeTable table{{RecordId(0x11000001)}, {{RecordId(0x01000001)}, {RecordId(0x01000002)}, {RecordId()}}};
    CHECK(named(table) == Ids{0x01000001});
    CHECK(named(table, Closure::everything) == Ids{0x01000001, 0x01000002});

    const Scene scene{{RecordId(0x12000001)},
                      {{.model = RecordId(0x02000001), .weenie = true}, {.model = RecordId(0x02000002)}, {}}};
    CHECK(named(scene) == Ids{0x02000002});
    CHECK(named(scene, Closure::everything) == Ids{0x02000001, 0x02000002});
}

TEST_CASE("a LandBlock names its info, the Region and each Scene that it selects, once") {
    WorldBuilder made;
    const RecordId everywhere = made.scenery(block, {}).id;
    made.scenery(LandblockId(0x2020), {});
    const RecordId in_a_corner = made.scenery(block, 8, 8, {}).id;
    made.info(block);
    const Bytes bytes = to_bytes(made.get<LandBlock>(block.terrain_record()));
    CHECK(named(DatKind::cell, block.terrain_record(), bytes, Closure::physics, &made.region()) ==
          Ids{0x1010FFFE, 0x13000000, everywhere.value(), in_a_corner.value()});
    CHECK(named(made.region(), Closure::everything).empty());
}

TEST_CASE("an exit and a restriction name nothing, and a model with a top byte of 0 is a Setup") {
    WorldBuilder made;
    const CellId hall = made.room(block, {0, 0, 0}, {4, 4, 3});
    made.join(hall, made.room(block, {4, 0, 0}, {8, 4, 3}));
    made.exit(hall, {1, 0, 0}, {2, 0, 2});
    made.place(hall, RecordId(0x55), at(1, 1));
    made.restrict_cell(hall, 0x70000001);
    made.cell(hall).surfaces = {RecordId(0x08000003)};
    CHECK(named(made.cell(hall)) == Ids{0x0D000001, 0x02000055, 0x10100101, 0x10100101, 0x1010FFFF, 0x1010FFFE});
    CHECK(named(made.cell(hall), Closure::everything).back() == 0x08000003);

    made.restrict_cell(CellId::landcell(block, 0, 0), 0x70000002);
    made.building(block, RecordId(0x01000009), at(2, 2), {hall});
    CHECK(named(made.info(block)) == Ids{0x01000009, 0x10100100, 0x10100100, 0x10100100, 0x10100101});
}

TEST_CASE("a cell count cannot name more EnvCells than a landblock has room for") {
    const Ids ids = named(LandBlockInfo{{block.info_record()}, UINT32_MAX});
    CHECK(ids.front() == 0x10100100);
    CHECK(ids.back() == 0x1010FFFD);
}

TEST_CASE("drawing and sound records lead on") {
    const std::uint8_t byte = 0;
    CHECK(named(0x08000001, packed(2, 0x05000001, 0x04000001)) == Ids{0x05000001, 0x04000001});
    CHECK(named(0x08000001, packed(1, 0xFF102030)).empty());
    CHECK(named(0x05000001, packed(0x05000001, 0, byte, 2, 0x06000001, 0x06000002)) == Ids{0x06000001, 0x06000002});
    CHECK(named(0x06000001, packed(0x06000001, 0, 1, 1, 41, 1, byte, 0x04000002)) == Ids{0x04000002});
    CHECK(named(0x06000001, packed(0x06000001, 0, 1, 1, 21, 4, 0)).empty());
    CHECK(named(0x32000001, packed(0x32000001, 0, 0, 0, 0x01000001, 0x01000002)) == Ids{0x01000001, 0x01000002});
    CHECK(named(0x33000001, packed(0x33000001, 1, 0.5, 1, 0, 0x0A000001)) == Ids{0x0A000001});
    CHECK(named(0x34000001, packed(0x34000001, 1, 7, 1, 1.0F, 0x33000001)) == Ids{0x33000001});

    const Bytes inner_sounds = packed(5, 1, 0x0A000002, Vec3(), 0);
    CHECK(named(0x20000001, packed(0x20000001, 0, 1, 0x0A000001, Vec3(), 1, inner_sounds)) ==
          Ids{0x0A000001, 0x0A000002});
}

TEST_CASE("of a motion table's Animations, collision needs only those of its cycles") {
    const auto motions = [](int animation) { return packed(1, 9, Bytes{1, 0, 3, 0}, animation, Bytes(36)); };
    const Bytes table = packed(0x09000001, 0, 1, 1, 2, motions(0x03000001), 0, 1, 8, motions(0x03000002));
    CHECK(named(DatKind::portal, RecordId(0x09000001), table, Closure::physics) == Ids{0x03000001});
    CHECK(named(DatKind::portal, RecordId(0x09000001), table, Closure::everything) == Ids{0x03000001, 0x03000002});
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
