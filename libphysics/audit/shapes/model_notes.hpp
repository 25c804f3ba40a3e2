// Why a model collides as it does, and what about it surprises the authors of clients.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "libphysics/audit/finding.hpp"

namespace datscope {

/// A number of objects, and where the first few stand.
struct Placings {
    static constexpr std::size_t places_kept = 3;

    std::uint64_t count = 0;
    std::vector<Position> places;

    void add(const Position& place);
    void add(const Placings& later);
};

/// What the census needs of one object.
struct Sighting {
    explicit Sighting(const Object& object);

    const Model* model;
    RecordId model_id;
    ObjectKind kind;
    ShapeSource source;
    bool second_building;
    bool server_claims_bsp;
    Position position;
};

/// How the audited part of the world uses one model.
struct ModelUse {
    RecordId id;  ///< As the records give it, so a marker is apart from its Setup.
    const Model* model = nullptr;
    std::array<std::uint64_t, object_kinds.size()> by_kind{};
    Placings objects;  ///< All but buildings, which have a shape rule of their own.
    Placings buildings;
    Placings second_buildings;
    bool server_claims_bsp = false;  ///< The state of some object of the server does.

    void add(const Sighting& object);

    std::uint64_t count() const { return objects.count + buildings.count + second_buildings.count; }
    Placings everywhere() const;
    /// By the rule for buildings if it is placed only as one, and likewise for the server's objects.
    ShapeSource source() const;
    ShapeSource source_as_building() const;
};

/// What a model holds that `ModelUse::source` leaves unused.
struct IgnoredShapes {
    std::size_t cylspheres = 0;
    std::size_t spheres = 0;
    std::size_t bsp_parts = 0;    ///< Of a building, beyond part 0.
    std::size_t drawn_parts = 0;  ///< Without a physics BSP.
    float setup_radius = 0;       ///< Metres. It is never a shape.
};

IgnoredShapes ignored_shapes(const ModelUse& use);
/// A sentence.
std::string why_source_wins(const ModelUse& use);
/// At most one note of each kind, with a count of the objects and a few places.
std::vector<Finding> notes_on(const ModelUse& use);

/// How many of the model's parts have a physics BSP.
std::size_t bsp_part_count(const Model& model);

}  // namespace datscope
