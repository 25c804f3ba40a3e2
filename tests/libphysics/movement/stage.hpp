// What the tests of the movement model share: a player, shapes made by hand, and a resolver that is watched.
#pragma once

#include <algorithm>
#include <deque>

#include "datscope/physics/explanation.hpp"
#include "datscope/physics/resolver.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {

inline constexpr LandblockId test_block = Resolver::level_ground_cell.landblock();

inline Mover human(const MoverFlags& flags = player_flags) {
    const std::array<Sphere, 2> spheres{{{{0, 0, 0.475F}, 0.48F}, {{0, 0, 1.35F}, 0.48F}}};
    return make_mover(spheres, 0.6F, 1.5F, flags);
}

/// Outdoors in `test_block`.
inline Position spot(float x, float y, float z = 0, float heading = 0) {
    return {normalise_outdoors(test_block, {x, y, z})->cell, at(x, y, z, heading)};
}

inline void check_near(const Vec3& found, const Vec3& expected, double margin = 0.0005) {
    CHECK(found.x == Approx(expected.x).margin(margin));
    CHECK(found.y == Approx(expected.y).margin(margin));
    CHECK(found.z == Approx(expected.z).margin(margin));
}

inline const Vec3& origin_of(const MoveResult& moved) {
    return moved.state.position.frame.origin;
}

/// Polygons, all in the one leaf of a tree that has `depth` nodes above it.
inline CollisionMesh mesh_of(const std::vector<std::vector<Vec3>>& outlines, std::int32_t depth = 0) {
    const Sphere everywhere{{}, 100};
    CollisionMesh mesh;
    for (const std::vector<Vec3>& outline : outlines) {
        mesh.leaf_faces.push_back(static_cast<std::uint32_t>(mesh.faces.size()));
        mesh.faces.push_back({*polygon_plane(outline), static_cast<std::uint32_t>(mesh.corners.size()),
                              static_cast<std::uint16_t>(mesh.faces.size()), static_cast<std::uint8_t>(outline.size()),
                              true});
        mesh.corners.insert(mesh.corners.end(), outline.begin(), outline.end());
    }
    // Every node splits along y = 0, so a mover on that line straddles them all.
    for (std::int32_t i = 0; i < depth; ++i) {
        mesh.nodes.push_back({.plane = {{0, 1, 0}, 0}, .sphere = everywhere, .positive = i + 1, .tag = BspTag::BPnn});
    }
    mesh.nodes.push_back({.sphere = everywhere, .polygon_count = static_cast<std::uint32_t>(outlines.size())});
    return mesh;
}

/// It faces west.
inline std::vector<Vec3> wall_at(float x) {
    return {{x, 5, 0}, {x, -5, 0}, {x, -5, 5}, {x, 5, 5}};
}

class Stage {
public:
    /// Level ground at z = 0.
    Stage() : resolver(Resolver::on_level_ground()) { resolver.observe(&explainer_); }
    explicit Stage(const WorldBuilder& made) : world_(std::in_place, made.dats()), resolver(*world_) {
        resolver.observe(&explainer_);
    }

    // Each of these adds a server object, and gives its GUID.

    std::uint32_t add(const Sphere& sphere, const Position& position, const Traits& traits = {},
                      std::uint32_t state = 0) {
        new_model().setup->spheres = {sphere};
        return add_latest(position, state, traits);
    }
    std::uint32_t add(const CylSphere& cylsphere, const Position& position) {
        new_model().setup->cylspheres = {cylsphere};
        return add_latest(position, 0, {});
    }
    std::uint32_t add(CollisionMesh mesh, const Position& position) {
        meshes_.push_back({.physics = std::move(mesh)});
        new_model().parts = {{.mesh = &meshes_.back(), .pose = Frame()}};
        return add_latest(position, physics_state::has_physics_bsp, {});
    }

    PlaceResult place(const Mover& mover, const Position& position, Sliding sliding = Sliding::forbidden) {
        return explained(resolver.place(mover, position, sliding));
    }
    MoverState stand(const Mover& mover, const Position& position) {
        const PlaceResult placed = place(mover, position);
        REQUIRE(placed.fits());
        REQUIRE(placed.state.on_walkable);
        return placed.state;
    }
    MoveResult move(const Mover& mover, const MoverState& from, const Vec3& offset) {
        return explained(resolver.move_by(mover, from, offset));
    }
    MoveResult move(const Mover& mover, const MoverState& from, const Position& to) {
        return explained(resolver.move_to(mover, from, to));
    }
    /// The same offset again and again.
    MoverState walk(const Mover& mover, MoverState state, const Vec3& offset, int times) {
        for (int i = 0; i < times; ++i) state = move(mover, state, offset).state;
        return state;
    }

    /// In the latest move or placement.
    bool applied(MoveRule rule) const {
        return std::ranges::any_of(why.reasons, [&](const Reason& reason) { return reason.event.rule == rule; });
    }

private:
    Model& new_model() { return models_.emplace_back(Model{.setup = Setup()}); }
    std::uint32_t add_latest(const Position& position, std::uint32_t state, const Traits& traits) {
        const auto guid = static_cast<std::uint32_t>(0x80000000 + models_.size());
        REQUIRE(resolver.add({guid, &models_.back(), position, 1, state, traits}));
        return guid;
    }
    template <class Answer>
    Answer explained(const Result<Answer>& answer) {
        REQUIRE(answer);
        why = explainer_.take();
        return *answer;
    }

    std::optional<World> world_;
    std::deque<PartMesh> meshes_;
    std::deque<Model> models_;
    Explainer explainer_;

public:
    Resolver resolver;
    Explanation why;  ///< Of the latest move or placement.
};

}  // namespace datscope::testing
