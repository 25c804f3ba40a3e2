// OpenAC's geometry fixtures, byte for byte as its .NET code writes them (docs/model/ecosystem.md section 6).
#pragma once

#include <string>

#include "datscope/physics/room.hpp"

namespace datscope::tools {

/// The text of 0xXXXXXXXX.gfxobj.json.
std::string openac_gfxobj_fixture(RecordId id, const CollisionMesh& mesh);
/// The text of 0xXXXXXXXX.json, for a client whose world is centred on `center`.
std::string openac_cell_fixture(const Room& room, LandblockId center);

/// A float as System.Text.Json prints it.
std::string dotnet_float(float number);

}  // namespace datscope::tools
