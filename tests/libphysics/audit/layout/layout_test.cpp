#include "libphysics/audit/layout/layout_audit.hpp"
#include "tests/libphysics/movement/stage.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using Kinds = std::vector<std::string_view>;

/// A dungeon of three rooms in a row, from south to north. The middle one is a corridor 2 m wide and 8 m long.
struct Row {
    Row() {
        made.player();
        made.join(south, corridor);
        made.join(corridor, north);
    }

    /// 3 m high and 0.2 m thick, from x to x + `length`.
    void add_wall(CellId room, float x, float y, float length) {
        made.place(room, made.box({0, -0.1F, 0}, {length, 0.1F, 3}).id, at(x, y));
    }

    WorldBuilder made;
    CellId south = made.room(test_block, {56, 50, 0}, {62, 56, 3});
    CellId corridor = made.room(test_block, {58, 56, 0}, {60, 64, 3});
    CellId north = made.room(test_block, {56, 64, 0}, {62, 70, 3});
};

struct Audited {
    explicit Audited(const WorldBuilder& made, const WorldBuilder* before = nullptr) : world(made.dats()) {
        std::vector<CellId> all;
        for (const Room& room : world.structure(test_block)->rooms) all.push_back(room.id);
        const World earlier_world((before != nullptr ? *before : made).dats());
        const EarlierLayout earlier{earlier_world, all};
        census = audit_layout(world, before != nullptr ? &earlier : nullptr, {{test_block}}, {},
                              [&](const LayoutFinding& one) { found.push_back(one); });
    }

    Kinds kinds() const {
        Kinds names;
        for (const LayoutFinding& one : found) names.push_back(name_of(one.finding.kind));
        std::ranges::sort(names);
        return names;
    }
    const LayoutFinding& first(FindingKind kind) const {
        const auto one = std::ranges::find(found, kind, [](const LayoutFinding& each) { return each.finding.kind; });
        REQUIRE(one != found.end());
        return *one;
    }

    World world;
    LayoutFindings found;
    LayoutCensus census;
};

TEST_CASE("a sound dungeon has no finding, nor has one with furniture that a player gets round") {
    Row row;
    CHECK(Audited(row.made).kinds() == Kinds());
    row.add_wall(row.corridor, 59.1F, 60, 0.9F);
    row.add_wall(row.south, 58, 54.5F, 2);
    row.add_wall(row.north, 57, 67, 4);
    const Audited audited(row.made);
    CHECK(audited.kinds() == Kinds());
    CHECK(audited.census.rooms_walked == 3);
}

TEST_CASE("a wall far from any portal blocks the way through its room") {
    Row row;
    row.add_wall(row.corridor, 58.8F, 60, 1.2F);
    const Audited audited(row.made);
    CHECK(audited.kinds() == Kinds{"blocked_passage", "blocked_passage"});
    const Finding& finding = audited.found[0].finding;
    CHECK(finding.cell == row.corridor);
    CHECK(finding.origin == Vec3{58.8F, 60, 0});
    CHECK(finding.severity == Severity::note);
}

TEST_CASE("a portal that its own step closes is no blocked passage") {
    WorldBuilder made;
    made.player();
    const CellId low = made.room(test_block, {56, 50, 0}, {62, 56, 5}),
                 high = made.room(test_block, {56, 56, 2}, {62, 62, 5});
    made.join(low, high);
    made.place(low, made.box({0, -0.1F, 0}, {6, 0.1F, 5}).id, at(56, 55.8F));
    CHECK(Audited(made).kinds() == Kinds());
}

TEST_CASE("a step that an edit has put into a doorway is told, and one that was always there is not") {
    const auto with_step = [](float height) {
        WorldBuilder made;
        made.player();
        const CellId low = made.room(test_block, {56, 50, 0}, {62, 56, 5});
        made.join(low, made.room(test_block, {56, 56, height}, {62, 62, 5}));
        return made;
    };
    const WorldBuilder level = with_step(0), stepped = with_step(1);
    CHECK(Audited(stepped, &level).kinds() == Kinds{"blocked_passage"});
    CHECK(Audited(stepped, &stepped).kinds() == Kinds());
    CHECK(Audited(with_step(0.4F), &level).kinds() == Kinds());
}

TEST_CASE("an exact pair may be 5 mm apart, and any other need only overlap") {
    Row row;
    const auto is_exact = GENERATE(true, false);
    for (CellPortal& portal : row.made.cell(row.north).portals)
        portal.flags = static_cast<std::uint16_t>(is_exact ? portal.flags | 1 : portal.flags & ~1);
    row.made.cell(row.corridor).portals[1].flags |= 1;
    Vec3& origin = row.made.cell(row.north).frame.origin;
    origin.x += 0.004F;
    CHECK(Audited(row.made).kinds() == Kinds());
    origin.x += 0.1F;
    CHECK(Audited(row.made).kinds() == (is_exact ? Kinds{"portal_gap"} : Kinds()));
    origin.y -= 0.1F;
    const Audited audited(row.made);
    CHECK(audited.first(FindingKind::portal_gap).finding.severity == (is_exact ? Severity::error : Severity::note));
}

TEST_CASE("two portals that have changed places are miswired, and have no gap") {
    Row row;
    std::vector<CellPortal>& portals = row.made.cell(row.corridor).portals;
    std::swap(portals[0].other_cell, portals[1].other_cell);
    const Kinds kinds = Audited(row.made).kinds();
    CHECK(std::ranges::count(kinds, "portal_miswired") == 2);
    CHECK(std::ranges::count(kinds, "portal_gap") == 0);
}

TEST_CASE("a portal with the wrong side flag, or with that of an exit, is miswired") {
    Row row;
    row.made.cell(row.north).portals[0].flags ^= GENERATE(std::uint16_t{2}, std::uint16_t{4});
    CHECK(Audited(row.made).first(FindingKind::portal_miswired).finding.cell == row.north);
}

TEST_CASE("a doorway whose portal was deleted is a hole") {
    Row row;
    row.made.cell(row.corridor).portals.pop_back();
    const Audited audited(row.made);
    CHECK(audited.kinds() == Kinds{"hole", "unreachable_room"});
    CHECK(audited.first(FindingKind::hole).loss->last_good.cell == row.corridor);
    CHECK(audited.first(FindingKind::unreachable_room).finding.cell == row.north);
}

TEST_CASE("a room that a partial file lacks gives notes, and one that an edit deletes gives errors") {
    const Row whole;
    Row row;
    row.made.remove(DatKind::cell, row.north.record());
    const auto is_edit = GENERATE(true, false);
    const Audited audited(row.made, is_edit ? &whole.made : nullptr);
    CHECK(audited.kinds() == Kinds{"hole", "portal_to_nowhere"});
    for (const LayoutFinding& found : audited.found)
        CHECK(found.finding.severity == (is_edit ? Severity::error : Severity::note));
}

TEST_CASE("furniture may be set into a wall or through a portal, and a little beyond a wall is only a note") {
    Row row;
    const RecordId torch = row.made.drawn_box({0, 0, 0}, {0.1F, 0.1F, 0.1F}).id;
    for (const float x : {62.3F, 63.0F, 66.0F}) row.made.place(row.south, torch, at(x, 53, 2));
    row.made.place(row.south, row.made.box({0, -1.5F, 0}, {0.1F, 0, 0.1F}).id, at(58.1F, 57));
    const Audited audited(row.made);
    REQUIRE(audited.kinds() == Kinds{"object_outside_room", "object_outside_room"});
    CHECK(audited.found[0].finding.severity == Severity::note);
    CHECK(audited.found[1].finding.severity == Severity::warning);
}

TEST_CASE("what the earlier pair has is left out, unless it has got worse") {
    Row row;
    row.add_wall(row.corridor, 58, 60, 2);
    row.made.cell(row.north).frame.origin.x += 0.1F;
    row.made.cell(row.north).portals[0].flags |= 1;
    row.made.cell(row.corridor).portals[1].flags |= 1;
    const WorldBuilder before = row.made;
    row.add_wall(row.south, 57, 51, 1);
    const Audited same(row.made, &before);
    CHECK(same.kinds() == Kinds());
    CHECK(same.census.found_before == 3);
    row.made.cell(row.north).frame.origin.x += 0.1F;
    CHECK(Audited(row.made, &before).kinds() == Kinds{"portal_gap"});
}

TEST_CASE("a shell that has moved off its rooms blocks their door, and further off has a gap") {
    WorldBuilder made;
    made.player();
    const CellId room = made.room(test_block, {56, 56, 0}, {64, 60, 3});
    made.exit(room, {59, 56, 0}, {61, 56, 2.5F});
    Building& house = made.house({room});
    CHECK(Audited(made).kinds() == Kinds());
    house.frame.origin.x += 2;
    house.frame.origin.y -= 0.2F;
    const Audited blocked(made);
    CHECK(blocked.first(FindingKind::blocked_passage).finding.object_kind == ObjectKind::building);
    house.frame.origin.y += 8;
    CHECK(Audited(made).first(FindingKind::portal_gap).other_cell == room);
}

TEST_CASE("leftovers are passed over, and without the player nothing is walked") {
    Row row;
    row.made.room(test_block, {80, 80, 0}, {84, 84, 3});
    row.made.info(test_block).cell_count = 3;
    row.made.remove(DatKind::portal, player_setup_id);
    const Audited audited(row.made);
    CHECK(audited.kinds() == Kinds());
    CHECK(audited.census.leftovers == 1);
    CHECK(audited.census.rooms_not_walked == 3);
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
