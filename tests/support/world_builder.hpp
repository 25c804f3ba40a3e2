// A small world for a test, in a few lines:
//
//     const LandblockId block(0x1010);
//     WorldBuilder made;
//     made.land(block);                                             // flat, at z = 0
//     const RecordId crate = made.box({-1, -1, 0}, {1, 1, 2}).id;
//     made.place(block, crate, at(30, 30));
//     made.setup({crate}).scales = {{1, 1, 2}};                     // any field of any record can be changed
//     const CellId hall = made.room(block, {56, 56, 0}, {64, 60, 3});
//     const CellId back = made.room(block, {56, 60, 0}, {60, 64, 3});
//     made.join(hall, back);
//     made.exit(hall, {59, 56, 0}, {61, 56, 2.5F});
//     made.house({hall, back});
//     made.place(back, crate, at(58, 62));
//     const World world(made.dats());
//
// Ids are given out in order from 0x01000001, 0x02000002 and so on. References to records last as long as the builder.
// A mistake in the test, such as joining rooms that do not touch, throws.
#pragma once

#include <map>

#include "datscope/dat/parse.hpp"
#include "tests/support/meshes.hpp"

namespace datscope::testing {

/// An upright frame. The heading is in degrees clockwise from north.
Frame at(float x, float y, float z = 0, float heading = 0);

class WorldBuilder {
public:
    /// Starts with a Region alone, whose height table is 2 m for each index and which selects no scenery.
    WorldBuilder();

    // Models.

    /// A GfxObj with a physics BSP.
    GfxObj& box(const Vec3& min, const Vec3& max);
    /// The same for any convex solid, such as a ramp.
    GfxObj& solid(const std::vector<Outline>& sides);
    /// A GfxObj without a physics BSP.
    GfxObj& drawn_box(const Vec3& min, const Vec3& max);
    /// Its default placement has every part at the origin. Its sorting sphere has radius 1.
    Setup& setup(const std::vector<RecordId>& parts, const std::vector<CylSphere>& cylspheres = {},
                 const std::vector<Sphere>& spheres = {});
    /// Setup 0x02000001, of a human's size: two spheres of radius 0.48, steps of 0.6 m up and 1.5 m down.
    Setup& player();
    /// Has `gfxobj` name a table whose first level is `first` and whose last has no GfxObj, as in retail.
    DegradeTable& degrade(RecordId gfxobj, RecordId first);
    /// Gives the Setup a default animation of one frame.
    Animation& animate(RecordId setup, const std::vector<Frame>& part_frames);

    // Outdoors. Each of these, and `room`, makes the flat LandBlock and the info record that it needs.

    Region& region() { return get<Region>(region_id); }
    /// Makes the landblock, or levels it, at that index of the height table.
    LandBlock& land(LandblockId block, int height_index = 0);
    /// The same with an index for each vertex; `column` and `row` run from 0 to 8.
    LandBlock& land(LandblockId block, const std::function<int(int column, int row)>& height_index);
    /// A new Scene that one vertex selects, or all of them. Set each object's `frequency`; 1 is always. At most 31.
    Scene& scenery(LandblockId block, int column, int row, const std::vector<SceneObject>& objects);
    Scene& scenery(LandblockId block, const std::vector<SceneObject>& objects);
    LandBlockInfo& info(LandblockId block);
    /// A static object.
    void place(LandblockId block, RecordId model, const Frame& frame);
    /// A building with a portal for each exit that the `rooms` have so far. The reference lasts until the next one.
    Building& building(LandblockId block, RecordId model, const Frame& frame, const std::vector<CellId>& rooms = {});
    /// A building whose model is the box around the rooms, open at their exits, with its origin in mid-floor.
    Building& house(const std::vector<CellId>& rooms);
    /// Of a landcell or a room.
    void restrict_cell(CellId cell, std::uint32_t object);

    // Indoors. Everything is given in landblock coordinates.

    /// The landblock's next EnvCell, counted, with an Environment of its own and its frame unturned in mid-floor.
    /// Like any EnvCell, it holds no point until it has a portal.
    CellId room(LandblockId block, const Vec3& min, const Vec3& max);
    /// Opens a portal each way, all over where the two rooms touch. All rooms that are connected see each other.
    void join(CellId first, CellId second);
    /// Opens a doorway to the outdoors, flat in one of the room's sides. The room is then seen from outside.
    void exit(CellId room, const Vec3& min, const Vec3& max);
    /// An interior static.
    void place(CellId room, RecordId model, const Frame& frame);

    // Any record.

    template <class Record>
    Record& get(RecordId id) {
        return std::get<Record>(records_.at({Record::dat, id}));
    }
    EnvCell& cell(CellId room) { return get<EnvCell>(room.record()); }
    /// Adds or replaces the record of that id.
    template <class Record>
    Record& add(const Record& record) {
        return std::get<Record>(records_[{Record::dat, record.id}] = record);
    }
    /// These bytes are stored under the id, instead of any record.
    void raw(DatKind dat, RecordId id, const Bytes& bytes);
    void remove(DatKind dat, RecordId id);

    // The result, as it stands. The builder can go on and give another.

    Bytes file_bytes(DatKind dat) const;
    DatPair dats() const;
    /// Makes the folder and writes both files into it.
    void write(const std::filesystem::path& folder) const;

private:
    using Key = std::pair<DatKind, RecordId>;

    struct RoomPlan {
        Extent box;
        std::vector<Extent> doorways;  ///< One for each portal.
    };

    template <class Record>
    Record& add_next(Record record, std::uint32_t first_id);
    LandBlock& landblock(LandblockId block);
    void open_doorway(CellId room, const Extent& doorway, CellPortal portal);
    void shape_room(CellId room);

    std::map<Key, AnyRecord> records_;
    std::map<Key, Bytes> raw_;
    std::map<CellId, RoomPlan> plans_;
    std::map<std::uint32_t, std::uint32_t> ids_given_;  ///< By the first id of the type.
};

}  // namespace datscope::testing
