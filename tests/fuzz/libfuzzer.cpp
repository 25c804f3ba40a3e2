// fuzz_NAME --target=TARGET CORPUS [libFuzzer's options]. The target's seeds are added to the folder CORPUS first.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string_view>

#include "tests/fuzz/targets.hpp"

namespace {

using datscope::testing::FuzzTarget;

std::function<void(datscope::ByteView)> run_target;

void write_seeds(const FuzzTarget& target, const std::filesystem::path& corpus) {
    std::filesystem::create_directories(corpus);
    if (!target.seeds) return;
    int number = 0;
    for (const datscope::Bytes& seed : target.seeds()) {
        std::ofstream file(corpus / ("seed-" + std::to_string(number++)), std::ios::binary);
        file.write(reinterpret_cast<const char*>(seed.data()), static_cast<std::streamsize>(seed.size()));
    }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::vector<std::string_view> arguments(*argv + 1, *argv + *argc);
    const std::vector<FuzzTarget> targets = datscope::testing::fuzz_targets();
    for (const FuzzTarget& target : targets) {
        if (arguments.size() < 2 || arguments[0] != "--target=" + target.name) continue;
        if (!std::filesystem::is_regular_file(arguments[1])) write_seeds(target, arguments[1]);
        run_target = target.run;
        return 0;
    }
    std::fputs("Give --target=TARGET, then a corpus folder or one input. The targets are:\n", stderr);
    for (const FuzzTarget& target : targets) std::puts(target.name.c_str());
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    run_target({data, size});
    return 0;
}
