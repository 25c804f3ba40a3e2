// The files that one run reads and writes, so that it never writes over one of them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace datscope::tools {

/// A `role` says what the file is to the user: "the input", "-o". "-" is a standard stream, which counts as the file
/// that the shell has put there. Each call refuses a file that an earlier one cannot share.
class FileRoles {
public:
    /// `rewritten_by` is the role of the one output that may be the same file.
    void reads(std::string_view name, std::string_view role, std::string_view rewritten_by = {});
    /// For very many, which are not remembered: each output must have been told before.
    void reads_all(const std::vector<std::string>& names, std::string_view role);
    void writes(std::string_view name, std::string_view role);

private:
    struct Use {
        std::filesystem::path path;
        std::string role;
        bool is_written = false;
        std::string rewritten_by;
    };

    void add(Use use);

    std::vector<Use> uses_;
};

}  // namespace datscope::tools
