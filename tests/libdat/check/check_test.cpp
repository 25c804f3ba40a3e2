#include "datscope/dat/check.hpp"

#include <limits>
#include <random>
#include <set>

#include "datscope/physics/world_check.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/stored_bytes.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using Lines = std::vector<std::string>;

constexpr LandblockId block(0x1010);

/// A sound house of two rooms, and a crate outside.
struct Village : WorldBuilder {
    Village() {
        join(hall, back);
        exit(hall, {59, 56, 0}, {61, 56, 2.5F});
        house({hall, back});
        place(block, crate, at(30, 30));
    }

    CheckReport check() const { return check_pair(dats(), 1).value(); }

    /// "severity cause record" of everything but the absent landblocks, which every small world has.
    Lines problems() const {
        Lines lines;
        for (const CheckReport report = check(); const auto& [kind, group] : report.problems.groups()) {
            if (kind.severity == Severity::note && kind.dat == DatKind::cell && kind.cause == Cause::missing_record) {
                continue;
            }
            for (const Problem& problem : group.listed) {
                lines.push_back(std::string(name_of(kind.severity)) + " " + std::string(name_of(kind.cause)) + " " +
                                to_string(*problem.record));
            }
        }
        return lines;
    }

    const RecordId crate = box({-1, -1, 0}, {1, 1, 2}).id;
    const CellId hall = room(block, {56, 56, 0}, {64, 60, 3});
    const CellId back = room(block, {56, 60, 0}, {60, 64, 3});
};

TEST_CASE_METHOD(Village, "a sound part of the world is partial, and has no fault") {
    CHECK(problems().empty());
    const CheckReport report = check();
    CHECK(report.verdict() == Soundness::partial);
    CHECK_FALSE(report.problems.has_faults());
    CHECK(report.present_landblocks == std::vector{block});
    CHECK(report.missing_landblocks().size() == landblocks_on_map - 1);
}

TEST_CASE_METHOD(Village, "what looks like damage in retail and is not worth a note") {
    SECTION("an exit that no building portal enters by") {
        exit(back, {56, 61, 0}, {56, 62, 2});
    }
    SECTION("a building and a room without portals") {
        building(block, crate, at(100, 100));
        room(block, {0, 0, -9}, {4, 4, -6});
    }
    SECTION("a degrade record that ends with no GfxObj at the largest distance") {
        constexpr float largest = std::numeric_limits<float>::max();
        degrade(crate, crate).levels.back() = {RecordId(), 1, largest, largest, largest};
    }
    SECTION("a first degrade level that is another GfxObj, never drawn") {
        degrade(crate, box({0, 0, 0}, {1, 1, 1}).id).levels.front().max_distance = 0;
    }
    SECTION("a room's leaves that list polygons and are not solid, and no drawing tree") {
        CellStruct& shape = get<Environment>(cell(hall).environment).cell_structs.at(0);
        for (BspNode& node : shape.physics_bsp.nodes) node.solid = false;
        shape.drawing_bsp = {};
    }
    SECTION("filler in floats that nothing uses") {
        get<GfxObj>(crate).physics_bsp.nodes.back().sphere = {{-431602080.0F, 0, 0}, -431602080.0F};
    }
    SECTION("a Scene object without a model, and a server's whose model is absent") {
        scenery(block, {{.weenie = true}, {.model = RecordId(0x02000999), .weenie = true}});
    }
    SECTION("restrictions on no cell and on an absent one") {
        info(block).restrictions = {{{CellId(), 1}, {CellId(block, 0x0999), 2}}};
    }
    SECTION("textures that only client_highres.dat has") {
        get<GfxObj>(crate).surfaces = {RecordId(0x08000999)};
        raw(DatKind::portal, RecordId(0x05000001), packed(0x05000001, 0, std::uint8_t{2}, 1, 0x06000999));
    }
    CHECK(problems().empty());
}

TEST_CASE_METHOD(Village, "uncounted cells are a note, which says how many are leftovers") {
    room(block, {0, 0, -9}, {4, 4, -6});
    room(block, {0, 8, -9}, {4, 12, -6});
    info(block).cell_count = 1;
    CHECK(problems() == Lines{"note uncounted_cells 0x1010FFFE"});

    const WorldCheck checked = check_world(dats(), {}).value();
    CHECK(checked.problems.groups().at({Severity::note, DatKind::cell, Cause::uncounted_cells}).listed.at(0).message ==
          "it counts 1 of its landblock's 4 EnvCells; 2 are leftovers, which nothing leads to");
    CHECK_FALSE(checked.self_checked);
}

TEST_CASE_METHOD(Village, "a portal whose other portal is out of range or leads elsewhere is a note") {
    const auto [index, figure] = GENERATE(std::pair(-1, Figure::portals_with_index_out_of_range),
                                          std::pair(2, Figure::portals_with_index_out_of_range),
                                          std::pair(1, Figure::portals_that_lead_elsewhere));
    cell(back).portals.at(0).other_portal = static_cast<std::int16_t>(index);
    CHECK(problems() == Lines{"note one_way_portal 0x10100101"});
    CHECK(check().census[figure] == 1);
}

TEST_CASE_METHOD(Village, "only retail's two Setups may lack only retail's one GfxObj") {
    const RecordId absent_in_retail(0x01004E29);
    const auto add_setup = [&](std::uint32_t id, const std::vector<RecordId>& parts) {
        add(Setup{{RecordId(id)}, 0, parts});
    };
    add_setup(0x02001C4F, {RecordId(), absent_in_retail, absent_in_retail, crate});
    add_setup(0x02001C50, {RecordId(), absent_in_retail});
    CHECK(problems() == Lines{"note missing_record 0x02001C4F", "note missing_record 0x02001C50"});
    CHECK(check().verdict() == Soundness::partial);

    add_setup(0x02001C50, {RecordId(0x01004E2A)});
    add_setup(0x02001C51, {absent_in_retail});
    CHECK(problems() == Lines{"error missing_record 0x02001C50", "error missing_record 0x02001C51",
                              "note missing_record 0x02001C4F"});
    CHECK(check().verdict() == Soundness::damaged);
}

TEST_CASE_METHOD(Village, "an absent degrade record or default animation is a note") {
    remove(DatKind::portal, degrade(crate, crate).id);
    remove(DatKind::portal, animate(setup({crate}).id, {Frame()}).id);
    CHECK(problems() == Lines{"note missing_record 0x01000001", "note missing_record 0x02000002"});
}

TEST_CASE_METHOD(Village, "any other absent record of the portal file is an error of whatever names it") {
    const RecordId absent(0x01000999);
    std::string blamed;
    SECTION("first degrade level") {
        blamed = to_string(degrade(crate, absent).id);
    }
    SECTION("scenery") {
        blamed = to_string(scenery(block, {{.model = absent}}).id);
    }
    SECTION("a Scene, only where it is selected") {
        land(LandblockId(0x2020));
        remove(DatKind::portal, scenery(block, 3, 3, {}).id);
        blamed = "0x1010FFFF";
    }
    SECTION("the Region") {
        remove(DatKind::portal, region_id);
        blamed = "0x1010FFFF";
    }
    SECTION("a building") {
        building(block, absent, at(100, 100));
        blamed = "0x1010FFFE";
    }
    SECTION("furniture") {
        place(back, absent, at(58, 62));
        blamed = "0x10100101";
    }
    CHECK(problems() == Lines{"error missing_record " + blamed});
}

TEST_CASE_METHOD(Village, "a cell record that is absent makes its landblock incomplete, not damaged") {
    SECTION("a room") {
        remove(DatKind::cell, back.record());
        CHECK(problems() == Lines{"warning missing_record 0x10100100", "warning missing_record 0x1010FFFE",
                                  "warning missing_record 0x1010FFFE"});
    }
    SECTION("the info record") {
        remove(DatKind::cell, block.info_record());
        CHECK(problems() == Lines{"warning missing_record 0x10100100", "warning missing_record 0x10100101",
                                  "warning missing_record 0x1010FFFF"});
    }
    SECTION("four billion counted rooms") {
        info(block).cell_count = UINT32_MAX;
        CHECK(problems() == Lines{"warning missing_record 0x1010FFFE"});
    }
    const CheckReport report = check();
    CHECK(report.verdict() == Soundness::partial);
    CHECK(report.problems.has_faults());
    CHECK(report.incomplete_landblocks == std::vector{block});
    CHECK(report.damaged_landblocks.empty());
}

TEST_CASE_METHOD(Village, "an unreadable record is blamed, and those that name it are not") {
    raw(DatKind::cell, back.record(), {});
    raw(DatKind::portal, cell(hall).environment, {});
    CHECK(problems() == Lines{"error short_record 0x0D000001", "error short_record 0x10100101"});
    CHECK(check().damaged_landblocks == std::vector{block});
}

TEST_CASE_METHOD(Village, "edits that make things vanish without a word are notes") {
    get<LandBlock>(block.terrain_record()).has_info = false;
    cell(back).portals.at(0).polygon = 999;
    CHECK(problems() == Lines{"note missing_polygon 0x10100101", "note unused_record 0x1010FFFE"});
}

TEST_CASE("a flood of problems is counted in full and listed in part") {
    ProblemList list;
    for (int piece = 0; piece < 3; ++piece) {
        ProblemList some;
        for (int i = 0; i < 60'000; ++i) some.add({Cause::wrong_id, {}, DatKind::cell});
        list.add(std::move(some));
    }
    const ProblemGroup& group = list.groups().begin()->second;
    CHECK(group.count == 180'000);
    CHECK(group.listed.size() == ProblemList::max_listed_per_kind);
}

TEST_CASE("rectangles hold each landblock of a set once, and no other") {
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    std::vector<LandblockId> chosen;
    for (int x = 240; x < LandblockId::per_side; ++x) {
        for (const int y : {0, 1, 2, 3, 252, 253, 254}) {
            if (random() % 4 != 0) chosen.push_back(*LandblockId::at(x, y));
        }
    }
    std::multiset<LandblockId> covered;
    for (const LandblockRectangle& rectangle : as_rectangles(chosen)) {
        for (int x = rectangle.first.x(); x <= rectangle.last.x(); ++x) {
            for (int y = rectangle.first.y(); y <= rectangle.last.y(); ++y) covered.insert(*LandblockId::at(x, y));
        }
    }
    CHECK(std::vector(covered.begin(), covered.end()) == chosen);
}

TEST_CASE("a visible list is a fault just if it names a room that is absent") {
    std::mt19937 random(1);
    for (int round = 0; round < 60; ++round) {
        WorldBuilder made;
        std::vector<CellId> rooms;
        for (int i = 0; i < 5; ++i) rooms.push_back(made.room(block, {10.0F * i, 0, 0}, {10.0F * i + 4, 4, 3}));
        const std::uint32_t gone = random() % 4;
        made.remove(DatKind::cell, rooms[gone].record());
        bool names_absent = false;
        for (int i = 0; i < 2; ++i) {
            const std::uint32_t seen = random() % 6;
            made.cell(rooms[4]).visible_cells.emplace_back(rooms[0].value() + seen);
            names_absent |= seen == gone || seen == 5;
        }
        bool is_reported = false;
        for (const CheckReport report = check_pair(made.dats(), 1).value();
             const auto& group : report.problems.groups()) {
            for (const Problem& problem : group.second.listed) is_reported |= problem.record == rooms[4].record();
        }
        REQUIRE(is_reported == names_absent);
    }
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
