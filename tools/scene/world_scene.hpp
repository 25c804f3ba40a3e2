// The cells and objects of a World as the items of a scene.
#pragma once

#include <map>
#include <set>

#include "datscope/physics/observer.hpp"
#include "datscope/physics/survey.hpp"
#include "datscope/physics/world.hpp"
#include "libphysics/openac/entity_ids.hpp"
#include "tools/scene/scene_builder.hpp"

namespace datscope::tools {

/// Each cell and object is added once, however often it is asked for.
class WorldScene : public SceneBuilder {
public:
    WorldScene(const World& world, std::string title);

    const World& world() const { return *world_; }

    /// The selected cells and objects, with the objects of neighbouring landblocks that those cells list.
    void add_selection(const Selection& selection);
    /// All of one landblock, likewise.
    void add_landblock(LandblockId id);

    /// Nothing if the cell is not present.
    std::optional<ItemIndex> add_cell(CellId id);
    ItemIndex add_object(const Object& object);
    /// A model by itself, as an object at the origin would have it.
    void add_model(const Model& model);

    /// Has that object drawn as one that never collides, when it is added.
    void take_away(const ObjectKey& object) { taken_away_.insert(object); }

    /// These draw into any item, such as one for a client's version of the object or the room.
    void add_object_pieces(ItemIndex item, Layer layer, const Object& object);
    void add_room_faces(ItemIndex item, Layer layer, const RoomShape& shape, const Frame& frame);
    void add_ground(ItemIndex item, Layer layer, const Terrain& terrain, CellId landcell);

private:
    void add_selected(LandblockId id, const Selection& selection);
    ItemIndex add_landcell(const LandblockStructure& block, CellId id);
    ItemIndex add_room(const Room& room);

    const World* world_;
    EntityIds entities_;
    std::set<LandblockId> landblocks_;
    std::map<CellId, ItemIndex> cells_;
    std::map<ObjectKey, ItemIndex> objects_;
    std::set<ObjectKey> taken_away_;
};

}  // namespace datscope::tools
