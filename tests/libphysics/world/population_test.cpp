// What examples/served does not cover of docs/model/server.md.
#include "datscope/physics/population.hpp"

#include "datscope/dat/references.hpp"
#include "libphysics/world/spawning.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/stored_bytes.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using namespace motion_command;

constexpr LandblockId home(0x1010), east(0x1110), far_away(0x3030);
constexpr RecordId table_id(0x09000001), absent_animation(0x03000F00);
constexpr std::uint32_t hand_combat = 0x8000003C;
constexpr std::uint32_t plain = 1, certain_generator = 2, timed_generator = 3;

Bytes cycle(std::uint32_t style, std::uint32_t command, const std::vector<MotionClip>& clips) {
    Bytes bytes = packed(style << 16 | (command & 0xFFFFFF), static_cast<std::uint32_t>(clips.size()));
    for (const MotionClip& clip : clips) bytes = packed(bytes, clip);
    return bytes;
}

Bytes table_of(const std::vector<StyleDefault>& defaults, const std::vector<Bytes>& cycles) {
    Bytes bytes = packed(table_id, defaults.front().style, static_cast<std::uint32_t>(defaults.size()));
    for (const StyleDefault& usual : defaults) bytes = packed(bytes, usual);
    bytes = packed(bytes, static_cast<std::uint32_t>(cycles.size()));
    for (const Bytes& one : cycles) bytes = packed(bytes, one);
    return packed(bytes, 0, 0);
}

struct Served {
    WorldBuilder made;
    ServerRows rows{{"test.sql"}};
    Setup& crate = made.setup({made.box({-1, -1, 0}, {1, 1, 2}).id});
    /// In frame n its part is n metres east.
    RecordId slide{0x03000010};

    Served() {
        for (const LandblockId block : {home, east, far_away}) made.land(block);
        crate.flags |= Setup::claims_physics_bsp;
        Animation animation{{slide}, 0, 1};
        for (const float x : {0.F, 1.F, 2.F, 3.F}) animation.frames.push_back({{at(x, 0)}});
        made.add(animation);
        add_weenie(plain, crate.id);
        add_weenie(certain_generator, crate.id).first_generator = {-1, 4};
        add_weenie(timed_generator, crate.id).first_generator = {0.5F, 4};
    }

    WeenieRows& add_weenie(std::uint32_t wcid, RecordId setup) {
        return rows.weenies.emplace_back(
            WeenieRows{.wcid = wcid, .data_ids = {{1, static_cast<double>(setup.value())}}});
    }
    void put(std::uint32_t guid, const Frame& frame, CellId cell = CellId(home, 0), std::uint32_t wcid = plain) {
        rows.instances.push_back({guid, wcid, cell, frame});
    }
    void put_child(std::uint32_t guid, std::initializer_list<std::uint32_t> parents, std::uint32_t wcid = plain) {
        rows.instances.push_back({guid, wcid, CellId(home, 0), at(50, 50), true});
        for (const std::uint32_t parent : parents) rows.links.push_back({parent, guid});
    }
    World world() const { return {made.dats(), {std::make_shared<Population>(rows)}}; }

    /// "direct linked never", by guid.
    std::string ways() const {
        const Population population(rows);
        std::string text;
        for (const Spawn& spawn : spawns_of(population, home, nullptr))
            text.append(text.empty() ? "" : " ").append(spawn.outcome() ? name_of(*spawn.outcome()) : "never");
        return text;
    }

    /// -1 if the table gives no pose.
    int frame_by(const Bytes& table, std::uint32_t command = ready) {
        made.raw(DatKind::portal, table_id, table);
        const World built = world();
        const RestPose& pose = built.rest_pose(*built.model(crate.id), {table_id, command});
        CHECK(pose.part_frames.at(0).origin.x == static_cast<float>(pose.animation_frame));
        return pose.animation ? static_cast<int>(pose.animation_frame) : -1;
    }
    int frame_by(const std::vector<MotionClip>& clips) {
        return frame_by(table_of({{non_combat, ready}}, {cycle(non_combat, ready, clips)}));
    }
};

std::vector<std::uint32_t> guids_in(const World& world, CellId cell) {
    const std::shared_ptr<const LandblockLists> lists = world.lists(cell.landblock());
    std::vector<std::uint32_t> guids;
    for (const Object* object : lists->objects_in(cell)) guids.push_back(object->guid());
    return guids;
}

TEST_CASE_METHOD(Served, "the last clip whose Animation exists gives the pose") {
    CHECK(frame_by({{slide, 1, 1, 30}, {slide, 2, 2, 30}}) == 2);
    CHECK(frame_by({{slide, 1, 1, 30}, {absent_animation, 2, 2, 30}}) == 1);
    CHECK(frame_by({{absent_animation, 2, 2, 30}}) == -1);
    CHECK(frame_by({{crate.id, 2, 2, 30}}) == -1);
}

TEST_CASE_METHOD(Served, "a clip's frame stays within its Animation") {
    CHECK(frame_by({{slide, 1, -1, -30}}) == 3);
    CHECK(frame_by({{slide, 2, 1, -30}}) == 2);
    CHECK(frame_by({{slide, INT32_MAX, 0, 30}}) == 3);
    CHECK(frame_by({{slide, INT32_MIN, 2, 30}}) == 0);
}

TEST_CASE_METHOD(Served, "NonCombat's own default command is taken, and then the wanted one in either style") {
    const auto held = [&](std::uint32_t style, std::uint32_t command, std::int32_t frame) {
        return cycle(style, command, {{slide, frame, frame, 0}});
    };
    const std::vector<StyleDefault> defaults{{hand_combat, on}, {non_combat, off}};
    const Bytes table = table_of(defaults, {held(hand_combat, on, 0), held(non_combat, on, 1), held(non_combat, off, 2),
                                            held(hand_combat, dead, 3)});
    CHECK(frame_by(table) == 2);
    CHECK(frame_by(table, on) == 1);
    CHECK(frame_by(table, dead) == 3);
    CHECK(frame_by(table_of(defaults, {held(non_combat, off, 2)})) == -1);
}

TEST_CASE_METHOD(Served, "a MotionTable leads to its cycles' Animations, and every truncation of it is refused") {
    const Bytes table = table_of({{non_combat, ready}}, {cycle(non_combat, ready, {{slide, 0, -1, 30}})});
    CHECK(references_of(DatKind::portal, table_id, table, Closure::physics, nullptr).value() ==
          References{{slide, DatKind::portal, Role::cycle_animation}});
    for (std::size_t size = 0; size < table.size(); ++size)
        CHECK(outcome(parse_motion_table(table_id, Bytes(table.data(), table.data() + size))) == "short_record");
}

TEST_CASE_METHOD(Served, "a loop of links is spawned once if anything leads into it, and else never") {
    put(1, at(50, 50));
    put_child(2, {1, 3});
    put_child(3, {2, 3});
    put_child(4, {5});
    put_child(5, {4});
    rows.links.push_back({3, 1});
    CHECK(ways() == "direct linked linked never never");
    CHECK(guids_in(world(), CellId::landcell(home, 2, 2)) == std::vector<std::uint32_t>{1, 2, 3});
}

TEST_CASE_METHOD(Served, "a child of several parents is spawned in the first way that any allows") {
    put(1, at(50, 50));
    put(2, at(50, 50), CellId(home, 0), certain_generator);
    put(3, at(50, 50), CellId(home, 0), timed_generator);
    put_child(4, {1, 2, 3});
    put_child(5, {2, 3});
    put_child(6, {3});
    put_child(7, {4, 5});
    put_child(8, {5, 6});
    CHECK(ways() == "direct direct direct linked generated conditional linked never");
}

TEST_CASE_METHOD(Served, "an outdoor position outside its landblock stands in the one under it") {
    put(1, at(192 + 30, 30));
    put_child(2, {1});
    put(3, at(-1e30F, 0));
    const World built = world();
    CHECK(guids_in(built, CellId::landcell(east, 1, 1)) == std::vector<std::uint32_t>{1});
    CHECK(built.objects(east)->objects.at(0).frame.origin() == Vec3{30, 30, 0});
    REQUIRE(built.objects(home)->objects.size() == 1);
    CHECK(built.objects(home)->objects[0].guid() == 2);
    CHECK(built.objects(home)->dropped.at(0).reason == DropReason::no_cell);
}

TEST_CASE_METHOD(Served, "a cell lists the server's objects after the DATs', by guid whatever their landblocks") {
    made.place(east, crate.id, at(0.5F, 12));
    put(3, at(191.5F, 12));
    put(2, at(0.5F, 12), CellId(east, 0));
    put(1, at(191.5F, 12));
    put(4, at(170, 12));
    const World built = world();
    CHECK(guids_in(built, CellId::landcell(east, 0, 0)) == std::vector<std::uint32_t>{0, 1, 2, 3});
    CHECK(guids_in(built, CellId::landcell(home, 7, 0)) == std::vector<std::uint32_t>{0, 1, 2, 3, 4});
}

TEST_CASE_METHOD(Served, "a question about one landblock prepares no other's objects") {
    put(1, at(50, 50));
    const auto records_parsed = [&] {
        const World built = world();
        CHECK(built.objects(home)->objects.size() == 1);
        return built.portal_records_parsed();
    };
    const std::uint64_t alone = records_parsed();
    add_weenie(9, made.setup({made.box({0, 0, 0}, {1, 1, 1}).id}).id);
    put(2, at(50, 50), CellId(far_away, 0), 9);
    put(3, at(50, 50), CellId(east, 0), 9);
    CHECK(records_parsed() == alone);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
