// The layers under TextInput. Each gives bytes in pieces, and may draw on another.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "datscope/dat/problem.hpp"

namespace datscope::tools {

class ByteSource {
public:
    virtual ~ByteSource() = default;
    /// At least one byte, which lasts until the next call, or none at the end. A problem does not name the input.
    virtual Result<std::string_view> next_piece() = 0;
};

/// Standard input for "-".
Result<std::unique_ptr<ByteSource>> file_source(std::string_view name);
std::unique_ptr<ByteSource> memory_source(std::string bytes);
/// The content of one or more zstd frames.
std::unique_ptr<ByteSource> decompressed(std::unique_ptr<ByteSource> source);
/// Decodes UTF-16 that starts with its mark, which is kept, and passes anything else through.
std::unique_ptr<ByteSource> as_utf8(std::unique_ptr<ByteSource> source);

}  // namespace datscope::tools
