#include "datscope/physics/cut.hpp"

#include <algorithm>
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/walks.hpp"
#include "tests/support/world_builder.hpp"
#include "tools/json/world_json.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::testing;

constexpr LandblockId middle(0x4040);

LandblockId beside(int east, int north) {
    return LandblockId::at(middle.x() + east, middle.y() + north).value();
}

DatPair dats_of(const Cut& cut) {
    const auto file = [&](DatKind kind) {
        return DatFile::from_bytes(dat_bytes(cut.file(kind)).value(), kind).value();
    };
    return {file(DatKind::portal), file(DatKind::cell)};
}

bool holds(const Cut& cut, RecordId id) {
    return std::ranges::count(cut.portal.entries, id, &NewEntry::id) == 1;
}

/// The landblock's objects, and those that each of its cells lists.
std::string dump(const World& world, LandblockId block) {
    tools::JsonWriter json;
    const auto lists = world.lists(block);
    json.value(world.objects(block)->objects);
    for (const std::vector<const Object*>& list : lists->lists) {
        json.begin_array();
        for (const Object* object : list) json.value(*object);
        json.end_array();
    }
    return json.take_text();
}

class Dice {
public:
    explicit Dice(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t count) { return random_() % count; }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(4096)) / 4096; }
    /// Within 6 m of one of the landblock's two borders on this axis, or anywhere.
    float coordinate() {
        const std::size_t zone = below(3);
        return zone == 0 ? between(0.5F, 6) : zone == 1 ? between(186, 191.5F) : between(0.5F, 191.5F);
    }
    Vec3 point(float z) { return {coordinate(), coordinate(), z}; }
    Frame frame() {
        const Vec3 origin = point(0);
        return at(origin.x, origin.y, 0, between(0, 360));
    }

private:
    std::mt19937 random_;
};

/// Each kind of reference that a cut must follow decides the shape of one of these.
std::vector<RecordId> add_models(WorldBuilder& made, Dice& dice) {
    const auto wall = [&] { return made.box({-dice.between(1, 30), -1, -1}, {dice.between(1, 30), 1, 6}).id; };
    const auto drawn = [&] { return made.drawn_box({-1, -1, 0}, {1, 1, 2}).id; };
    const RecordId degraded = drawn();
    made.degrade(degraded, wall());
    const RecordId animated = made.setup({wall()}).id;
    made.animate(animated, {at(dice.between(-20, 20), 0)});
    Setup& far_part = made.setup({wall()});
    far_part.placements[0].pose.part_frames[0] = at(dice.between(100, 250), 0);
    const RecordId post = made.setup({drawn()}, {{{0, 0, -1}, dice.between(1, 5), 8}}).id;
    const RecordId marker(made.setup({wall()}).id.value() & 0xFFFF);
    return {post, wall(), degraded, animated, far_part.id, marker, made.setup({wall(), RecordId(0x0100FFFF)}).id};
}

/// Five by five landblocks with holes, each with models of its own, much of it on the borders.
WorldBuilder random_world(Dice& dice) {
    WorldBuilder made;
    made.player();
    for (int i = 0; i < 25; ++i) {
        const LandblockId block = beside(i / 5 - 2, i % 5 - 2);
        if (block != middle && dice.below(8) == 0) continue;
        made.land(block, [&](int, int) { return static_cast<int>(dice.below(2)); });
        const std::vector<RecordId> models = add_models(made, dice);
        for (const RecordId model : models) made.place(block, model, dice.frame());
        made.scenery(block, {{.model = models[0], .frequency = 0.2F, .displace_x = 20, .displace_y = 20}});

        const Vec3 corner = dice.point(2);
        const CellId room = made.room(block, corner, {corner.x + 8, corner.y + 8, 6});
        made.exit(room, {corner.x + 2, corner.y, 2}, {corner.x + 6, corner.y, 5});
        made.house({room});
        made.place(room, models[dice.below(models.size())], at(corner.x + 4, corner.y + 1, 2));
    }
    return made;
}

WalkQuery random_walk(Dice& dice) {
    WalkQuery query;
    const Vec3 start = dice.point(2.1F);
    query.start = {normalise_outdoors(middle, start)->cell, {start}};
    query.slide = true;
    query.offsets.assign(6, {dice.between(-2, 2), dice.between(-2, 2), 0});
    return query;
}

TEST_CASE("a cut answers as the whole does") {
    int walks_that_hit = 0;
    for (unsigned seed = 1; seed <= 12; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const World whole(random_world(dice).dats());
        const Cut cut = plan_cut(whole, {{middle}}).value();
        const World part(dats_of(cut));
        CHECK(cut.landblocks.size() < whole.landblocks()->size());
        CHECK((dump(part, middle) == dump(whole, middle)));

        QueryRunner in_whole(whole), in_part(part);
        for (int i = 0; i < 150; ++i) {
            const WalkQuery query = random_walk(dice);
            const WalkAnswer answer = in_whole.run(query).value();
            if (answer.end().position.cell.landblock() != middle) continue;
            REQUIRE(answer_text(in_part.run(query).value()) == answer_text(answer));
            walks_that_hit +=
                std::ranges::any_of(answer.steps, [](const auto& step) { return !!step.collision_normal; });
        }
    }
    CHECK(walks_that_hit > 50);
}

TEST_CASE("without neighbours, objects are reported lost exactly when the dump changes") {
    const bool inward = GENERATE(false, true);
    const float x = GENERATE(100.0F, 190.0F);
    WorldBuilder made;
    made.land(middle);
    made.land(beside(1, 0));
    const RecordId wall = made.box({-5, -1, 0}, {5, 1, 3}).id;
    made.place(inward ? beside(1, 0) : middle, wall, at(inward ? 192 - x : x, 50));
    const World whole(made.dats());

    const Cut cut = plan_cut(whole, {.landblocks = {middle}, .neighbours = false}).value();
    CHECK(cut.landblocks == std::vector{middle});
    const bool crosses = x > 187;
    CHECK((dump(World(dats_of(cut)), middle) != dump(whole, middle)) == crosses);
    REQUIRE(cut.lost.size() == (crosses ? 1 : 0));
    if (crosses) CHECK(cut.lost.front().needs == beside(1, 0));
}

TEST_CASE("a landblock beyond the neighbours is kept when an object that reaches in has its anchor there") {
    WorldBuilder made;
    for (const int east : {0, 1, 2, 3}) made.land(beside(east, 0));
    Setup& model = made.setup({made.box({-1, -1, 0}, {1, 1, 1}).id, made.box({-1, -1, 0}, {1, 1, 1}).id});
    model.placements[0].pose.part_frames = {at(110, 0), at(-110, 0)};
    made.place(beside(1, 0), model.id, at(96, 50));
    const World whole(made.dats());

    const Cut cut = plan_cut(whole, {{middle}}).value();
    CHECK(cut.landblocks == std::vector{middle, beside(1, 0), beside(2, 0)});
    CHECK(World(dats_of(cut)).lists(middle)->objects_in(CellId::landcell(middle, 7, 2)).size() == 1);
}

TEST_CASE("only the closure of everything keeps surfaces and later degrade levels, and it allows absent ones") {
    WorldBuilder made;
    GfxObj& model = made.box({0, 0, 0}, {1, 1, 1});
    const RecordId surface(0x08000001), coarse = made.box({0, 0, 0}, {1, 1, 1}).id;
    model.surfaces = {surface, RecordId(0x08000002)};
    made.raw(DatKind::portal, surface, Bytes(24, 0));
    made.degrade(model.id, model.id).levels[1].gfxobj = coarse;
    const World whole(made.dats());

    const Closure closure = GENERATE(Closure::physics, Closure::everything);
    const Cut cut = plan_cut(whole, {{}, {model.id}, closure}).value();
    const bool everything = closure == Closure::everything;
    CHECK(holds(cut, surface) == everything);
    CHECK(holds(cut, coarse) == everything);
    CHECK(cut.portal.entries.size() == (everything ? 4 : 2));
    CHECK(cut.absent_presentation == (everything ? 1 : 0));
    CHECK(whole.problems().problems().empty());
}

TEST_CASE("rooms beyond the count are kept, and so is a record that cannot be parsed") {
    WorldBuilder made;
    made.room(middle, {0, 0, 0}, {4, 4, 3});
    const CellId leftover = made.room(middle, {10, 0, 0}, {14, 4, 3});
    made.info(middle).cell_count = 1;
    const RecordId broken(0x01000777);
    made.raw(DatKind::portal, broken, {0x77, 0x07, 0x00, 0x01, 1});
    made.place(leftover, broken, at(12, 2));
    const World whole(made.dats());

    const Cut cut = plan_cut(whole, {{middle}}).value();
    CHECK(holds(cut, broken));
    CHECK(std::ranges::count(whole.problems().problems(), Cause::short_record, &Problem::cause) == 1);
    const World part(dats_of(cut));
    CHECK(part.structure(middle)->room(leftover)->leftover);
}

TEST_CASE("a cut reads no more of the directory in a large source than its depth requires") {
    WorldBuilder made;
    for (int i = 0; i < 10'000; ++i) made.land(beside(i / 100 - 50, i % 100 - 50));
    const World whole(made.dats());
    CHECK(plan_cut(whole, {{middle}})->landblocks.size() == 9);
    // The directory has over 160 nodes in three levels.
    CHECK(whole.dats().cell.directory_nodes_read() < 120);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
