// What a tool does when it cannot unwind: it is interrupted, memory runs out, or a mapped file shrinks under it. No
// unfinished file stays behind. Call these from the main thread.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "datscope/dat/dat_file.hpp"

namespace datscope::os {

/// While it lasts, that file, or that folder if it is then empty, is removed in any of those cases.
class Unfinished {
public:
    explicit Unfinished(const std::filesystem::path& path);
    ~Unfinished();
    Unfinished(const Unfinished&) = delete;
    Unfinished& operator=(const Unfinished&) = delete;

private:
    std::size_t slot_ = 0;
};

/// While one lasts, an interrupt waits.
class InterruptsHeld {
public:
    InterruptsHeld();
    ~InterruptsHeld();
    InterruptsHeld(const InterruptsHeld&) = delete;
    InterruptsHeld& operator=(const InterruptsHeld&) = delete;
};

#ifndef _WIN32
/// In any of those cases, that process group is killed, and all that has left it. Windows has jobs for this.
void end_group_with_us(int group);
/// Does so now, and waits for them.
void end_group();
#endif

// In each of these cases the line goes to standard error, and the exit status is 2.

/// An exception will not do, since some libraries allocate in their destructors.
void end_if_out_of_memory(std::string_view line);
void end_if_unreadable(ByteView mapped, std::string_view line);

}  // namespace datscope::os
