// Compact JSON in the project's conventions, written straight into a buffer.
#pragma once

#include <concepts>
#include <cstring>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/ids.hpp"
#include "datscope/dat/primitives.hpp"

namespace datscope::tools {

/// A flag word or a GUID: a string of eight hex digits.
struct Hex {
    std::uint32_t value;
};

/// Puts in the commas; the caller balances the brackets.
///
/// `value` takes numbers, text, ids (0 is null), vectors, frames, planes and spheres, an enum that has a `name_of`, an
/// optional or a range of any of these, and any type for which there is a `write_json(JsonWriter&, const T&)`.
class JsonWriter {
public:
    JsonWriter& begin_object() { return open('{'); }
    JsonWriter& end_object() { return close('}'); }
    JsonWriter& begin_array() { return open('['); }
    JsonWriter& end_array() { return close(']'); }
    /// Ends one value of JSON Lines, or a whole document.
    JsonWriter& end_line() {
        *room(1) = '\n';
        ++size_;
        after_value_ = false;
        return *this;
    }

    /// `name` is one of ours, and is not escaped.
    JsonWriter& key(std::string_view name) {
        char* at = start_value(name.size() + 3);
        *at++ = '"';
        std::memcpy(at, name.data(), name.size());
        at += name.size();
        *at++ = '"';
        *at++ = ':';
        size_ = static_cast<std::size_t>(at - buffer_.data());
        after_value_ = false;
        return *this;
    }

    template <class T>
    JsonWriter& field(std::string_view name, const T& item) {
        return key(name).value(item);
    }

    JsonWriter& null() { return raw("null"); }
    /// A value, or several with commas between them, that is JSON already.
    JsonWriter& raw(std::string_view json);

    JsonWriter& value(std::nullopt_t /*none*/) { return null(); }
    JsonWriter& value(bool flag) { return raw(flag ? "true" : "false"); }
    /// The shortest text that gives back the same 32 bits; "NaN", "Infinity" and "-Infinity" are strings.
    JsonWriter& value(float number);
    /// Rounded to a float first, as every length is.
    JsonWriter& value(double number) { return value(static_cast<float>(number)); }
    /// Any bytes. What is not UTF-8 becomes U+FFFD, and whatever could act on a terminal is escaped.
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    JsonWriter& value(const std::string& text) { return value(std::string_view(text)); }
    JsonWriter& value(Hex word) { return hex(word.value, 8); }
    JsonWriter& value(RecordId id) { return id ? hex(id.value(), 8) : null(); }
    JsonWriter& value(CellId id) { return value(id.record()); }
    /// A list has no nulls, so a client's 0 stays an id.
    JsonWriter& value(const std::vector<CellId>& cells);
    JsonWriter& value(LandblockId id) { return hex(id.value(), 4); }
    JsonWriter& value(const Vec3& vector);
    JsonWriter& value(const Quat& rotation);
    JsonWriter& value(const Frame& frame);
    JsonWriter& value(const Plane& plane);
    JsonWriter& value(const Sphere& sphere);

    template <class T>
    JsonWriter& value(const std::optional<T>& item) {
        return item ? value(*item) : null();
    }

    template <class T>
    JsonWriter& value(const T& item) {
        if constexpr (std::integral<T>) {
            return integer(static_cast<std::int64_t>(item));
        } else if constexpr (std::is_enum_v<T>) {
            return value(name_of(item));
        } else if constexpr (std::ranges::range<const T>) {
            begin_array();
            for (const auto& element : item) value(element);
            return end_array();
        } else {
            write_json(*this, item);
            return *this;
        }
    }

    /// `name` and an array with one object for each item, whose fields `write_fields(item)` writes.
    template <class Range, class WriteFields>
    JsonWriter& objects(std::string_view name, const Range& items, const WriteFields& write_fields) {
        key(name).begin_array();
        for (const auto& item : items) {
            begin_object();
            write_fields(item);
            end_object();
        }
        return end_array();
    }

    /// `name` and an object whose fields `write_fields()` writes, or null if it is not `present`.
    template <class WriteFields>
    JsonWriter& object_if(bool present, std::string_view name, const WriteFields& write_fields) {
        if (!present) return key(name).null();
        key(name).begin_object();
        write_fields();
        return end_object();
    }

    std::string_view text() const { return {buffer_.data(), size_}; }
    /// Empties the buffer but keeps the place in the document, so that a long one can be written in pieces.
    void clear_text() { size_ = 0; }
    /// As `text` and `clear_text`, giving the buffer away.
    std::string take_text();

private:
    char* room(std::size_t size) {
        if (buffer_.size() - size_ < size) grow(size);
        return buffer_.data() + size_;
    }
    /// Room for `size` bytes, after the comma if one is due.
    char* start_value(std::size_t size) {
        char* at = room(size + 1);
        *at = ',';
        return at + (after_value_ ? 1 : 0);
    }
    JsonWriter& end_value(const char* end) {
        size_ = static_cast<std::size_t>(end - buffer_.data());
        after_value_ = true;
        return *this;
    }
    JsonWriter& open(char bracket);
    JsonWriter& close(char bracket);
    JsonWriter& integer(std::int64_t number);
    JsonWriter& hex(std::uint32_t number, int digits);
    void grow(std::size_t size);

    std::string buffer_;
    std::size_t size_ = 0;
    bool after_value_ = false;
};

}  // namespace datscope::tools
