// For tests of the readers: bytes spelt out by hand, and the records of the pair that takes every branch of the format.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

#include "datscope/dat/dat_file.hpp"
#include "tests/support/paths.hpp"

namespace datscope::testing {

/// The values as they lie in memory, one after the other. An int literal is four bytes; Bytes are spliced in.
template <class... T>
Bytes packed(const T&... values) {
    Bytes bytes;
    const auto append = [&]<class Value>(const Value& value) {
        if constexpr (std::is_same_v<Value, Bytes>) {
            bytes.insert(bytes.end(), value.begin(), value.end());
        } else {
            bytes.resize(bytes.size() + sizeof(Value));
            std::memcpy(&bytes[bytes.size() - sizeof(Value)], &value, sizeof(Value));
        }
    };
    (append(values), ...);
    return bytes;
}

inline Bytes text_bytes(std::string_view text) {
    return {text.begin(), text.end()};
}

/// "ok", or the name of the cause, so that a failed comparison shows both sides.
template <class T>
std::string outcome(const Result<T>& result) {
    return result ? "ok" : std::string(name_of(result.error().cause));
}

inline Bytes bytes_of(const DatFile& file, const Entry& entry) {
    Bytes buffer;
    const ByteView view = file.read(entry, buffer).value();
    return {view.begin(), view.end()};
}

inline DatPair formats_pair() {
    return DatPair::open(source_path("tests/conformance/formats")).value();
}

}  // namespace datscope::testing
