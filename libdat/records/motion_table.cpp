#include "datscope/dat/motion_table.hpp"

#include <algorithm>

#include "datscope/dat/parse.hpp"
#include "libdat/records/bodies.hpp"

namespace datscope {
namespace {

static_assert(sizeof(MotionClip) == 16 && sizeof(StyleDefault) == 8, "these are read as they are stored");

void read_motions(Reader& in, std::vector<MotionData>& motions, const char* count_field) {
    constexpr unsigned has_velocity = 0x1, has_omega = 0x2;
    motions.resize(in.count(count_field, 8));
    for (MotionData& motion : motions) {
        motion.key = in.u32("motion key");
        const std::uint8_t clip_count = in.u8("clip count");
        motion.bits = in.u8("motion bits");
        const unsigned flags = in.u8("motion flags");
        in.pad();
        in.values(motion.clips, clip_count, "clips");
        motion.velocity = (flags & has_velocity) != 0 ? std::optional(in.vec3("velocity")) : std::nullopt;
        motion.omega = (flags & has_omega) != 0 ? std::optional(in.vec3("omega")) : std::nullopt;
    }
}

}  // namespace

void read_body(Reader& in, MotionTable& record) {
    record.default_style = in.u32("default style");
    in.values(record.style_defaults, in.u32("style count"), "styles' default commands");
    read_motions(in, record.cycles, "cycle count");
    read_motions(in, record.modifiers, "modifier count");
    record.links.resize(in.count("link count", 8));
    for (MotionLink& link : record.links) {
        link.key = in.u32("link key");
        read_motions(in, link.motions, "link's motion count");
    }
}

const MotionData* MotionTable::cycle(std::uint32_t style, std::uint32_t command) const {
    const auto found = std::ranges::find(cycles, style << 16 | (command & 0xFFFFFF), &MotionData::key);
    return found == cycles.end() ? nullptr : &*found;
}

const MotionData* MotionTable::default_cycle(std::uint32_t style) const {
    const auto found = std::ranges::find(style_defaults, style, &StyleDefault::style);
    return found == style_defaults.end() ? nullptr : cycle(style, found->command);
}

Result<MotionTable> parse_motion_table(RecordId id, ByteView bytes) {
    return parse<MotionTable>(id, bytes);
}

}  // namespace datscope
