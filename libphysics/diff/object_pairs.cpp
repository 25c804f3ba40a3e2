#include "libphysics/diff/object_pairs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "libphysics/diff/exact_comparison.hpp"
#include "libphysics/geometry/point_index.hpp"

namespace datscope {
namespace {

/// What objects that stand in the same place must have in common to be partners.
struct Likeness {
    bool model;
    bool home;
    bool frame;
};

using LikenessKey = std::array<std::uint32_t, 10>;

LikenessKey likeness_key(const Object& object, const Likeness& alike) {
    const Vec3& origin = object.frame.origin();
    const Quat& turn = object.frame.rotation();
    const auto rotation = [&](float sign) {
        return std::array{comparable_bits(sign * turn.w), comparable_bits(sign * turn.x),
                          comparable_bits(sign * turn.y), comparable_bits(sign * turn.z)};
    };
    // Scenery follows the ground, so its height is no part of its place.
    const bool has_height = object.kind != ObjectKind::scenery || alike.frame;
    LikenessKey key{static_cast<std::uint32_t>(object.kind),
                    alike.model ? object.model_id.value() : 0,
                    alike.home ? object.home.value() : 0,
                    comparable_bits(origin.x),
                    comparable_bits(origin.y),
                    has_height ? comparable_bits(origin.z) : 0};
    // A quaternion and its negation are one rotation.
    if (alike.frame) std::ranges::copy(std::max(rotation(1), rotation(-1)), key.end() - 4);
    return key;
}

/// The objects of one side that have no partner yet.
using Unpaired = std::vector<const Object*>;
using Partners = std::map<const Object*, const Object*>;

void pair_in_place(BothSides<Unpaired>& left, const Likeness& alike, Partners& partners) {
    std::multimap<LikenessKey, const Object**> waiting;
    for (const Object*& object : left.b) waiting.emplace(likeness_key(*object, alike), &object);
    for (const Object*& object : left.a) {
        const LikenessKey key = likeness_key(*object, alike);
        const auto first = waiting.lower_bound(key);
        if (first == waiting.end() || first->first != key) continue;
        partners.emplace(std::exchange(object, nullptr), std::exchange(*first->second, nullptr));
        waiting.erase(first);
    }
    std::erase(left.a, nullptr);
    std::erase(left.b, nullptr);
}

std::vector<GroupedPoint> origins_by_model(const Unpaired& objects) {
    std::vector<GroupedPoint> points;
    for (const Object* object : objects) {
        DVec3 origin = wide(object->frame.origin());
        if (!std::isfinite(origin.z)) origin.z = 0;  // Scenery's is that of a Region's table, which can hold anything.
        points.push_back({static_cast<std::uint64_t>(object->kind) << 32 | object->model_id.value(), origin});
    }
    return points;
}

void pair_moved(BothSides<Unpaired>& left, Partners& partners) {
    // Scenery is made around a terrain vertex. One that is further off than the next vertex is another object.
    const auto could_have_moved = [&](std::size_t i, std::size_t j) {
        const DVec3 shift = wide(left.b[j]->frame.origin()) - wide(left.a[i]->frame.origin());
        return left.a[i]->kind != ObjectKind::scenery || glm::length(DVec3(shift.x, shift.y, 0)) <= landcell_size;
    };
    constexpr double any_distance = 1e100;
    for (const auto& [i, j] :
         pair_nearest_first(origins_by_model(left.a), origins_by_model(left.b), any_distance, could_have_moved)) {
        partners.emplace(left.a[i], std::exchange(left.b[j], nullptr));
    }
}

}  // namespace

std::vector<BothSides<const Object*>> pair_objects(const std::vector<Object>& a, const std::vector<Object>& b) {
    BothSides<Unpaired> left;
    for (const Object& object : a) left.a.push_back(&object);
    for (const Object& object : b) left.b.push_back(&object);

    Partners partners;
    for (const auto& [model, home] : {std::pair(true, true), std::pair(true, false), std::pair(false, false)}) {
        for (const bool frame : {true, false}) pair_in_place(left, {model, home, frame}, partners);
    }
    pair_moved(left, partners);

    std::vector<BothSides<const Object*>> pairs;
    pairs.reserve(a.size() + left.b.size());
    for (const Object& object : a) pairs.push_back({&object, partners[&object]});
    for (const Object* object : left.b) {
        if (object != nullptr) pairs.push_back({nullptr, object});
    }
    return pairs;
}

}  // namespace datscope
