// What a check counts on its way through the records, for comparing with published figures.
#pragma once

#include <array>
#include <cstdint>

namespace datscope {

enum class Figure : std::uint8_t {
    portal_entries,
    gfxobjs,
    gfxobjs_with_physics,
    gfxobj_physics_polygons,
    gfxobj_physics_leaves,
    gfxobj_solid_leaves,
    gfxobj_drawing_polygons,
    setups,
    setups_with_cylspheres,
    animations,
    environments,
    cell_structs,
    cell_struct_physics_polygons,
    cell_struct_physics_leaves,
    degrade_tables,
    scenes,
    cell_entries,
    landblocks,
    landblocks_with_info,
    landblock_infos,
    infos_with_restrictions,
    infos_with_uncounted_cells,
    buildings,
    building_portals,
    gfxobj_statics,
    setup_statics,
    envcells,
    envcell_statics,
    envcell_portals,
    portals_between_envcells,
    portals_with_index_out_of_range,
    portals_that_lead_elsewhere,
    // These need the shape rule, so libphysics counts them.
    setups_colliding_by_bsp,
    setups_colliding_by_cylsphere,
    setups_colliding_by_sphere,
    setups_without_shape,
};

class Census {
public:
    void add(Figure figure, std::uint64_t count = 1) { counts_[static_cast<std::size_t>(figure)] += count; }
    void add(const Census& other) {
        for (std::size_t i = 0; i < counts_.size(); ++i) counts_[i] += other.counts_[i];
    }

    std::uint64_t operator[](Figure figure) const { return counts_[static_cast<std::size_t>(figure)]; }

private:
    std::array<std::uint64_t, static_cast<std::size_t>(Figure::setups_without_shape) + 1> counts_{};
};

}  // namespace datscope
