// What the intact end-of-retail files name and do not have (docs/model/dat-format.md 10.1).
#pragma once

#include "datscope/dat/ids.hpp"

namespace datscope {

/// Two Setups have this part. Its absence is a note, where any other part's is damage.
constexpr bool is_known_retail_gap(RecordId setup, RecordId part) {
    return part == RecordId(0x01004E29) && (setup == RecordId(0x02001C4F) || setup == RecordId(0x02001C50));
}

}  // namespace datscope
