#include "tools/io/file_roles.hpp"

#include <fmt/core.h>

#include "libdat/support/text.hpp"
#include "tools/io/refusal.hpp"

namespace datscope::tools {
namespace {

namespace fs = std::filesystem;

/// By whatever links, and whether or not it exists yet. Devices and pipes can be shared.
bool is_one_file(const fs::path& a, const fs::path& b) {
    std::error_code error;
    if (fs::exists(a, error) || fs::exists(b, error))
        return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
    const fs::path whole = fs::weakly_canonical(fs::absolute(a, error), error);
    return !error && whole == fs::weakly_canonical(fs::absolute(b, error), error);
}

}  // namespace

void FileRoles::reads(std::string_view name, std::string_view role, std::string_view rewritten_by) {
    add({to_path(name == "-" ? "/dev/stdin" : name), std::string(role), false, std::string(rewritten_by)});
}

void FileRoles::reads_all(const std::vector<std::string>& names, std::string_view role) {
    for (const Use& output : std::vector(uses_)) {
        std::error_code error;
        if (!output.is_written || !fs::is_regular_file(output.path, error)) continue;
        for (const std::string& name : names) {
            if (name != "-" && fs::equivalent(to_path(name), output.path, error)) reads(name, role);
        }
    }
}

void FileRoles::writes(std::string_view name, std::string_view role) {
    add({to_path(name == "-" ? "/dev/stdout" : name), std::string(role), true});
}

void FileRoles::add(Use use) {
    for (const Use& earlier : uses_) {
        if (use.path == "/dev/stdin" && earlier.path == use.path) {
            refuse(fmt::format("{} and {} cannot both be standard input", earlier.role, use.role));
        }
        const bool is_allowed = earlier.rewritten_by == use.role || use.rewritten_by == earlier.role;
        if (is_allowed || !(use.is_written || earlier.is_written) || !is_one_file(use.path, earlier.path)) continue;
        refuse(fmt::format("{} and {} are the same file, {}; choose another name for the output", use.role,
                           earlier.role, to_utf8(use.path.parent_path() == "/dev" ? earlier.path : use.path)));
    }
    uses_.push_back(std::move(use));
}

}  // namespace datscope::tools
