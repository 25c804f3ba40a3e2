#include "datscope/physics/world_check.hpp"

namespace datscope {
namespace {

constexpr std::string_view drw_tests = "Chorizite/DatReaderWriter acd89f4, DatReaderWriter.Tests/Lib/EORCommonData.cs";
constexpr std::string_view lifestone_bsp_census =
    "winniegreene/lifestone fa01907, tests/Lifestone.Data.Tests/Physics/PhysicsBspCensusTests.cs";
constexpr std::string_view lifestone_notes = "winniegreene/lifestone 4f04208, docs/research/dat-format.md";
constexpr std::string_view openac_setup_census =
    "eriknihlen/OpenAC 368ae1d, tests/AcDream.Content.Tests/InstalledSetupBspPrimitiveDispatchTests.cs";
constexpr std::string_view openac_by_subtraction =
    "derived by subtraction from the counts of eriknihlen/OpenAC 368ae1d, "
    "tests/AcDream.Content.Tests/InstalledSetupBspPrimitiveDispatchTests.cs";
constexpr std::string_view dereth_world = "dereth-network/dereth 2898666, core/assets/src/world.rs";
constexpr std::string_view lifestone_cell_census =
    "winniegreene/lifestone 4f04208, tests/Lifestone.Data.Tests/Cells/CellExhaustiveTests.cs";

constexpr DatKind portal = DatKind::portal;
constexpr DatKind cell = DatKind::cell;

constexpr PublishedFigure figures[] = {
    {Figure::portal_entries, portal, "portal_entries", 79'694, drw_tests},
    {Figure::gfxobjs, portal, "gfxobjs", 15'318, lifestone_bsp_census},
    {Figure::gfxobjs_with_physics, portal, "gfxobjs_with_physics", 1'258, lifestone_bsp_census},
    {Figure::gfxobj_physics_polygons, portal, "gfxobj_physics_polygons", 115'159, lifestone_bsp_census},
    {Figure::gfxobj_physics_leaves, portal, "gfxobj_physics_leaves", 125'948, lifestone_bsp_census},
    {Figure::gfxobj_solid_leaves, portal, "gfxobj_solid_leaves", 60'380, lifestone_bsp_census},
    {Figure::gfxobj_drawing_polygons, portal, "gfxobj_drawing_polygons", 869'312, lifestone_notes},
    {Figure::setups, portal, "setups", 5'935, openac_setup_census},
    {Figure::setups_with_cylspheres, portal, "setups_with_cylspheres", 678, openac_setup_census},
    {Figure::setups_colliding_by_bsp, portal, "setups_colliding_by_bsp", 530, openac_by_subtraction},
    {Figure::setups_colliding_by_cylsphere, portal, "setups_colliding_by_cylsphere", 605, openac_by_subtraction},
    {Figure::setups_colliding_by_sphere, portal, "setups_colliding_by_sphere", 3'506, openac_by_subtraction},
    {Figure::setups_without_shape, portal, "setups_without_shape", 1'294, openac_by_subtraction},
    {Figure::animations, portal, "animations", 2'066, lifestone_notes},
    {Figure::environments, portal, "environments", 772, lifestone_bsp_census},
    {Figure::cell_structs, portal, "cell_structs", 3'168, lifestone_bsp_census},
    {Figure::cell_struct_physics_polygons, portal, "cell_struct_physics_polygons", 30'726, lifestone_bsp_census},
    {Figure::cell_struct_physics_leaves, portal, "cell_struct_physics_leaves", 25'531, lifestone_bsp_census},
    {Figure::degrade_tables, portal, "degrade_tables", 4'131, lifestone_notes},
    {Figure::scenes, portal, "scenes", 179, lifestone_notes},
    {Figure::cell_entries, cell, "cell_entries", 805'348, drw_tests},
    {Figure::landblocks, cell, "landblocks", 65'025, dereth_world},
    {Figure::landblocks_with_info, cell, "landblocks_with_info", 5'346, lifestone_notes},
    {Figure::landblock_infos, cell, "landblock_infos", 5'346, lifestone_cell_census},
    {Figure::infos_with_restrictions, cell, "infos_with_restrictions", 1'293, lifestone_cell_census},
    {Figure::infos_with_uncounted_cells, cell, "infos_with_uncounted_cells", 38, lifestone_cell_census},
    {Figure::buildings, cell, "buildings", 6'979, lifestone_cell_census},
    {Figure::building_portals, cell, "building_portals", 16'937, lifestone_cell_census},
    {Figure::gfxobj_statics, cell, "gfxobj_statics", 12'783, lifestone_cell_census},
    {Figure::setup_statics, cell, "setup_statics", 30'159, lifestone_cell_census},
    {Figure::envcells, cell, "envcells", 734'976, lifestone_cell_census},
    {Figure::envcell_statics, cell, "envcell_statics", 597'863, lifestone_cell_census},
    {Figure::envcell_portals, cell, "envcell_portals", 1'867'699, lifestone_cell_census},
    {Figure::portals_between_envcells, cell, "portals_between_envcells", 1'850'702, lifestone_cell_census},
    {Figure::portals_with_index_out_of_range, cell, "portals_with_index_out_of_range", 697, lifestone_cell_census},
    {Figure::portals_that_lead_elsewhere, cell, "portals_that_lead_elsewhere", 1'081, lifestone_cell_census},
};

}  // namespace

std::span<const PublishedFigure> published_census() {
    return figures;
}

}  // namespace datscope
