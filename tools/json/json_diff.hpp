// Where two JSON values differ.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace datscope::tools {

/// The values are views into the compared texts; that of a side which lacks the field is empty.
struct FieldChange {
    std::string path;  ///< "static_objects[3].frame.origin". The index is the later side's, unless it lacks the item.
    std::string_view before;
    std::string_view after;
};

/// Both texts must come from a JsonWriter, which always spells one value the same way: this compares text and builds no
/// tree. A vector, a rotation and a BSP tree are each one field. An item put into a list, or taken out, is one change.
std::vector<FieldChange> diff_json(std::string_view before, std::string_view after);

}  // namespace datscope::tools
