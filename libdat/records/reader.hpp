// Reads the primitives of the format from a record's bytes.
#pragma once

#include <bit>
#include <cstring>
#include <optional>
#include <string>

#include "datscope/dat/dat_file.hpp"
#include "datscope/dat/primitives.hpp"

namespace datscope {

static_assert(std::endian::native == std::endian::little, "values are copied as they are stored");

/// Keeps its first failure and gives zeros from then on, so that a parser checks once, at the end.
/// `field` names what is being read, for the message.
class Reader {
public:
    explicit Reader(ByteView bytes) : bytes_(bytes) {}

    std::uint8_t u8(const char* field) { return value<std::uint8_t>(field); }
    std::uint16_t u16(const char* field) { return value<std::uint16_t>(field); }
    std::uint32_t u32(const char* field) { return value<std::uint32_t>(field); }
    std::int16_t i16(const char* field) { return value<std::int16_t>(field); }
    std::int32_t i32(const char* field) { return value<std::int32_t>(field); }
    float f32(const char* field) { return value<float>(field); }
    RecordId id(const char* field) { return RecordId(u32(field)); }
    Vec3 vec3(const char* field) { return value<Vec3>(field); }
    Frame frame(const char* field) { return value<Frame>(field); }
    Plane plane(const char* field) { return value<Plane>(field); }
    Sphere sphere(const char* field) { return value<Sphere>(field); }

    /// A count of one, two or four bytes.
    std::uint32_t compressed_uint(const char* field);
    RecordId packed_id(const char* field, std::uint32_t base);
    /// As UTF-8.
    std::string string(const char* field);

    /// Any value that is laid out in memory as it is in the record.
    template <class T>
    T value(const char* field) {
        T result{};
        if (const std::uint8_t* from = take(sizeof(T), field)) std::memcpy(&result, from, sizeof(T));
        return result;
    }

    /// Replaces `items` by `count` such values.
    template <class T>
    void values(std::vector<T>& items, std::size_t count, const char* field) {
        items.resize(fitting(count, sizeof(T), field));
        if (!items.empty()) std::memcpy(items.data(), take(items.size() * sizeof(T), field), items.size() * sizeof(T));
    }

    /// `count` if that many items of at least `least_size` bytes can fit in what is left; otherwise fails and gives 0.
    std::size_t fitting(std::uint64_t count, std::uint64_t least_size, const char* field) {
        if (count > remaining() || count * least_size > remaining()) [[unlikely]] {
            fail_count(count, field);
            return 0;
        }
        return static_cast<std::size_t>(count);
    }
    /// The u32 count of a list, checked by `fitting`.
    std::size_t count(const char* field, std::uint64_t least_size) { return fitting(u32(field), least_size, field); }

    void skip(std::size_t size, const char* field) { take(size, field); }
    /// Skips a list of items of one size.
    void skip_list(std::size_t item_size, const char* field) { skip(count(field, item_size) * item_size, field); }
    /// Up to a multiple of 4 from the start of the record.
    void pad() { skip((4 - position_ % 4) % 4, "padding"); }
    void skip_rest() { position_ = bytes_.size(); }

    std::size_t remaining() const { return bytes_.size() - position_; }

    /// Does nothing if there is a failure already.
    void fail(Cause cause, std::string_view what);
    bool failed() const { return problem_.has_value(); }
    /// The first failure, as a problem of that record.
    tl::unexpected<Problem> error(DatKind dat, RecordId record) const;

private:
    const std::uint8_t* take(std::size_t size, const char* field) {
        if (size > remaining()) [[unlikely]] {
            fail_short(size, field);
            return nullptr;
        }
        const std::uint8_t* from = bytes_.data() + position_;
        position_ += size;
        return from;
    }
    void fail_short(std::size_t size, const char* field);
    void fail_count(std::uint64_t count, const char* field);

    ByteView bytes_;
    std::size_t position_ = 0;
    std::optional<Problem> problem_;
};

}  // namespace datscope
