#include "libdat/records/hooks.hpp"

#include <fmt/core.h>

namespace datscope {
namespace {

struct HookLayout {
    std::string_view name;
    std::uint8_t payload_size = 0;
    bool starts_with_id = false;
};

/// By type. replace_object has no fixed size.
constexpr std::array<HookLayout, 27> hook_layouts{{
    {"noop", 0},
    {"sound", 4, true},
    {"sound_table", 4},
    {"attack", 28},
    {"animation_done", 0},
    {"replace_object", 0},
    {"ethereal", 4},
    {"transparent_part", 16},
    {"luminous", 12},
    {"luminous_part", 16},
    {"diffuse", 12},
    {"diffuse_part", 16},
    {"scale", 8},
    {"create_particle", 40, true},
    {"destroy_particle", 4},
    {"stop_particle", 4},
    {"no_draw", 4},
    {"default_script", 0},
    {"default_script_part", 4},
    {"call_pes", 8, true},
    {"transparent", 12},
    {"sound_tweaked", 16, true},
    {"set_omega", 12},
    {"texture_velocity", 8},
    {"texture_velocity_part", 12},
    {"set_light", 4},
    {"create_blocking_particle", 40, true},
}};

constexpr std::size_t least_hook_size = 8;
constexpr std::uint32_t first_gfxobj = 0x01000000;

}  // namespace

std::string_view name_of(HookType type) {
    const auto index = static_cast<std::size_t>(type);
    return index < hook_layouts.size() ? hook_layouts[index].name : "unknown";
}

Hook read_hook(Reader& in) {
    Hook hook;
    const std::uint32_t type = in.u32("hook type");
    if (type >= hook_layouts.size()) {
        // No length is stored, so nothing after it can be found.
        in.fail(Cause::unknown_hook, fmt::format("a hook of type {}", type));
        return hook;
    }
    hook.type = static_cast<HookType>(type);
    hook.direction = in.i32("hook direction");
    switch (hook.type) {
        case HookType::replace_object:
            hook.part = in.u8("replaced part");
            hook.reference = in.packed_id("replacing GfxObj", first_gfxobj);
            break;
        case HookType::ethereal: hook.ethereal = in.u32("ethereal hook") != 0; break;
        case HookType::scale:
            hook.end = in.f32("scale hook");
            hook.time = in.f32("scale hook");
            break;
        case HookType::set_omega: hook.omega = in.vec3("omega hook"); break;
        default:
            const HookLayout& layout = hook_layouts[type];
            if (layout.starts_with_id) hook.reference = in.id("hook payload");
            in.skip(layout.payload_size - (layout.starts_with_id ? 4U : 0U), "hook payload");
    }
    in.pad();
    return hook;
}

Pose read_pose(Reader& in, std::size_t part_count) {
    Pose pose;
    in.values(pose.part_frames, part_count, "part frames");
    pose.hooks.resize(in.count("hook count", least_hook_size));
    for (Hook& hook : pose.hooks) hook = read_hook(in);
    return pose;
}

}  // namespace datscope
