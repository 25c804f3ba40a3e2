#include "datscope/physics/missile.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>

namespace datscope {

void make_missile(RunQuery& query, bool gravity) {
    query.mover = {.setup = {}, .spheres = {{{}, 0.1F}}, .flags = {.missile = true, .gravity = gravity}};
    query.bounce = {.elasticity = 0, .inelastic = true};
    query.friction = 1;
    query.align_path = query.airborne = true;
}

Vec3 shot_velocity(double speed, double heading, double pitch) {
    const DVec3 climb = way_of_heading(pitch);  // The sine and the cosine.
    return narrow(speed * (climb.y * way_of_heading(heading) + DVec3(0, 0, climb.x)));
}

std::optional<double> pitch_to_hit(const DVec3& way, double speed, bool gravity) {
    const double range = std::hypot(way.x, way.y);
    if (!gravity) return glm::degrees(std::atan2(way.z, range));
    // tan(pitch) = (v² - √(v⁴ - g(g·range² + 2·z·v²))) / (g·range)
    const double g = gravity_acceleration;
    const double v2 = speed * speed;
    const double root = v2 * v2 - g * (g * range * range + 2 * way.z * v2);
    if (root < 0) return std::nullopt;
    return glm::degrees(std::atan2(v2 - std::sqrt(root), g * range));
}

}  // namespace datscope
