// The folder that receives a cut. Its DATs are replaced only if its manifest shows that they are an untouched cut.
#pragma once

#include <filesystem>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/writer.hpp"
#include "tools/io/last_resorts.hpp"

namespace datscope::tools {

inline constexpr std::string_view manifest_name = "manifest.json";
inline constexpr std::string_view manifest_schema = "datscope.cut/1";

struct WrittenDat {
    std::uint64_t size = 0;
    std::uint32_t crc32 = 0;

    friend bool operator==(const WrittenDat&, const WrittenDat&) = default;
};

/// Files are written into a subfolder and moved up by `commit`. Until then, and after a failure, the folder holds what
/// it held. At no moment does it hold one DAT of the old pair and one of the new. Every failure is a Refusal.
class CutFolder {
public:
    /// `folder` exists. Refuses if it is `source`, or holds a DAT or manifest that is not a cut's.
    CutFolder(std::filesystem::path folder, const std::filesystem::path& source);
    ~CutFolder();
    CutFolder(const CutFolder&) = delete;
    CutFolder& operator=(const CutFolder&) = delete;

    WrittenDat add(const NewDat& dat);
    void add(std::string_view name, std::string_view text);
    void commit();

private:
    std::filesystem::path folder_;
    std::filesystem::path unfinished_;
    std::vector<std::string> texts_;
    std::list<os::Unfinished> removals_;
};

}  // namespace datscope::tools
