// When a slip is named, and which lead comes first.
#include <algorithm>

#include "libdat/support/text.hpp"
#include "libphysics/audit/engine/engine_audit.hpp"
#include "tests/support/catch.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

class Trials {
public:
    Trials& add(int count, std::initializer_list<std::string_view> slips, SlipTrial trial) {
        for (const std::string_view name : slips)
            trial.slips.set(static_cast<std::size_t>(std::ranges::find(known_slips(), name, &KnownSlip::name) -
                                                     known_slips().begin()));
        trials_.insert(trials_.end(), static_cast<std::size_t>(count), trial);
        return *this;
    }

    std::string named() const {
        return joined(name_slips(trials_), " ", [](const NamedSlip& one) { return known_slips()[one.slip].name; });
    }

private:
    std::vector<SlipTrial> trials_;
};

constexpr SlipTrial passes{};
constexpr SlipTrial differs{.differs = true};

Encounter met(std::string_view rule, MetShape shape, bool indoors) {
    return {rule, "", Activity::move, shape, MoverKind::player, indoors};
}

TEST_CASE("a slip is named only if nearly all its cases differ, and there are enough of them") {
    CHECK(Trials().add(9, {"object_order"}, differs).add(1, {"object_order"}, passes).named() == "object_order");
    CHECK(Trials().add(8, {"object_order"}, differs).add(2, {"object_order"}, passes).named().empty());
    CHECK(Trials().add(2, {"object_order"}, differs).named().empty());
}

TEST_CASE("a slip is not named if something else explains its cases") {
    CHECK(Trials().add(10, {"object_order"}, {.differs = true, .is_explained = true}).named().empty());
    CHECK(Trials().add(20, {"viewer_terrain"}, differs).add(12, {"viewer_terrain", "cyl_clip"}, differs).named() ==
          "viewer_terrain");
    CHECK(Trials().add(20, {"viewer_terrain"}, passes).add(12, {"viewer_terrain", "cyl_clip"}, differs).named() ==
          "cyl_clip");
}

TEST_CASE("two slips with the same cases are told apart by where the engine ends") {
    const auto named_for = [](Symptom symptom) {
        return Trials()
            .add(11, {"sphere_time_sign", "sphere_clip_offset"}, {.differs = true, .symptom = symptom})
            .named();
    };
    CHECK(named_for(Symptom::stops_short) == "sphere_time_sign");
    CHECK(named_for(Symptom::strays) == "sphere_clip_offset");
}

TEST_CASE("a lead is what agreeing moves seldom meet, in the circumstances that matter and no others") {
    MoveCensus census;
    std::vector<MoveKind> differing;
    for (const bool indoors : {false, true}) {
        const Encounter floor = met("settled", MetShape::room, indoors);
        const MoveKind at_sphere = census.kind_of({floor, met("slid", MetShape::sphere, indoors)});
        differing.insert(differing.end(), 10, at_sphere);
        for (int i = 0; i < 100; ++i)
            census.add_agreeing(census.kind_of({floor, met("slid", MetShape::room, indoors)}));
    }
    differing.push_back(census.kind_of({met("wedged", MetShape::none, true)}));

    const std::vector<Lead> leads = census.leads(differing, 5);
    REQUIRE(leads.size() == 2);
    CHECK(to_string(leads[0].pattern) == "slid, on a sphere");
    CHECK(leads[0].members.size() == 20);
    CHECK(leads[0].agreeing_moves == 0);
    CHECK(to_string(leads[1].pattern) == "wedged");
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
