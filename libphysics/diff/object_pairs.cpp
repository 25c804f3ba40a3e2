#include "libphysics/diff/object_pairs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <tuple>

#include "libphysics/diff/sameness.hpp"

namespace datscope {
namespace {

/// Past this many distances within one group, objects are paired in the order of their lists.
constexpr std::size_t max_distances = 1 << 16;

/// Objects with equal keys may be each other's partners.
using Key = std::array<std::uint32_t, 6>;

Key by_model(const Object& object) {
    return {static_cast<std::uint32_t>(object.kind), object.model_id.value()};
}

Key by_place(const Object& object) {
    const Vec3& origin = object.frame.origin();
    // Scenery follows the ground, so its height is no part of its place.
    const float z = object.kind == ObjectKind::scenery ? 0 : origin.z;
    return {static_cast<std::uint32_t>(object.kind), 0, comparable_bits(origin.x), comparable_bits(origin.y),
            comparable_bits(z)};
}

Key by_model_and_place(const Object& object) {
    Key key = by_place(object);
    key[1] = object.model_id.value();
    return key;
}

Key by_model_place_and_home(const Object& object) {
    Key key = by_model_and_place(object);
    key[5] = object.home.value();
    return key;
}

class Pairing {
public:
    Pairing(const std::vector<Object>& a, const std::vector<Object>& b)
        : a_(a), b_(b), partner_of_a_(a.size(), nullptr), b_is_taken_(b.size(), false) {}

    void pair_within_groups(Key (*key_of)(const Object&)) {
        std::map<Key, Group> groups;
        for (std::size_t i = 0; i < a_.size(); ++i) {
            if (partner_of_a_[i] == nullptr) groups[key_of(a_[i])].a.push_back(i);
        }
        for (std::size_t i = 0; i < b_.size(); ++i) {
            if (!b_is_taken_[i]) groups[key_of(b_[i])].b.push_back(i);
        }
        for (const auto& [key, group] : groups) pair_nearest(group);
    }

    std::vector<BothSides<const Object*>> pairs() const {
        std::vector<BothSides<const Object*>> all;
        for (std::size_t i = 0; i < a_.size(); ++i) all.push_back({&a_[i], partner_of_a_[i]});
        for (std::size_t i = 0; i < b_.size(); ++i) {
            if (!b_is_taken_[i]) all.push_back({nullptr, &b_[i]});
        }
        return all;
    }

private:
    using Group = BothSides<std::vector<std::size_t>>;
    /// The distance, whether the frames differ at all, and the positions in the two lists.
    using Candidate = std::tuple<double, bool, std::size_t, std::size_t>;

    void consider(std::size_t i, std::size_t j, std::vector<Candidate>& candidates) const {
        const DVec3 shift = wide(b_[j].frame.origin()) - wide(a_[i].frame.origin());
        // Scenery is made around a terrain vertex. One that is further off than the next vertex is another object.
        if (a_[i].kind == ObjectKind::scenery && glm::length(DVec3(shift.x, shift.y, 0)) > landcell_size) return;
        const double distance = glm::length(shift);
        candidates.emplace_back(std::isnan(distance) ? HUGE_VAL : distance,
                                !same(a_[i].frame.frame(), b_[j].frame.frame()), i, j);
    }

    void pair_nearest(const Group& group) {
        std::vector<Candidate> candidates;
        if (group.a.size() * group.b.size() <= max_distances) {
            for (const std::size_t i : group.a) {
                for (const std::size_t j : group.b) consider(i, j, candidates);
            }
        } else {
            for (std::size_t k = 0; k < std::min(group.a.size(), group.b.size()); ++k) {
                consider(group.a[k], group.b[k], candidates);
            }
        }
        std::ranges::sort(candidates);
        for (const auto& [distance, differs, i, j] : candidates) {
            if (partner_of_a_[i] != nullptr || b_is_taken_[j]) continue;
            partner_of_a_[i] = &b_[j];
            b_is_taken_[j] = true;
        }
    }

    const std::vector<Object>& a_;
    const std::vector<Object>& b_;
    std::vector<const Object*> partner_of_a_;
    std::vector<bool> b_is_taken_;
};

}  // namespace

std::vector<BothSides<const Object*>> pair_objects(const std::vector<Object>& a, const std::vector<Object>& b) {
    Pairing pairing(a, b);
    for (const auto key_of : {by_model_place_and_home, by_model_and_place, by_place, by_model}) {
        pairing.pair_within_groups(key_of);
    }
    return pairing.pairs();
}

}  // namespace datscope
