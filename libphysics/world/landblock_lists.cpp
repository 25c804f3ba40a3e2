// Stage 3 of a landblock: each cell's object list.
#include <algorithm>

#include "libphysics/world/stages.hpp"

namespace datscope {
namespace {

std::optional<std::size_t> list_index(const LandblockStructure& block, CellId cell) {
    if (cell.landblock() != block.id) return std::nullopt;
    if (cell.is_landcell()) return cell.low_word() - 1U;
    const Room* room = block.room(cell);
    if (room == nullptr) return std::nullopt;
    return CellId::landcells_per_block + static_cast<std::size_t>(room - block.rooms.data());
}

void enter(LandblockLists& built, const Object& object) {
    for (const CellId cell : object.cells) {
        if (const auto index = list_index(*built.structure, cell)) built.lists[*index].push_back(&object);
    }
}

}  // namespace

LandblockLists build_lists(const World& world, LandblockId id) {
    LandblockLists built{world.structure(id)};
    built.lists.resize(CellId::landcells_per_block + built.structure->rooms.size());
    if (built.structure->is_empty()) return built;

    for (int x = id.x() - 1; x <= id.x() + 1; ++x) {
        for (int y = id.y() - 1; y <= id.y() + 1; ++y) {
            if (const auto neighbour = LandblockId::at(x, y)) built.sources.push_back(world.objects(*neighbour));
        }
    }
    // Every landblock's statics and scenery come before any furniture, and the server's objects last.
    std::vector<const Object*> sent;
    for (const bool furniture : {false, true}) {
        for (const auto& source : built.sources) {
            for (const Object& object : source->objects) {
                if (object.kind == ObjectKind::building || (object.kind == ObjectKind::interior) != furniture) continue;
                object.kind == ObjectKind::server ? sent.push_back(&object) : enter(built, object);
            }
        }
    }
    std::ranges::sort(sent, {}, &Object::index);
    for (const Object* object : sent) enter(built, *object);
    return built;
}

std::span<const Object* const> LandblockLists::objects_in(CellId cell) const {
    const std::optional<std::size_t> index = list_index(*structure, cell);
    if (!index) return {};
    return lists[*index];
}

}  // namespace datscope
