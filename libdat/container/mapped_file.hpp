// The libraries' only call to the operating system.
#pragma once

#include <filesystem>

#include "datscope/dat/dat_file.hpp"

namespace datscope {

/// A whole file, read-only. Others may hold it open for writing, as the game does.
class MappedFile {
public:
    MappedFile() = default;
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    Result<void> map(const std::filesystem::path& path);
    ByteView bytes() const { return bytes_; }

private:
    ByteView bytes_;
};

}  // namespace datscope
