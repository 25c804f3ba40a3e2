// Each record's fields after its id, which is already set. Every field is overwritten, so a record can be used again.
#pragma once

#include "datscope/dat/motion_table.hpp"
#include "datscope/dat/records.hpp"
#include "libdat/records/reader.hpp"

namespace datscope {

void read_body(Reader& in, GfxObj& record);
void read_body(Reader& in, Setup& record);
void read_body(Reader& in, Animation& record);
void read_body(Reader& in, Environment& record);
void read_body(Reader& in, DegradeTable& record);
void read_body(Reader& in, MotionTable& record);
void read_body(Reader& in, Scene& record);
void read_body(Reader& in, Region& record);
void read_body(Reader& in, LandBlock& record);
void read_body(Reader& in, LandBlockInfo& record);
void read_body(Reader& in, EnvCell& record);

}  // namespace datscope
