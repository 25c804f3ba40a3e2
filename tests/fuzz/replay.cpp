// Runs every fuzz target on its seeds and on the inputs that are kept for it.
#include <fstream>
#include <iterator>

#include "tests/fuzz/targets.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

namespace datscope::testing {

TEST_CASE("every fuzz target survives its seeds and its kept inputs") {
    for (const FuzzTarget& target : fuzz_targets()) {
        INFO(target.name);
        const std::vector<Bytes> seeds = target.seeds ? target.seeds() : std::vector<Bytes>();
        for (const Bytes& seed : seeds) CHECK_NOTHROW(target.run(seed));

        const std::filesystem::path kept = source_path("tests/fuzz/inputs/" + target.name);
        if (!std::filesystem::exists(kept)) {
            CHECK_FALSE(seeds.empty());
            continue;
        }
        for (const auto& input : std::filesystem::directory_iterator(kept)) {
            INFO(input.path().filename().string());
            std::ifstream file(input.path(), std::ios::binary);
            const std::string text(std::istreambuf_iterator<char>(file), {});
            // In an allocation of exactly its size, so that a sanitizer sees a read past the end.
            CHECK_NOTHROW(target.run(Bytes(text.begin(), text.end())));
        }
    }
}

}  // namespace datscope::testing
