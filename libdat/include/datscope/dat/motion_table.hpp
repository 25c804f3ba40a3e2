// Which Animations an object plays for each command (docs/model/server.md 1).
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "datscope/dat/dat_file.hpp"
#include "datscope/dat/records.hpp"

namespace datscope {

namespace motion_command {
inline constexpr std::uint32_t non_combat = 0x8000003D;  ///< A style.
inline constexpr std::uint32_t ready = 0x41000003;
inline constexpr std::uint32_t on = 0x4000000B;
inline constexpr std::uint32_t off = 0x4000000C;
inline constexpr std::uint32_t dead = 0x40000011;
}  // namespace motion_command

/// A stretch of an Animation.
struct MotionClip {
    RecordId animation;
    std::int32_t low = 0;
    std::int32_t high = 0;  ///< Negative for the last frame.
    float rate = 0;         ///< Frames a second. Negative plays it backwards.
};

struct MotionData {
    std::uint32_t key = 0;
    std::uint8_t bits = 0;
    std::vector<MotionClip> clips;
    std::optional<Vec3> velocity;
    std::optional<Vec3> omega;
};

/// The ways from one cycle to others. The key of each motion is the command that it leads to.
struct MotionLink {
    std::uint32_t key = 0;
    std::vector<MotionData> motions;
};

struct StyleDefault {
    std::uint32_t style = 0;
    std::uint32_t command = 0;
};

struct MotionTable : RecordBase {
    static constexpr DatKind dat = DatKind::portal;

    std::uint32_t default_style = 0;
    std::vector<StyleDefault> style_defaults;
    std::vector<MotionData> cycles;
    std::vector<MotionData> modifiers;
    std::vector<MotionLink> links;

    /// Null if there is none.
    const MotionData* cycle(std::uint32_t style, std::uint32_t command) const;
    /// That of the style's default command. Null if the style has none, or that has no cycle.
    const MotionData* default_cycle(std::uint32_t style) const;
};

/// `type_of` calls such a record `other`, and AnyRecord cannot hold one, so that earlier programs see no change.
constexpr bool is_motion_table(DatKind dat, RecordId id) {
    return dat == DatKind::portal && id.value() >> 16 == 0x0900;
}

/// As `parse`, which with `load` also takes a MotionTable.
Result<MotionTable> parse_motion_table(RecordId id, ByteView bytes);

}  // namespace datscope
