// From records back to bytes: the inverse of the parsers, for tests.
//
// What the structs do not keep (normals, UVs, lights, the sky, most hook payloads) is written as zeros or left empty.
// A record's flags gain the bits that its data needs, so that filling `scales` or `static_objects` is enough. The
// exception is a GfxObj's `has_physics` and `has_drawing`, which decide what is written. `trailing_bytes` zeros follow.
#pragma once

#include "datscope/dat/parse.hpp"

namespace datscope::testing {

Bytes to_bytes(const GfxObj& record);
Bytes to_bytes(const Setup& record);
Bytes to_bytes(const Animation& record);
Bytes to_bytes(const Environment& record);
Bytes to_bytes(const Scene& record);
Bytes to_bytes(const Region& record);
Bytes to_bytes(const DegradeTable& record);
Bytes to_bytes(const LandBlock& record);
Bytes to_bytes(const LandBlockInfo& record);
Bytes to_bytes(const EnvCell& record);
Bytes to_bytes(const AnyRecord& record);

}  // namespace datscope::testing
