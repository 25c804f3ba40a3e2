#include "tools/cli/dat_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "libdat/support/text.hpp"
#include "tools/io/process.hpp"
#include "tools/io/refusal.hpp"

namespace datscope::tools {
namespace {

namespace fs = std::filesystem;

bool may_be_entered(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / ".", error) || error != std::errc::permission_denied;
}

/// A folder that may not be entered counts, so that the user is told of that.
bool may_have_dats(const fs::path& folder) {
    const Result<DatFile> portal = open_in_folder(folder, DatKind::portal);
    return portal || portal.error().cause != Cause::not_found;
}

bool has_dats(const fs::path& folder) {
    return may_be_entered(folder) && may_have_dats(folder);
}

/// Windows programs make and find their folders in any letter case, under Wine too.
fs::path spelt_as_on_disk(const fs::path& folder) {
    fs::path found = folder.root_path();
    for (const fs::path& part : folder.relative_path()) {
        found = find_in_any_case(found.empty() ? "." : found, to_utf8(part)).value_or(found / part);
    }
    return found;
}

std::optional<fs::path> folder_in(const char* variable) {
    const std::optional<std::string> value = os::environment_variable(variable);
    return value ? std::optional(to_path(*value)) : std::nullopt;
}

/// Drive C on Windows; elsewhere, that of each Wine prefix.
std::vector<fs::path> windows_drives() {
    if (fs::path("C:/").is_absolute()) return {"C:/"};
    std::vector<fs::path> prefixes;
    if (const auto home = folder_in("HOME")) {
        std::error_code error;
        for (fs::directory_iterator it(*home / ".local/share/wineprefixes", error), end; !error && it != end;
             it.increment(error)) {
            prefixes.push_back(it->path());
        }
        std::ranges::sort(prefixes);
        prefixes.insert(prefixes.begin(), *home / ".wine");
    }
    if (const auto chosen = folder_in("WINEPREFIX")) prefixes.insert(prefixes.begin(), *chosen);
    for (fs::path& prefix : prefixes) prefix /= "drive_c";
    return prefixes;
}

std::vector<fs::path> usual_folders() {
    std::vector<fs::path> folders;
    for (const fs::path& drive : windows_drives()) {
        for (const char* parent : {"", "Program Files", "Program Files (x86)"}) {
            folders.push_back(drive / parent / "Turbine/Asheron's Call");
        }
    }
    if (const auto home = folder_in("USERPROFILE") ? folder_in("USERPROFILE") : folder_in("HOME")) {
        folders.push_back(*home / "Documents/Asheron's Call");
    }
    folders.emplace_back(fs::path("C:/").is_absolute() ? "C:/ACE/Dats" : "/ace/Dats");
    for (fs::path& folder : folders) folder = spelt_as_on_disk(folder).make_preferred();
    return folders;
}

}  // namespace

fs::path sample_folder() {
    const fs::path folder = os::executable_path().parent_path().parent_path() / "share" / "datscope" / "hamlet";
    if (!has_dats(folder)) {
        refuse(fmt::format("the sample world is not in {}; keep the share folder beside the tools' bin folder",
                           to_utf8(folder)));
    }
    return folder;
}

fs::path default_dat_folder(const std::function<void(const std::string&)>& note) {
    for (const char* variable : {"DATSCOPE_DAT_DIR", "OPENAC_DAT_DIR", "ACDREAM_DAT_DIR", "EOR_DAT_DIR"}) {
        const std::optional<fs::path> folder = folder_in(variable);
        if (!folder) continue;
        if (may_have_dats(*folder)) return *folder;
        refuse(fmt::format(
            "client_portal.dat: not_found: it is not in {}, which {} names; correct that, or give --dats DIR",
            to_utf8(*folder), variable));
    }
    const std::vector<fs::path> folders = usual_folders();
    const auto found = std::ranges::find_if(folders, has_dats);
    const bool here_too = has_dats(".");
    if (std::error_code error; here_too && found != folders.end() && !fs::equivalent(*found, ".", error)) {
        note(fmt::format("the DATs are those in {}; for those in the current folder, give --dats .", to_utf8(*found)));
    }
    if (found != folders.end()) return *found;
    if (here_too) return ".";
    refuse(
        "no DAT files found; give --dats DIR, set DATSCOPE_DAT_DIR, or try the sample with --demo. Looked in the "
        "current folder, " +
        joined(folders, ", ", [](const fs::path& folder) {
            return to_utf8(folder) + (may_be_entered(folder) ? "" : " (permission denied)");
        }));
}

std::optional<CompletedPair> complete_pair(const fs::path& folder, const fs::path& lender) {
    const Result<DatFile> portal = open_in_folder(folder, DatKind::portal),
                          cell = open_in_folder(folder, DatKind::cell);
    const Result<DatFile>& lacking = portal ? cell : portal;
    if (portal.has_value() == cell.has_value() || lacking.error().cause != Cause::not_found) return std::nullopt;
    const Result<DatPair> whole = DatPair::open(lender);
    if (!whole) return std::nullopt;
    return CompletedPair{{portal.value_or(whole->portal), cell.value_or(whole->cell)},
                         portal ? DatKind::cell : DatKind::portal};
}

}  // namespace datscope::tools
