// What the intact end-of-retail files name and do not have (docs/model/dat-format.md 10.1).
#pragma once

#include "datscope/dat/dat_file.hpp"

namespace datscope {

/// Two Setups have this part. Its absence is a note, where any other part's is damage.
constexpr bool is_known_retail_gap(RecordId setup, RecordId part) {
    return part == RecordId(0x01004E29) && (setup == RecordId(0x02001C4F) || setup == RecordId(0x02001C50));
}

/// The pair has the iterations of the end of retail, its number of portal entries, and no more cell entries than it.
/// A fresh copy would then be no different. This walks both directories, but only if the iterations fit.
bool looks_like_retail(const DatPair& dats);

/// For a fault that nobody has swept the retail files for, in a pair that looks like them: a note that asks for a
/// report.
Problem as_news_about_retail(Problem problem);

}  // namespace datscope
