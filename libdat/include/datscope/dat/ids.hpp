// The ids of records, cells and landblocks.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace datscope {

/// Which file of the pair. An id means nothing without it: 0x01000123 can be in both.
enum class DatKind : std::uint8_t { portal, cell };

/// The key of a directory entry. 0 means none.
class RecordId {
public:
    constexpr RecordId() = default;
    constexpr explicit RecordId(std::uint32_t value) : value_(value) {}

    constexpr std::uint32_t value() const { return value_; }
    constexpr std::uint32_t top_byte() const { return value_ >> 24; }
    constexpr explicit operator bool() const { return value_ != 0; }

    friend constexpr auto operator<=>(RecordId, RecordId) = default;

private:
    std::uint32_t value_ = 0;
};

inline constexpr RecordId iteration_record_id{0xFFFF0001};
inline constexpr RecordId region_id{0x13000000};
inline constexpr RecordId player_setup_id{0x02000001};

/// A 192 m square of the map: 0xXXYY is column XX from the west and row YY from the south.
class LandblockId {
public:
    static constexpr int per_side = 255;

    constexpr LandblockId() = default;
    constexpr explicit LandblockId(std::uint16_t value) : value_(value) {}

    /// Nothing if that is off the map.
    static constexpr std::optional<LandblockId> at(int x, int y) {
        if (x < 0 || y < 0 || x >= per_side || y >= per_side) return std::nullopt;
        return LandblockId(static_cast<std::uint16_t>(x << 8 | y));
    }
    /// The landblock of a record of the cell file.
    static constexpr LandblockId of(RecordId id) { return LandblockId(static_cast<std::uint16_t>(id.value() >> 16)); }

    constexpr std::uint16_t value() const { return value_; }
    constexpr int x() const { return value_ >> 8; }
    constexpr int y() const { return value_ & 0xFF; }
    constexpr bool on_map() const { return x() < per_side && y() < per_side; }

    constexpr RecordId record(std::uint16_t low_word) const { return RecordId(std::uint32_t{value_} << 16 | low_word); }
    constexpr RecordId terrain_record() const { return record(0xFFFF); }
    constexpr RecordId info_record() const { return record(0xFFFE); }

    friend constexpr auto operator<=>(LandblockId, LandblockId) = default;

private:
    std::uint16_t value_ = 0;
};

/// A landcell or an EnvCell. The high half is the landblock. 0 means none.
class CellId {
public:
    static constexpr std::uint16_t landcells_per_block = 64;
    static constexpr std::uint16_t first_room = 0x0100;
    static constexpr std::uint16_t last_room = 0xFFFD;

    constexpr CellId() = default;
    constexpr explicit CellId(std::uint32_t value) : value_(value) {}
    constexpr CellId(LandblockId block, std::uint16_t low_word) : value_(block.record(low_word).value()) {}

    /// `column` and `row` run from 0 to 7.
    static constexpr CellId landcell(LandblockId block, int column, int row) {
        return {block, static_cast<std::uint16_t>(1 + 8 * column + row)};
    }

    constexpr std::uint32_t value() const { return value_; }
    constexpr std::uint16_t low_word() const { return static_cast<std::uint16_t>(value_); }
    constexpr LandblockId landblock() const { return LandblockId::of(record()); }
    constexpr RecordId record() const { return RecordId(value_); }
    constexpr explicit operator bool() const { return value_ != 0; }

    constexpr bool is_landcell() const { return low_word() >= 1 && low_word() <= landcells_per_block; }
    /// 0xFFFE and 0xFFFF are the landblock's own records, not cells.
    constexpr bool is_indoor() const { return low_word() >= first_room && low_word() <= last_room; }

    /// Of a landcell, within its landblock.
    constexpr int column() const { return (low_word() - 1) / 8; }
    constexpr int row() const { return (low_word() - 1) % 8; }

    friend constexpr auto operator<=>(CellId, CellId) = default;

private:
    std::uint32_t value_ = 0;
};

/// "0x01000F69"
std::string to_string(RecordId id);
/// "0xA9B40032"
std::string to_string(CellId id);
/// "0xA9B4"
std::string to_string(LandblockId id);

/// "portal" or "cell"
std::string_view name_of(DatKind dat);
/// "client_portal.dat" or "client_cell_1.dat"
std::string_view file_name_of(DatKind dat);

}  // namespace datscope
