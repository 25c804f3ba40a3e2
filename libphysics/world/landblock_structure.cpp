// Stage 1 of a landblock: terrain, restrictions, buildings and rooms.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "datscope/dat/parse.hpp"
#include "libphysics/world/object_making.hpp"
#include "libphysics/world/record_faults.hpp"
#include "libphysics/world/stages.hpp"

namespace datscope {
namespace {

/// Only the first of each of the 64 landcells collides, and retail's largest towns have a few dozen.
constexpr std::size_t max_buildings = 1024;
/// Of all of them together. Every retail building has one.
constexpr std::size_t max_building_parts = 65'536;

class StructureBuilder {
public:
    StructureBuilder(const World& world, LandblockStructure& block) : world_(world), block_(block) {}

    void build() {
        const Result<std::vector<Entry>> listed =
            world_.dats().cell.entries(block_.id.record(CellId::first_room), block_.id.terrain_record());
        if (!listed) return world_.problems().report(listed.error());
        std::span<const Entry> entries = *listed;
        const Entry* terrain_entry = take_last(entries, block_.id.terrain_record());
        const Entry* info_entry = take_last(entries, block_.id.info_record());

        block_.rooms.reserve(entries.size());
        EnvCell cell;
        for (const Entry& entry : entries) {
            if (read(entry, cell)) add_room(cell);
        }

        LandBlock land;
        const bool has_land = terrain_entry != nullptr && read(*terrain_entry, land);
        if (has_land) add_terrain(land);
        if (terrain_entry == nullptr && !listed->empty()) {
            missing(listed->front().id, "its landblock's terrain", DatKind::cell, block_.id.terrain_record());
        }
        if (has_land && land.has_info) {
            if (info_entry == nullptr) missing(land.id, "the info record", DatKind::cell, block_.id.info_record());
            LandBlockInfo info;
            if (info_entry != nullptr && read(*info_entry, info)) add_info(info);
        }
        report_absent_rooms(entries);
    }

private:
    static const Entry* take_last(std::span<const Entry>& entries, RecordId id) {
        if (entries.empty() || entries.back().id != id) return nullptr;
        const Entry* last = &entries.back();
        entries = entries.first(entries.size() - 1);
        return last;
    }

    template <class Record>
    bool read(const Entry& entry, Record& record) {
        if (!read_reporting_faults(world_.dats(), world_.problems(), entry, buffer_, record)) return false;
        if (const std::optional<Problem> problem = bad_frame_problem(record)) world_.report_unswept(*problem);
        return true;
    }

    void missing(RecordId referrer, std::string_view role, DatKind dat, RecordId absent) {
        if (const auto absence = absence_of(world_.dats(), DatKind::cell, referrer, role, dat, absent))
            world_.problems().report(*absence);
    }

    void warn(RecordId record, Cause cause, std::string message) {
        world_.problems().report({cause, std::move(message), DatKind::cell, record, Severity::warning});
    }

    void add_terrain(const LandBlock& land) {
        if (const Region* region = world_.region()) {
            block_.terrain.emplace(land, region->height_table);
        } else {
            world_.problems().report(
                {Cause::missing_record, "without the Region no landblock has terrain", DatKind::portal, region_id});
        }
    }

    /// An Environment that is there but unreadable has a problem of its own, which its rooms do not repeat.
    void report_missing_shape(const EnvCell& cell) {
        const auto [readable, is_new] = readable_environments_.try_emplace(cell.environment);
        if (is_new) readable->second = load<Environment>(world_.dats(), cell.environment).has_value();
        if (!readable->second) return missing(cell.id, "the Environment", DatKind::portal, cell.environment);
        world_.problems().report(
            {Cause::missing_cell_struct,
             fmt::format("CellStruct {} of {} is absent", cell.cell_struct, to_string(cell.environment)), DatKind::cell,
             cell.id});
    }

    void add_room(EnvCell& cell) {
        const RoomShape* shape = world_.room_shape(cell.environment, cell.cell_struct);
        if (shape == nullptr) return report_missing_shape(cell);
        std::vector<RoomPortal> portals;
        portals.reserve(cell.portals.size());
        for (const CellPortal& portal : cell.portals) {
            portals.push_back({portal, shape->drawn.find(portal.polygon)});
            if (portals.back().face == nullptr) {
                return warn(cell.id, Cause::missing_polygon,
                            fmt::format("its CellStruct lacks portal polygon {}", portal.polygon));
            }
        }
        block_.rooms.push_back({CellId(cell.id.value()), shape, Transform(cell.frame), std::move(portals),
                                std::move(cell.visible_cells), std::move(cell.static_objects), cell.restriction_object,
                                (cell.flags & EnvCell::seen_outside) != 0});
    }

    void add_info(LandBlockInfo& info) {
        block_.counted_rooms = info.cell_count;
        block_.statics = std::move(info.static_objects);
        // A table also has keys for rooms and keys of 0, which the client never looks up.
        for (const Restriction& restriction : info.restrictions.value_or(std::vector<Restriction>())) {
            if (restriction.cell.is_landcell() && restriction.cell.landblock() == block_.id) {
                block_.landcells[restriction.cell.low_word() - 1U].restriction = restriction.object;
            }
        }
        std::size_t used = 0;
        for (; used < info.buildings.size() && used < max_buildings && building_parts_ < max_building_parts; ++used) {
            add_building(used, info.buildings[used]);
        }
        if (used < info.buildings.size()) {
            warn(info.id, Cause::over_limit,
                 fmt::format("its {} buildings are too many or have too many parts; only the first {} are used",
                             info.buildings.size(), used));
        }
        mark_leftovers(info.cell_count);
    }

    void add_building(std::size_t index, Building& building) {
        Object object;
        const auto placed =
            place_listed(object, world_, block_, ObjectKind::building, index, {building.model, building.frame});
        if (!placed) return block_.dropped_buildings.push_back(placed.error());
        pose_parts(object);
        building_parts_ += object.parts.size();
        std::int32_t& first = block_.landcells[object.home.low_word() - 1U].building;
        object.second_building = first != LandblockStructure::no_building;
        if (!object.second_building) {
            first = static_cast<std::int32_t>(block_.buildings.size());
            object.cells = {object.home};
        }
        block_.buildings.push_back({std::move(object), std::move(building.portals)});
    }

    /// An uncounted room is a leftover unless portals and visible lists lead to it from a building or a counted room.
    void mark_leftovers(std::uint32_t counted) {
        std::vector<const Room*> to_follow;
        for (Room& room : block_.rooms) {
            room.leftover = std::uint32_t{room.id.low_word()} - CellId::first_room >= counted;
            if (!room.leftover) to_follow.push_back(&room);
        }
        if (to_follow.size() == block_.rooms.size()) return;

        const auto reach = [&](CellId id) {
            const Room* room = block_.room(id);
            if (room == nullptr || !room->leftover) return;
            block_.rooms[static_cast<std::size_t>(room - block_.rooms.data())].leftover = false;
            to_follow.push_back(room);
        };
        for (const PlacedBuilding& building : block_.buildings) {
            for (const BuildingPortal& portal : building.portals) {
                reach(portal.other_cell);
                std::ranges::for_each(portal.visible_cells, reach);
            }
        }
        while (!to_follow.empty()) {
            const Room& room = *to_follow.back();
            to_follow.pop_back();
            for (const RoomPortal& portal : room.portals) {
                if (!portal.is_exit()) reach(portal.other_cell);
            }
            std::ranges::for_each(room.visible_cells, reach);
        }
    }

    /// One problem for the landblock, however many rooms a partial file lacks.
    void report_absent_rooms(std::span<const Entry> entries) {
        std::vector<CellId> absent;
        const auto expect = [&](CellId id) {
            if (block_.room(id) == nullptr && !std::ranges::binary_search(entries, id.record(), {}, &Entry::id)) {
                absent.push_back(id);
            }
        };
        const std::uint32_t counted =
            std::min<std::uint32_t>(block_.counted_rooms.value_or(0), CellId::last_room - CellId::first_room + 1);
        for (std::uint32_t i = 0; i < counted; ++i)
            expect(CellId(block_.id, static_cast<std::uint16_t>(CellId::first_room + i)));
        for (const Room& room : block_.rooms) {
            for (const RoomPortal& portal : room.portals) {
                if (!portal.is_exit() && !portal.is_dead_end()) expect(portal.other_cell);
            }
        }
        if (absent.empty()) return;
        std::ranges::sort(absent);
        const auto count = std::unique(absent.begin(), absent.end()) - absent.begin();
        warn(block_.counted_rooms ? block_.id.info_record() : block_.id.terrain_record(), Cause::missing_record,
             fmt::format("{} of its landblock's rooms {} absent, the first {}", count, count == 1 ? "is" : "are",
                         to_string(absent.front())));
    }

    const World& world_;
    LandblockStructure& block_;
    Bytes buffer_;
    std::map<RecordId, bool> readable_environments_;  ///< Only of rooms that got no shape.
    std::size_t building_parts_ = 0;
};

}  // namespace

LandblockStructure build_structure(const World& world, LandblockId id) {
    LandblockStructure block;
    block.id = id;
    if (id.on_map()) StructureBuilder(world, block).build();
    return block;
}

const Room* LandblockStructure::room(CellId cell) const {
    // Rooms are numbered without gaps, except in a partial file.
    const std::size_t usual = std::size_t{cell.low_word()} - CellId::first_room;
    if (usual < rooms.size() && rooms[usual].id == cell) return &rooms[usual];
    const auto found = std::ranges::lower_bound(rooms, cell, {}, &Room::id);
    return found != rooms.end() && found->id == cell ? &*found : nullptr;
}

}  // namespace datscope
