// What a mover moves through: the cells of a World, with the caller's objects added and some of its own left out.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <set>

#include "datscope/physics/resolver.hpp"
#include "libphysics/world/cell_search.hpp"

namespace datscope::movement {

struct RegisteredObject {
    Object object;
    Target target;
};

class Surroundings {
public:
    explicit Surroundings(const World& world);
    /// One landcell of level terrain, and no World.
    explicit Surroundings(float ground_height);

    CellRef find(CellId id);
    /// The sphere search of a mover. Gives the cell that holds the first sphere's centre, or one that is not present.
    CellRef search(const CellRef& start, std::span<const Sphere> spheres, CellList& found);
    /// As `settle_cell`.
    std::optional<Position> settle(const Position& given, const DVec3& test_point);

    /// A mover meets the World's objects of a cell first, and then those that were added.
    std::span<const Object* const> world_objects_in(const CellRef& cell) {
        return cells_ && !without_listed_ ? cells_->objects_in(cell) : std::span<const Object* const>();
    }
    auto server_objects_in(CellId cell) const {
        const auto [first, last] = listings_.equal_range(cell);
        return std::ranges::subrange(first, last);
    }
    bool is_left_out(const Object& object) const {
        if (object.weenie != nullptr && (without_population_ || server_objects_.contains(object.guid()))) return true;
        return !left_out_.empty() && left_out_.contains(key_of(object));
    }
    Admission admission(std::uint32_t guid) const { return admit_ ? admit_(guid) : Admission::unknown; }

    Result<void> add(const ServerObject& object);
    std::size_t server_object_count() const { return server_objects_.size(); }
    std::uint64_t registration_tests() const { return registration_tests_; }
    void leave_out(const ObjectKey& object) { left_out_.insert(object); }
    void leave_out_population() { without_population_ = true; }
    void leave_out_listed_objects() { without_listed_ = true; }
    void set_admission(std::function<Admission(std::uint32_t)> admit) { admit_ = std::move(admit); }
    void clear();

    /// Lets go of the landblocks if many have gathered. Every CellRef given out so far may then dangle.
    void trim();

private:
    std::optional<CellLocator> cells_;
    std::unique_ptr<LandblockStructure> level_ground_;  ///< There exactly when `cells_` is not.
    std::map<std::uint32_t, RegisteredObject> server_objects_;
    std::multimap<CellId, const RegisteredObject*> listings_;  ///< Within a cell, in the order of adding.
    std::set<ObjectKey> left_out_;
    bool without_population_ = false;
    bool without_listed_ = false;
    std::uint64_t registration_tests_ = 0;
    std::function<Admission(std::uint32_t)> admit_;
};

}  // namespace datscope::movement
