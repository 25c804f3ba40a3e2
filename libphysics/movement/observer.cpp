#include "datscope/physics/observer.hpp"

#include <array>

namespace datscope {

ObjectKey key_of(const Object& object) {
    return {object.kind, object.model_id, object.home, object.index, object.frame.origin()};
}

void Obstacle::name_object(const Object& met) {
    object = key_of(met);
    weenie = met.weenie;
    is_open = met.is_open();
    if (weenie != nullptr) guid = met.guid();
}

std::vector<Vec3> Obstacle::corners() const {
    if (triangle) return {triangle->begin(), triangle->end()};
    std::vector<Vec3> posed;
    if (polygon == nullptr || !shape) return posed;
    const Transform frame(shape->frame);
    for (const Vec3& corner : shape->mesh->corners_of(*polygon)) {
        posed.push_back(narrow(frame.out(wide(corner) * double{shape->scale})));
    }
    return posed;
}

std::string_view name_of(Outcome outcome) {
    constexpr std::array names{"ok", "collided", "adjusted", "slid"};
    return names.at(static_cast<std::size_t>(outcome) - 1);
}

std::string_view name_of(Channel channel) {
    constexpr std::array names{"restriction", "terrain", "walls", "building", "objects"};
    return names.at(static_cast<std::size_t>(channel));
}

}  // namespace datscope
