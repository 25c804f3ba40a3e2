// The references of the records that only drawing and sound need. They are read no further than their last id.
#pragma once

#include "datscope/dat/references.hpp"

namespace datscope {

/// Whether `presentation_references` knows the type of this record of the portal file.
bool is_presentation_record(RecordId id);

Result<References> presentation_references(RecordId id, ByteView bytes);

}  // namespace datscope
