// Finding the two files in a folder.
#include <fmt/core.h>

#include "datscope/dat/dat_file.hpp"
#include "libdat/support/text.hpp"

namespace datscope {

namespace fs = std::filesystem;

Result<DatFile> open_in_folder(const fs::path& folder, DatKind kind) {
    if (const auto path = find_in_any_case(folder, file_name_of(kind))) return DatFile::open(*path, kind);

    if (const auto old = find_in_any_case(folder, kind == DatKind::portal ? "portal.dat" : "cell.dat")) {
        Result<DatFile> file = DatFile::open(*old, kind);
        if (!file && file.error().cause == Cause::pre_tod) return file;
    }
    std::error_code error;
    if (!fs::exists(folder / file_name_of(kind), error) && error == std::errc::permission_denied) {
        return failure({Cause::io_error,
                        fmt::format("the folder {} may not be entered: permission denied", to_utf8(folder)), kind});
    }
    const char* why = fs::is_directory(folder, error) ? "it is not in {}"
                      : fs::exists(folder, error)     ? "{} is a file, not a folder"
                                                      : "there is no folder {}";
    return failure({Cause::not_found,
                    fmt::format(fmt::runtime(why), to_utf8(folder)) +
                        "; name the folder that holds client_portal.dat and client_cell_1.dat",
                    kind});
}

Result<DatPair> DatPair::open(const fs::path& folder) {
    Result<DatFile> portal = open_in_folder(folder, DatKind::portal);
    if (!portal) return failure(portal.error());
    Result<DatFile> cell = open_in_folder(folder, DatKind::cell);
    if (!cell) return failure(cell.error());
    return DatPair{std::move(*portal), std::move(*cell)};
}

}  // namespace datscope
