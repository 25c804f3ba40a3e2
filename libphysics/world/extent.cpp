#include "libphysics/world/extent.hpp"

#include <cmath>
#include <glm/common.hpp>

#include "libphysics/world/model_outline.hpp"

namespace datscope {

Box extent_of(const Object& object) {
    // Metres in a shape's own space. A BSP's bounds are met within the square root of `epsilon`.
    constexpr double slack = 0.02;
    DVec3 low(HUGE_VAL), high(-HUGE_VAL);
    bool is_known = true;
    const auto add = [&](const Transform& frame, double scale, const Vec3& point, double radius) {
        const DVec3 local = wide(point) * scale, center = frame.out(local);
        const double reach = std::abs(scale) * (std::abs(radius) + slack);
        const double margin = fixed_margin + relative_margin * (glm::length(local) + reach);
        is_known &= is_plain(frame) && std::isfinite(margin);
        low = glm::min(low, center - (reach + margin));
        high = glm::max(high, center + (reach + margin));
    };
    if (object.source == ShapeSource::bsp) {
        for (const Part& part : object.parts) {
            if (!part.mesh->physics) continue;
            const BspNode& root = part.mesh->physics->nodes.front();
            is_known &= root.tag != BspTag::PORT;
            add(part.frame, part.scale.z, root.sphere.center, root.sphere.radius);
        }
    } else if (object.source == ShapeSource::cylsphere) {
        for (const CylSphere& shape : object.model->cylspheres())
            add(object.frame, object.scale, shape.base, shape.radius);
    } else if (object.source == ShapeSource::sphere) {
        for (const Sphere& shape : object.model->spheres()) add(object.frame, object.scale, shape.center, shape.radius);
    }
    Box extent = Object::everywhere;
    if (is_known) extent = {narrow({low.x, low.y, extent.min.z}), narrow({high.x, high.y, extent.max.z})};
    return extent;
}

}  // namespace datscope
