// Each rule has two worlds that differ only in what sets it off.
#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/explain.hpp"
#include "tests/libphysics/audit/audited_world.hpp"
#include "tests/support/catch.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

constexpr LandblockId block(0x1010);
constexpr LandblockId east(0x1110);
constexpr CylSphere post{{0, 0, 0}, 0.5F, 3};
constexpr Sphere ball{{0, 0, 1}, 0.75F};

RecordId crate(WorldBuilder& made) {
    return made.box({-1, -1, 0}, {1, 1, 2}).id;
}

RecordId bush(WorldBuilder& made) {
    return made.drawn_box({-1, -0.5F, 0}, {1, 0.5F, 2}).id;
}

RecordId primitives(WorldBuilder& made, const std::vector<CylSphere>& cylspheres,
                    const std::vector<Sphere>& spheres = {}) {
    return made.setup({bush(made)}, cylspheres, spheres).id;
}

void place(WorldBuilder& made, RecordId model) {
    made.place(block, model, at(36, 36));
}

/// One scenery object, at that offset from the vertex at (24, 24).
void grow(WorldBuilder& made, RecordId model, const Vec3& offset = {12, 12, 0}, float scale = 1) {
    made.scenery(block, 1, 1,
                 {{.model = model, .frame = {offset, {}}, .frequency = 1, .min_scale = scale, .max_scale = scale}});
}

/// In the first of two rooms that meet at y = 60. The second is 0x10100101.
void furnish(WorldBuilder& made, RecordId model, float y = 57) {
    const CellId hall = made.room(block, {56, 52, 0}, {64, 60, 3});
    made.join(hall, made.room(block, {56, 60, 0}, {64, 68, 3}));
    made.place(hall, model, at(60, y));
}

/// A crate whose only placement has that key and stands 3 m east of the object.
Setup& shifted_crate(WorldBuilder& made, std::int32_t key) {
    Setup& setup = made.setup({crate(made)});
    setup.placements = {{key, {{at(3, 0)}}}};
    return setup;
}

void place_scaled_crate(WorldBuilder& made, const Vec3& scale) {
    Setup& setup = made.setup({crate(made)});
    setup.flags |= Setup::has_scales;
    setup.scales = {scale};
    place(made, setup.id);
}

bool last_shape_is(const Finding& finding, ShapeSource type, const Vec3& origin, float radius = 0, float height = 0) {
    const Shape& shape = finding.client.shapes->back();
    return shape.type == type && same_point(shape.frame.origin, origin) && same_length(shape.radius, radius) &&
           same_length(shape.height, height);
}

bool has_bsp_at(const Finding& finding, const Vec3& origin, float scale = 1) {
    return last_shape_is(finding, ShapeSource::bsp, origin) && same_scale(finding.client.shapes->back().scale, scale);
}

bool has_cylinder(const Finding& finding, const Vec3& base, float radius, float height) {
    return last_shape_is(finding, ShapeSource::cylsphere, base, radius, height);
}

bool cells_differ_by(const Finding& finding, const std::vector<CellId>& missing, const std::vector<CellId>& extra) {
    return finding.missing == missing && finding.extra == extra;
}

struct RuleCase {
    Rule rule;
    void (*build)(WorldBuilder& made, bool fires);
    std::string_view kind;                       ///< Of the last finding,
    bool (*is_right)(const Finding&) = nullptr;  ///< and what else must hold for it.
    std::size_t objects = 1;
};

const std::vector<RuleCase> placement_cases{
    {Rule::portalless_buildings_skipped,
     [](WorldBuilder& made, bool fires) {
         const CellId room = made.room(block, {56, 56, 0}, {64, 60, 3});
         if (!fires) made.exit(room, {59, 56, 0}, {61, 56, 2.5F});
         made.house({room});
     },
     "solid_only_in_retail"},
    {Rule::last_building_wins,
     [](WorldBuilder& made, bool fires) {
         made.building(block, crate(made), at(30, 30));
         made.building(block, crate(made), at(fires ? 40 : 50, 30));
     },
     "solid_only_in_client", [](const Finding& found) { return has_bsp_at(found, {40, 30, 0}); }, 2},
    {Rule::edge_scenery_kept,
     [](WorldBuilder& made, bool fires) { grow(made, primitives(made, {post}), {fires ? -23.75F : -23, 12, 0}); },
     "solid_only_in_client", [](const Finding& found) { return has_cylinder(found, {0.25F, 36, 0}, 0.5F, 3); }},
    {Rule::outside_origins_kept,
     [](WorldBuilder& made, bool fires) { made.place(block, crate(made), at(fires ? 193 : 191, 36)); },
     "solid_only_in_client",
     [](const Finding& found) {
         return has_bsp_at(found, {193, 36, 0}) && found.cell == CellId::landcell(block, 7, 1);
     }},
    {Rule::scenery_raised, [](WorldBuilder& made, bool fires) { grow(made, crate(made), {12, 12, fires ? 0.5F : 0}); },
     "different_shape", [](const Finding& found) { return has_bsp_at(found, {36, 36, 0.5F}); }},
    {Rule::default_placement,
     [](WorldBuilder& made, bool fires) {
         Setup& setup = shifted_crate(made, Placement::default_key);
         setup.placements.push_back({Placement::resting_key, {{at(fires ? 0 : 3, 0)}}});
         place(made, setup.id);
     },
     "different_shape", [](const Finding& found) { return has_bsp_at(found, {39, 36, 0}); }},
    {Rule::building_part_unposed,
     [](WorldBuilder& made, bool fires) {
         made.building(block, fires ? shifted_crate(made, 0).id : crate(made), at(36, 36));
     },
     "different_shape", [](const Finding& found) { return has_bsp_at(found, {36, 36, 0}); }},
    {Rule::default_scale_ignored,
     [](WorldBuilder& made, bool fires) { place_scaled_crate(made, {3, 3, fires ? 2.0F : 1}); }, "different_shape",
     [](const Finding& found) { return has_bsp_at(found, {36, 36, 0}, 1); }},
    {Rule::scale_by_x, [](WorldBuilder& made, bool fires) { place_scaled_crate(made, {fires ? 3.0F : 2, 1, 2}); },
     "different_shape", [](const Finding& found) { return has_bsp_at(found, {36, 36, 0}, 3); }},
    // Retail leaves the part at the landblock's corner, so this one changes the cells as well.
    {Rule::any_placement, [](WorldBuilder& made, bool fires) { place(made, shifted_crate(made, fires ? 7 : 0).id); },
     "wrong_cells",
     [](const Finding& found) { return found.client.cells == std::vector{CellId::landcell(block, 1, 1)}; }, 2},
};

const std::vector<RuleCase> shape_cases{
    {Rule::editor_markers_dropped,
     [](WorldBuilder& made, bool fires) {
         const RecordId ledge = crate(made);
         made.degrade(ledge, ledge).levels.front().max_distance = fires ? 0 : 100;
         furnish(made, made.setup({ledge}).id);
     },
     "solid_only_in_retail"},
    {Rule::primitives_beside_bsp,
     [](WorldBuilder& made, bool fires) {
         place(made, made.setup({fires ? crate(made) : bush(made)}, {post}, {ball}).id);
     },
     "different_shape",
     [](const Finding& found) {
         return found.client.shapes->size() == 2 && has_cylinder(found, {36, 36, 0}, 0.5F, 3);
     }},
    {Rule::static_primitives_skipped,
     [](WorldBuilder& made, bool fires) {
         fires ? place(made, primitives(made, {post})) : grow(made, primitives(made, {post}));
     },
     "solid_only_in_retail"},
    {Rule::only_bsps,
     [](WorldBuilder& made, bool fires) { grow(made, made.setup({fires ? bush(made) : crate(made)}, {}, {ball}).id); },
     "solid_only_in_retail"},
    // The cylsphere that is left out still keeps the sphere from counting.
    {Rule::empty_primitives_dropped,
     [](WorldBuilder& made, bool fires) { place(made, primitives(made, {{{}, fires ? 0 : 0.1F, 3}}, {ball})); },
     "solid_only_in_retail"},
    {Rule::flat_cylsphere_raised,
     [](WorldBuilder& made, bool fires) {
         grow(made, primitives(made, {{{}, 0.5F, fires ? 0 : 0.1F}}), {12, 12, 0}, 2);
     },
     "different_shape", [](const Finding& found) { return has_cylinder(found, {36, 36, 0}, 1, 4); }},
    {Rule::spheres_as_cylinders,
     [](WorldBuilder& made, bool fires) {
         place(made, fires ? primitives(made, {}, {ball}) : primitives(made, {post}, {ball}));
     },
     "different_shape", [](const Finding& found) { return has_cylinder(found, {36, 36, 0.25F}, 0.75F, 1.5F); }},
    {Rule::radius_cylinder,
     [](WorldBuilder& made, bool fires) {
         Setup& setup = made.setup({bush(made)});
         setup.radius = fires ? 0.4F : 0.0001F;
         setup.height = 1;
         grow(made, setup.id, {12, 12, 0}, 2);
     },
     "solid_only_in_client", [](const Finding& found) { return has_cylinder(found, {36, 36, 0}, 0.8F, 2); }},
    // The mesh is 4 m across, and the radius stops at 1.5 m.
    {Rule::mesh_cylinder,
     [](WorldBuilder& made, bool fires) { grow(made, fires ? crate(made) : bush(made), {12, 12, 0}, 2); },
     "different_shape", [](const Finding& found) { return has_cylinder(found, {36, 36, 0}, 1.5F, 4); }},
    {Rule::mesh_cylinder_on_statics,
     [](WorldBuilder& made, bool fires) {
         place(made, fires ? primitives(made, {}, {ball}) : primitives(made, {post}));
     },
     "different_shape", [](const Finding& found) { return has_cylinder(found, {36, 36, 0}, 1, 2); }},
};

const std::vector<RuleCase> cell_cases{
    {Rule::scaled_registration,
     [](WorldBuilder& made, bool fires) { grow(made, primitives(made, {post}), {23, 12, 0}, fires ? 3 : 1.5F); },
     "wrong_cells", [](const Finding& found) { return cells_differ_by(found, {}, {CellId::landcell(block, 2, 1)}); }},
    // The sphere search never goes beyond the eight neighbours of the centre's cell.
    {Rule::cells_from_spheres,
     [](WorldBuilder& made, bool fires) {
         made.place(block, made.box({-30, -1, 0}, {fires ? 40.0F : 30, 1, 2}).id, at(60, 36));
     },
     "wrong_cells", [](const Finding& found) { return cells_differ_by(found, {CellId::landcell(block, 4, 1)}, {}); }},
    {Rule::boxes_stop_at_border,
     [](WorldBuilder& made, bool fires) {
         made.place(block, fires ? crate(made) : primitives(made, {post}), at(191.75F, 36));
     },
     "wrong_cells", [](const Finding& found) { return cells_differ_by(found, {CellId::landcell(east, 0, 1)}, {}); }},
    {Rule::interior_statics_outdoors,
     [](WorldBuilder& made, bool fires) { furnish(made, fires ? crate(made) : bush(made)); }, "wrong_cells",
     [](const Finding& found) {
         return cells_differ_by(found, {CellId(block, 0x100)}, {CellId::landcell(block, 2, 2)});
     }},
    {Rule::interior_statics_in_one_cell,
     [](WorldBuilder& made, bool fires) { furnish(made, crate(made), fires ? 59.5F : 57); }, "wrong_cells",
     [](const Finding& found) { return cells_differ_by(found, {CellId(block, 0x101)}, {}); }},
};

std::vector<RuleCase> all_cases() {
    std::vector<RuleCase> cases = placement_cases;
    cases.insert(cases.end(), shape_cases.begin(), shape_cases.end());
    cases.insert(cases.end(), cell_cases.begin(), cell_cases.end());
    return cases;
}

WorldBuilder flat_land() {
    WorldBuilder made;
    made.land(block);
    made.land(east);
    return made;
}

std::uint64_t objects_changed(const AuditedWorld& audited, Rule rule) {
    return audited.shapes.by_rule[rule] + audited.registration.by_rule[rule];
}

/// The rules that explain why the world's one object has these shapes.
std::string explanation(const WorldBuilder& made, const std::vector<Shape>& client) {
    const World world(made.dats());
    CellLocator cells(world);
    const LandblockObjects built = world.build_objects(block);
    std::vector<Shape> shapes = shapes_of(built.objects.at(0));
    shapes.insert(shapes.end(), client.begin(), client.end());
    const Suspects suspects = explain_shapes(cells, *built.structure, built.objects.at(0), shapes);
    return suspects.empty() ? "" : to_string(suspects.front());
}

Shape cylinder(const Vec3& base, float radius, float height) {
    return {.type = ShapeSource::cylsphere, .frame = {base, {}}, .radius = radius, .height = height};
}

TEST_CASE("a set of rules has room for more than 32") {
    RuleSet rules;
    for (const int number : {33, 63}) rules.add(static_cast<Rule>(number));
    for (int number = 0; number < 64; ++number)
        CHECK(rules.has(static_cast<Rule>(number)) == (number == 33 || number == 63));
}

TEST_CASE("every rule has a case") {
    RuleSet covered;
    for (const RuleCase& tried : all_cases()) covered.add(tried.rule);
    CHECK(covered.rules().size() == rule_count);
}

TEST_CASE("each rule fires in a world made for it, and is named as the cause") {
    for (const RuleCase& tried : all_cases()) {
        INFO(std::string(name_of(tried.rule)));
        WorldBuilder made = flat_land();
        tried.build(made, true);
        const AuditedWorld audited(made, {{tried.rule}});
        const std::vector<Finding> found = audited.warnings();
        CHECK(objects_changed(audited, tried.rule) == tried.objects);
        REQUIRE(found.size() == tried.objects);
        CHECK(std::string(name_of(found.back().kind)) == std::string(tried.kind));
        CHECK(found.back().departures == RuleSet{tried.rule});
        CHECK(found.back().departures.is_estimate() == info_of(tried.rule).estimate);
        if (tried.is_right != nullptr) CHECK(tried.is_right(found.back()));
    }
}

TEST_CASE("each rule leaves alone a world that only just misses its condition") {
    for (const RuleCase& tried : all_cases()) {
        INFO(std::string(name_of(tried.rule)));
        WorldBuilder made = flat_land();
        tried.build(made, false);
        const AuditedWorld audited(made, {{tried.rule}});
        CHECK(audited.shapes.objects > 0);
        CHECK(objects_changed(audited, tried.rule) == 0);
        CHECK(audited.warnings().empty());
    }
}

TEST_CASE("spheres that one rule adds are turned into cylinders by another, and both are blamed") {
    WorldBuilder made = flat_land();
    place(made, made.setup({crate(made)}, {}, {ball}).id);
    const AuditedWorld audited(made, {profile_named("acdream-2026-06")->rules});
    REQUIRE(audited.warnings().size() == 1);
    CHECK(to_string(audited.warnings()[0].departures) == "primitives_beside_bsp,spheres_as_cylinders");
    CHECK(audited.shapes.by_rule[Rule::spheres_as_cylinders] == 0);
    CHECK(explanation(made, {cylinder({36, 36, 0.25F}, 0.75F, 1.5F)}) == "primitives_beside_bsp,spheres_as_cylinders");
}

TEST_CASE("a rule that another forestalls is counted alone but not blamed") {
    WorldBuilder made = flat_land();
    place(made, primitives(made, {}, {ball}));
    const AuditedWorld audited(made, {{Rule::spheres_as_cylinders, Rule::mesh_cylinder_on_statics}});
    CHECK(audited.shapes.by_rule[Rule::mesh_cylinder_on_statics] == 1);
    CHECK(to_string(audited.warnings().at(0).departures) == "spheres_as_cylinders");
}

TEST_CASE("a mesh cylinder is recognised at any size that the sources allow, and at no other") {
    WorldBuilder made = flat_land();
    grow(made, primitives(made, {post}));
    CHECK(explanation(made, {cylinder({36, 36, 0}, 0.3F, 9)}) == "mesh_cylinder");
    CHECK(explanation(made, {cylinder({36, 36, 0}, 1.6F, 9)}).empty());
    CHECK(explanation(made, {cylinder({37, 36, 0}, 1, 2)}).empty());
    CHECK(explanation(made, {}).empty());
}

TEST_CASE("scenery is raised by its own Scene's entry when another Scene has the same model") {
    WorldBuilder made = flat_land();
    const RecordId rock = crate(made);
    grow(made, rock, {12, 12, 0.5F});
    made.scenery(block, 3, 3, {{.model = rock, .frame = {{12, 12, 2}, {}}, .frequency = 1}});
    const AuditedWorld audited(made, {{Rule::scenery_raised}});
    CHECK(has_bsp_at(audited.warnings().at(0), {36, 36, 0.5F}));
    CHECK(has_bsp_at(audited.warnings().at(1), {84, 84, 2}));
}

TEST_CASE("no rule gives a marker a shape") {
    WorldBuilder made = flat_land();
    grow(made, RecordId(made.setup({crate(made)}, {post}).id.value() & 0xFFFFFF));
    RuleSet all;
    for (const RuleInfo& info : all_rules()) all.add(info.rule);
    const AuditedWorld audited(made, {all});
    CHECK(audited.shapes.objects == 1);
    CHECK(audited.warnings().empty());
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
