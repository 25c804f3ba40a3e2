#include "datscope/physics/mover.hpp"

namespace datscope {
namespace {

Sphere scaled(const Sphere& sphere, float scale) {
    return {narrow(wide(sphere.center) * double{scale}), sphere.radius * scale};
}

}  // namespace

MoverFlags flags_of_object_info(std::uint32_t state) {
    MoverFlags flags;
    for (const MoverFlagName& named : mover_flag_names) flags.*named.flag = (state & named.object_info_bit) != 0;
    return flags;
}

Mover make_mover(std::span<const Sphere> spheres, float step_up_height, float step_down_height, const MoverFlags& flags,
                 float scale) {
    Mover mover;
    mover.has_spheres = !spheres.empty();
    if (!spheres.empty()) mover.foot = scaled(spheres[0], scale);
    if (spheres.size() > 1) mover.head = scaled(spheres[1], scale);
    mover.step_up_height = step_up_height * scale;
    mover.step_down_height = step_down_height * scale;
    mover.flags = flags;
    return mover;
}

Mover make_mover(const Setup& setup, const MoverFlags& flags, float scale) {
    Mover mover = make_mover(setup.spheres, setup.step_up_height, setup.step_down_height, flags, scale);
    if ((setup.flags & Setup::free_heading) != 0) mover.flags.free_rotate = true;
    return mover;
}

Mover make_camera() {
    return {.foot = {{}, 0.3F},
            .flags = {.viewer = true, .path_clipped = true, .free_rotate = true, .perfect_clip = true}};
}

}  // namespace datscope
