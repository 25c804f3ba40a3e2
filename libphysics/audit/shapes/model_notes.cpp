#include "libphysics/audit/shapes/model_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace datscope {
namespace {

bool has_bsp(const ModelPart& part) {
    return part.mesh != nullptr && part.mesh->physics;
}

bool is_drawn(const ModelPart& part) {
    return part.mesh != nullptr && !part.never_drawn;
}

bool is_marker(const ModelUse& use) {
    return use.id.top_byte() == 0;
}

bool is_only_a_building(const ModelUse& use) {
    return use.objects.count == 0 && use.count() > 0;
}

bool is_only_the_servers(const ModelUse& use) {
    return use.count() > 0 && use.by_kind[static_cast<std::size_t>(ObjectKind::server)] == use.count();
}

bool has_primitive_without_size(const Model& model) {
    return std::ranges::any_of(model.cylspheres(),
                               [](const CylSphere& post) { return post.radius <= 0 || post.height <= 0; }) ||
           std::ranges::any_of(model.spheres(), [](const Sphere& ball) { return ball.radius <= 0; });
}

class Notes {
public:
    explicit Notes(const ModelUse& use) : use_(use), model_(*use.model) {}

    std::vector<Finding> all() {
        note_solidity();
        note_buildings();
        if (model_.setup) {
            note_contents(*model_.setup);
            note_pose(*model_.setup);
        }
        return std::move(notes_);
    }

private:
    Finding& add(FindingKind kind, const Placings& placings, std::vector<Detail> details = {}) {
        Finding& note = notes_.emplace_back(Finding{.kind = kind, .model = use_.id});
        note.count = placings.count;
        note.size = static_cast<double>(placings.count);
        if (!placings.places.empty()) note.place = placings.places.front();
        note.details = std::move(details);
        note.details.push_back({"places", placings.places});
        return note;
    }

    void note_solidity() {
        const bool drawn = std::ranges::any_of(model_.parts, is_drawn);
        const bool solid = use_.source() != ShapeSource::none && !is_marker(use_);
        if (drawn && !solid && !is_only_a_building(use_)) {
            add(FindingKind::drawn_without_shape, use_.objects);
        }
        if (solid && !drawn) add(FindingKind::solid_never_drawn, use_.everywhere());
    }

    void note_buildings() {
        Placings ghosts = use_.second_buildings;
        const bool has_shell = use_.source_as_building() == ShapeSource::bsp;
        if (!has_shell) ghosts.add(use_.buildings);
        if (ghosts.count == 0) return;
        Finding& note = add(FindingKind::building_never_collides, ghosts);
        if (has_shell) note.message = "Players walk through it, because its landcell already has a building.";
    }

    void note_contents(const Setup& setup) {
        if (use_.source() == ShapeSource::bsp && !(setup.cylspheres.empty() && setup.spheres.empty())) {
            add(FindingKind::primitives_ignored, use_.everywhere(),
                {{"cylspheres", static_cast<std::int64_t>(setup.cylspheres.size())},
                 {"spheres", static_cast<std::int64_t>(setup.spheres.size())}});
        }
        if (has_primitive_without_size(model_)) {
            add(FindingKind::primitive_without_size, use_.everywhere());
        }
        if (((setup.flags & Setup::claims_physics_bsp) != 0) != model_.has_physics_bsp) {
            Finding& note = add(FindingKind::bsp_flag_disagrees, use_.everywhere(),
                                {{"bsp_parts", static_cast<std::int64_t>(bsp_part_count(model_))}});
            if (is_only_the_servers(use_))
                note.message = "The Setup's flag and its parts disagree about a BSP, and ACE goes by the flag.";
        }
    }

    void note_pose(const Setup& setup) {
        if (setup.default_animation)
            add(FindingKind::pose_may_differ, use_.everywhere(), {{"default_animation", setup.default_animation}});
        if (std::ranges::any_of(model_.parts, [](const ModelPart& part) { return has_bsp(part) && !part.pose; })) {
            add(FindingKind::part_unposed, use_.everywhere());
        }
    }

    const ModelUse& use_;
    const Model& model_;
    std::vector<Finding> notes_;
};

}  // namespace

void Placings::add(const Position& place) {
    ++count;
    if (places.size() < places_kept) places.push_back(place);
}

void Placings::add(const Placings& later) {
    count += later.count;
    for (const Position& place : later.places) {
        if (places.size() < places_kept) places.push_back(place);
    }
}

Sighting::Sighting(const Object& object)
    : model(object.model),
      model_id(object.model_id),
      kind(object.kind),
      source(object.source),
      second_building(object.second_building),
      server_claims_bsp(object.weenie != nullptr && (object.state & physics_state::has_physics_bsp) != 0),
      position(object.position()) {}

void ModelUse::add(const Sighting& object) {
    id = object.model_id;
    model = object.model;
    ++by_kind[static_cast<std::size_t>(object.kind)];
    server_claims_bsp |= object.server_claims_bsp;
    Placings& buildings_like_it = object.second_building ? second_buildings : buildings;
    (object.kind == ObjectKind::building ? buildings_like_it : objects).add(object.position);
}

Placings ModelUse::everywhere() const {
    Placings all = objects;
    all.add(buildings);
    all.add(second_buildings);
    return all;
}

ShapeSource ModelUse::source() const {
    if (is_only_the_servers(*this)) return shape_source(*model, ObjectKind::server, server_claims_bsp);
    return is_only_a_building(*this) ? source_as_building()
                                     : shape_source(*model, ObjectKind::static_object, model->has_physics_bsp);
}

ShapeSource ModelUse::source_as_building() const {
    return shape_source(*model, ObjectKind::building, model->has_physics_bsp);
}

std::size_t bsp_part_count(const Model& model) {
    return static_cast<std::size_t>(std::ranges::count_if(model.parts, has_bsp));
}

IgnoredShapes ignored_shapes(const ModelUse& use) {
    const Model& model = *use.model;
    const ShapeSource source = use.source();
    IgnoredShapes ignored;
    if (source != ShapeSource::cylsphere) ignored.cylspheres = model.cylspheres().size();
    if (source != ShapeSource::sphere) ignored.spheres = model.spheres().size();
    if (is_only_the_servers(use) && source != ShapeSource::bsp) ignored.bsp_parts = bsp_part_count(model);
    if (is_only_a_building(use)) ignored.bsp_parts = bsp_part_count(model) - (source == ShapeSource::bsp ? 1 : 0);
    ignored.drawn_parts = static_cast<std::size_t>(
        std::ranges::count_if(model.parts, [](const ModelPart& part) { return is_drawn(part) && !has_bsp(part); }));
    if (model.setup) ignored.setup_radius = model.setup->radius;
    return ignored;
}

std::string why_source_wins(const ModelUse& use) {
    const Model& model = *use.model;
    const ShapeSource source = use.source();
    if (is_only_a_building(use)) {
        return source == ShapeSource::bsp ? "A building collides by the BSP of part 0 alone."
                                          : "A building collides by part 0 alone, which has no BSP.";
    }
    if (is_only_the_servers(use) && use.server_claims_bsp != model.has_physics_bsp) {
        return use.server_claims_bsp ? "The server says that it has a BSP, and no part has one."
                                     : "The server does not say that it has a BSP, so that is ignored.";
    }
    if (is_marker(use)) return "Placed by an id with a top byte of 0, it blocks nothing whatever it holds.";
    if (!model.setup)
        return source == ShapeSource::bsp ? "The GfxObj has a physics BSP." : "The GfxObj has no physics BSP.";
    switch (source) {
        case ShapeSource::bsp:
            return fmt::format("A BSP comes first, and is in {} of {} parts.", bsp_part_count(model),
                               model.parts.size());
        case ShapeSource::cylsphere: return "No part has a BSP, and cylspheres come next.";
        case ShapeSource::sphere: return "It has no BSP and no cylsphere, so its spheres count.";
        case ShapeSource::none: break;
    }
    return "It has no BSP, no cylsphere and no sphere.";
}

std::vector<Finding> notes_on(const ModelUse& use) {
    return Notes(use).all();
}

}  // namespace datscope
