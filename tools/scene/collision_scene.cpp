#include "tools/scene/collision_scene.hpp"

#include <array>

#include "datscope/physics/coordinates.hpp"

namespace datscope::tools {

const LayerStyle& style_of(Layer layer) {
    // The hues are Okabe and Ito's, which stay apart in the common kinds of colour blindness. The ground and the rooms
    // are neutral, so that what stands on them is seen first.
    static constexpr std::array<LayerStyle, layer_count> styles{{
        {"terrain", "Terrain", 0x757D73, 1},
        {"water", "Terrain under water", 0x4B6377, 1},
        {"room", "Room walls and floors", 0xDDD5C4, 1},
        {"portal", "Portals", 0xF0E442, 0.14F},
        {"building", "Building shells", 0x2F86C8, 1},
        {"bsp", "Objects: BSP", 0xE69F00, 1},
        {"cylsphere", "Objects: cylspheres", 0x8FD8FF, 1},
        {"sphere", "Objects: spheres", 0x009E73, 1},
        {"shapeless", "Objects with no shape", 0xFFFFFF, 0.1F},
        {"inert", "Shapes that never collide", 0x9C8CD9, 0.25F},
        {"leftover", "Rooms that are never loaded", 0x9C8C7A, 0.3F},
        {"server", "The server's objects", 0xD55E00, 1},
        {"hook", "House hooks", 0xC9A27E, 0.25F},
        {"before", "Before the change", 0xF06EC0, 0.45F},
        {"reached", "Floor that was reached", 0x5FD39A, 0.6F},
        {"one_way", "Floor with no way back", 0xCC79A7, 0.7F},
        {"hole", "Where the world has a hole", 0x5B1A8E, 0.8F},
        {"client", "The client's version", 0xF06EC0, 0.45F},
        {"mover", "The mover", 0xFFFFFF, 0.6F},
        {"path", "Its path", 0x4A3AFF, 1},
        {"blocker", "What stopped it", 0xD01030, 0.75F},
        {"ground", "Where it landed", 0xFFFFFF, 0.08F},
    }};
    return styles.at(static_cast<std::size_t>(layer));
}

Vec3 CollisionScene::corner_of(LandblockId landblock) const {
    return items.empty() ? Vec3{} : narrow(block_offset(items.front().landblock, landblock));
}

}  // namespace datscope::tools
