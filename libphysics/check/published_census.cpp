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

constexpr DatKind of_portal = DatKind::portal;
constexpr DatKind of_cell = DatKind::cell;

constexpr PublishedFigure figures[] = {
    {Figure::portal_entries, of_portal, "portal_entries", end_of_retail_portal_entries, drw_tests},
    {Figure::gfxobjs, of_portal, "gfxobjs", 15'318, lifestone_bsp_census},
    {Figure::gfxobjs_with_physics, of_portal, "gfxobjs_with_physics", 1'258, lifestone_bsp_census},
    {Figure::gfxobj_physics_polygons, of_portal, "gfxobj_physics_polygons", 115'159, lifestone_bsp_census},
    {Figure::gfxobj_physics_leaves, of_portal, "gfxobj_physics_leaves", 125'948, lifestone_bsp_census},
    {Figure::gfxobj_solid_leaves, of_portal, "gfxobj_solid_leaves", 60'380, lifestone_bsp_census},
    {Figure::gfxobj_drawing_polygons, of_portal, "gfxobj_drawing_polygons", 869'312, lifestone_notes},
    {Figure::setups, of_portal, "setups", 5'935, openac_setup_census},
    {Figure::setups_with_cylspheres, of_portal, "setups_with_cylspheres", 678, openac_setup_census},
    {Figure::setups_colliding_by_bsp, of_portal, "setups_colliding_by_bsp", 530, openac_by_subtraction},
    {Figure::setups_colliding_by_cylsphere, of_portal, "setups_colliding_by_cylsphere", 605, openac_by_subtraction},
    {Figure::setups_colliding_by_sphere, of_portal, "setups_colliding_by_sphere", 3'506, openac_by_subtraction},
    {Figure::setups_without_shape, of_portal, "setups_without_shape", 1'294, openac_by_subtraction},
    {Figure::animations, of_portal, "animations", 2'066, lifestone_notes},
    {Figure::environments, of_portal, "environments", 772, lifestone_bsp_census},
    {Figure::cell_structs, of_portal, "cell_structs", 3'168, lifestone_bsp_census},
    {Figure::cell_struct_physics_polygons, of_portal, "cell_struct_physics_polygons", 30'726, lifestone_bsp_census},
    {Figure::cell_struct_physics_leaves, of_portal, "cell_struct_physics_leaves", 25'531, lifestone_bsp_census},
    {Figure::degrade_tables, of_portal, "degrade_tables", 4'131, lifestone_notes},
    {Figure::scenes, of_portal, "scenes", 179, lifestone_notes},
    {Figure::cell_entries, of_cell, "cell_entries", end_of_retail_cell_entries, drw_tests},
    {Figure::landblocks, of_cell, "landblocks", 65'025, dereth_world},
    {Figure::landblocks_with_info, of_cell, "landblocks_with_info", 5'346, lifestone_notes},
    {Figure::landblock_infos, of_cell, "landblock_infos", 5'346, lifestone_cell_census},
    {Figure::infos_with_restrictions, of_cell, "infos_with_restrictions", 1'293, lifestone_cell_census},
    {Figure::infos_with_uncounted_cells, of_cell, "infos_with_uncounted_cells", 38, lifestone_cell_census},
    {Figure::buildings, of_cell, "buildings", 6'979, lifestone_cell_census},
    {Figure::building_portals, of_cell, "building_portals", 16'937, lifestone_cell_census},
    {Figure::gfxobj_statics, of_cell, "gfxobj_statics", 12'783, lifestone_cell_census},
    {Figure::setup_statics, of_cell, "setup_statics", 30'159, lifestone_cell_census},
    {Figure::envcells, of_cell, "envcells", 734'976, lifestone_cell_census},
    {Figure::envcell_statics, of_cell, "envcell_statics", 597'863, lifestone_cell_census},
    {Figure::envcell_portals, of_cell, "envcell_portals", 1'867'699, lifestone_cell_census},
    {Figure::portals_between_envcells, of_cell, "portals_between_envcells", 1'850'702, lifestone_cell_census},
    {Figure::portals_with_index_out_of_range, of_cell, "portals_with_index_out_of_range", 697, lifestone_cell_census},
    {Figure::portals_that_lead_elsewhere, of_cell, "portals_that_lead_elsewhere", 1'081, lifestone_cell_census},
};

}  // namespace

std::span<const PublishedFigure> published_census() {
    return figures;
}

}  // namespace datscope
