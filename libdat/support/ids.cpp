#include "datscope/dat/ids.hpp"

#include <fmt/core.h>

namespace datscope {

std::string to_string(RecordId id) {
    return fmt::format("0x{:08X}", id.value());
}

std::string to_string(CellId id) {
    return to_string(id.record());
}

std::string to_string(LandblockId id) {
    return fmt::format("0x{:04X}", id.value());
}

std::string_view name_of(DatKind dat) {
    return dat == DatKind::portal ? "portal" : "cell";
}

std::string_view file_name_of(DatKind dat) {
    return dat == DatKind::portal ? "client_portal.dat" : "client_cell_1.dat";
}

}  // namespace datscope
