// The records of the cell file (docs/model/dat-format.md section 6).
#include <fmt/core.h>

#include "datscope/dat/parse.hpp"
#include "libdat/records/bodies.hpp"
#include "libdat/records/geometry.hpp"

namespace datscope {
namespace {

static_assert(sizeof(PlacedModel) == 32 && sizeof(Restriction) == 8 && sizeof(TerrainWord) == 2,
              "these are read as they are stored");

constexpr std::size_t least_building_size = 40;
constexpr std::size_t building_portal_size = 8;
constexpr std::size_t cell_portal_size = 8;
constexpr std::uint32_t first_surface = 0x08000000;
constexpr std::uint32_t first_environment = 0x0D000000;

template <class Placed>
void name_bad_frames(const std::vector<Placed>& objects, std::string_view kind, std::vector<std::string>& names) {
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (!is_finite(objects[index].frame)) names.push_back(fmt::format("{} {}", kind, index));
    }
}

std::optional<Problem> problem_of_frames(RecordId record, const std::vector<std::string>& names) {
    if (names.empty()) return std::nullopt;
    const std::string more = names.size() > 1 ? fmt::format(" and of {} more", names.size() - 1) : "";
    return Problem{Cause::not_finite,
                   fmt::format("the frame of its {}{} is not finite, so {} left out", names.front(), more,
                               names.size() > 1 ? "those objects are" : "that object is"),
                   DatKind::cell, record, Severity::warning};
}

void read_visible_cells(Reader& in, std::size_t count, LandblockId block, std::vector<CellId>& cells) {
    cells.resize(in.fitting(count, 2, "visible cell count"));
    // These lists are most of the cell file, so they are read several numbers at a time.
    using Several = std::array<std::uint16_t, 8>;
    auto next = cells.begin();
    while (cells.end() - next >= std::ssize(Several())) {
        for (const std::uint16_t number : in.value<Several>("visible cells")) *next++ = CellId(block, number);
    }
    while (next != cells.end()) *next++ = CellId(block, in.u16("visible cell"));
}

void read_building(Reader& in, LandblockId block, Building& building) {
    building.model = in.id("building model");
    building.frame = in.frame("building frame");

    building.leaf_count = in.u32("leaf count");
    building.portals.resize(in.count("building portal count", building_portal_size));
    for (BuildingPortal& portal : building.portals) {
        portal.flags = in.u16("portal flags");
        portal.other_cell = CellId(block, in.u16("cell behind the portal"));
        portal.other_portal = in.i16("other portal");
        read_visible_cells(in, in.u16("visible cell count"), block, portal.visible_cells);
        in.pad();
    }
}

}  // namespace

void read_body(Reader& in, LandBlock& record) {
    record.has_info = in.u32("has-info field") != 0;
    record.terrain = in.value<decltype(record.terrain)>("terrain words");
    record.height_indices = in.value<decltype(record.height_indices)>("height indices");
    in.pad();
}

void read_body(Reader& in, LandBlockInfo& record) {
    record.cell_count = in.u32("cell count");
    in.values(record.static_objects, in.u32("static object count"), "static objects");
    const std::uint16_t building_count = in.u16("building count");
    const bool has_restrictions = (in.u16("mask") & 1) != 0;
    record.buildings.resize(in.fitting(building_count, least_building_size, "building count"));
    for (Building& building : record.buildings) read_building(in, LandblockId::of(record.id), building);

    record.restrictions.reset();
    if (!has_restrictions) return;
    const std::uint16_t restriction_count = in.u16("restriction count");
    in.skip(2, "bucket count");
    in.values(record.restrictions.emplace(), restriction_count, "restrictions");
}

void read_body(Reader& in, EnvCell& record) {
    const LandblockId block = LandblockId::of(record.id);
    record.flags = in.u32("flags");
    in.skip(4, "second id");
    const std::uint8_t surface_count = in.u8("surface count");
    const std::uint8_t portal_count = in.u8("portal count");
    const std::uint16_t visible_count = in.u16("visible cell count");

    record.surfaces.resize(in.fitting(surface_count, 2, "surface count"));
    for (RecordId& surface : record.surfaces) surface = RecordId(first_surface + in.u16("surface"));
    record.environment = RecordId(first_environment + in.u16("environment"));
    record.cell_struct = in.u16("CellStruct");
    record.frame = in.frame("frame");
    if (!is_finite(record.frame)) in.fail(Cause::not_finite, "the frame of the cell is not finite");

    record.portals.resize(in.fitting(portal_count, cell_portal_size, "portal count"));
    for (CellPortal& portal : record.portals) {
        portal.flags = in.u16("portal flags");
        portal.polygon = in.u16("portal polygon");
        portal.other_cell = CellId(block, in.u16("cell behind the portal"));
        portal.other_portal = in.i16("other portal");
    }
    read_visible_cells(in, visible_count, block, record.visible_cells);
    in.values(record.static_objects, (record.flags & EnvCell::has_statics) != 0 ? in.u32("static object count") : 0,
              "static objects");
    record.restriction_object = (record.flags & EnvCell::has_restriction) != 0 ? in.u32("restriction object") : 0;
}

std::optional<Problem> bad_frame_problem(const LandBlockInfo& record) {
    std::vector<std::string> names;
    name_bad_frames(record.buildings, "building", names);
    name_bad_frames(record.static_objects, "static", names);
    return problem_of_frames(record.id, names);
}

std::optional<Problem> bad_frame_problem(const EnvCell& record) {
    std::vector<std::string> names;
    name_bad_frames(record.static_objects, "static", names);
    return problem_of_frames(record.id, names);
}

}  // namespace datscope
