#include "libphysics/world/model_outline.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <limits>

#include "libphysics/world/object_making.hpp"

namespace datscope {
namespace {

/// Of the square of a plain rotation's length, from 1.
constexpr double plain_tolerance = 1e-4;
constexpr float plain_range = 10'000;  ///< Metres.

double squared_length(const Quat& q) {
    return double{q.w} * q.w + double{q.x} * q.x + double{q.y} * q.y + double{q.z} * q.z;
}

/// A box that grows, and knows how large the numbers were that went into it.
class Hull {
public:
    /// The ball may be given by a negative radius.
    void add(const DVec3& center, double radius = 0) {
        add(center, center - std::abs(radius), center + std::abs(radius));
    }
    /// The box is relative to `origin`.
    void add(const DVec3& origin, const Box& box) { add(origin, origin + wide(box.min), origin + wide(box.max)); }
    void give_up() { is_known_ = false; }

    Box box() const {
        constexpr float unknown = std::numeric_limits<float>::quiet_NaN();
        if (!is_known_) return {{unknown, unknown, unknown}, {unknown, unknown, unknown}};
        const double margin = fixed_margin + relative_margin * magnitude_;
        return {narrow(low_ - margin), narrow(high_ + margin)};
    }

private:
    void add(const DVec3& origin, const DVec3& low, const DVec3& high) {
        const double magnitude = glm::length(origin) + glm::length(glm::max(origin - low, high - origin));
        if (!(magnitude < plain_range)) give_up();
        magnitude_ = std::max(magnitude_, magnitude);
        low_ = glm::min(low_, low);
        high_ = glm::max(high_, high);
    }

    DVec3 low_{HUGE_VAL};
    DVec3 high_{-HUGE_VAL};
    double magnitude_ = 0;
    bool is_known_ = true;
};

/// The part's box about its own origin, along the model's axes. Nothing if the part does not turn with its object.
std::optional<Box> turned_box(const ModelPart& part) {
    const double turn = part.pose ? squared_length(part.pose->rotation) : 0;
    if (!(turn > 0.25 && turn < 4)) return std::nullopt;
    return carry_box(part.mesh->box, Transform(compose(Transform(), {{}, part.pose->rotation})));
}

Box registered_box(const Model& model, ShapeSource source) {
    Hull hull;
    if (source == ShapeSource::cylsphere) {
        for (const CylSphere& shape : model.cylspheres()) hull.add(wide(shape.base), shape.radius);
        return hull.box();
    }
    for (const ModelPart& part : model.parts) {
        const std::optional<Box> box = turned_box(part);
        if (!box) {
            hull.give_up();
            break;
        }
        const DVec3 origin = wide(part.pose->origin);
        hull.add(origin, *box);
        // Outdoors, a billboard goes by its sphere. Each origin is in the box, since the search starts under the first.
        hull.add(origin, part.billboard && part.mesh->sphere ? part.mesh->sphere->radius : 0);
    }
    return hull.box();
}

void outline_shapes(const Model& model, ModelOutline& outline) {
    Hull anchors, scaled;
    const DVec3 origin(0);
    scaled.add(origin);
    if (outline.source != ShapeSource::bsp) anchors.add(origin);
    if (outline.source == ShapeSource::cylsphere) {
        for (const CylSphere& shape : model.cylspheres()) scaled.add(wide(shape.base), shape.radius);
    } else if (outline.source == ShapeSource::sphere) {
        for (const Sphere& shape : model.spheres()) scaled.add(wide(shape.center), shape.radius);
    }
    for (const ModelPart& part : model.parts) {
        if (outline.source != ShapeSource::bsp || !part.mesh->physics) continue;
        const std::optional<Box> box = turned_box(part);
        const double scale = part.default_scale.z;
        if (!box || !(scale > 0)) {
            anchors.give_up();
            break;
        }
        anchors.add(wide(part.pose->origin));
        scaled.add(origin, {narrow(wide(box->min) * scale), narrow(wide(box->max) * scale)});
    }
    outline.anchors = anchors.box();
    outline.scaled = scaled.box();
}

float sorting_reach_of(const Model& model) {
    Hull hull;
    hull.add(wide(model.sorting_sphere.center), model.sorting_sphere.radius);
    for (const CylSphere& shape : model.cylspheres()) hull.add(wide(shape.base), shape.radius);
    const Box box = hull.box();
    return static_cast<float>(glm::length(glm::max(-wide(box.min), wide(box.max))));
}

}  // namespace

ModelOutline outline_of(const Model& model) {
    ModelOutline outline{&model, model.dropped};
    if (model.dropped) return outline;
    outline.source = shape_source(model, ObjectKind::static_object, model.has_physics_bsp);
    outline.state = dat_state_of(model);
    outline.parts = static_cast<std::uint16_t>(model.parts.size());
    outline.primitives = static_cast<std::uint16_t>(model.cylspheres().size() + model.spheres().size());
    outline.sorting_reach = sorting_reach_of(model);
    outline.registered = registered_box(model, outline.source);
    outline_shapes(model, outline);
    return outline;
}

bool is_plain(const Transform& frame) {
    const Vec3& origin = frame.origin();
    return std::abs(squared_length(frame.rotation()) - 1) < plain_tolerance &&
           std::abs(origin.x) + std::abs(origin.y) + std::abs(origin.z) < plain_range;
}

}  // namespace datscope
