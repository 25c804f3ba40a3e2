// Many files and many rows: their order, and what cannot be read.
#include "tools/ace/world_reader.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <random>
#include <set>

#include "libdat/support/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/tools/ace/world_text.hpp"
#include "tools/ace/sql_files.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::testing;
using namespace datscope::tools;
using namespace std::string_literals;

namespace fs = std::filesystem;

class Folder {
public:
    Folder() { fs::create_directories(path_); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code unused;
        fs::remove_all(path_, unused);
    }

    std::string operator/(const std::string& name) const { return to_utf8(path_) + '/' + name; }

    void write(const std::string& name, const std::string& content) const {
        fs::create_directories(to_path(*this / name).parent_path());
        std::ofstream(to_path(*this / name), std::ios::binary) << content;
    }

    Result<WorldReading> read(std::vector<std::string> names, const SurveyOptions& options = {}) const {
        for (std::string& name : names) name = *this / name;
        return read_world_sql(names, options);
    }

private:
    fs::path path_ = fs::temp_directory_path() / ("world-sql-" + std::to_string(std::random_device()()));
};

std::string weenie_named(const std::string& name, int wcid = 7) {
    return fmt::format("REPLACE weenie VALUES ({}, '{}', 1, 0);\n", wcid, name);
}

/// A zstd frame of one stored block, for up to 255 bytes.
std::string zstd_frame(const std::string& content) {
    const std::size_t size = content.size();
    return "\x28\xB5\x2F\xFD\x20"s + static_cast<char>(size) + static_cast<char>(size << 3 | 1) +
           static_cast<char>(size >> 5) + '\0' + content;
}

TEST_CASE("paths are read in the order given, and a folder in the byte order of its paths") {
    const Folder folder;
    const std::vector<std::string> in_order{"t/B.SQL",      "t/a b.sql",     "t/a.sql",        "t/a/z.sql",
                                            "t/a0.sql.zst", "t/d.sql/e.sql", "t/\xC3\xA9.sql", "first.txt"};
    std::vector<std::string> paths;
    for (const std::string& name : in_order) {
        folder.write(name, name.ends_with(".zst") ? zstd_frame(weenie_named("packed", 8)) : weenie_named(name));
        paths.push_back(folder / name);
    }
    folder.write("t/notes.txt", "no SQL");
    for (const char* tree : {"t", "t/"}) {
        const WorldReading world = folder.read({tree, "first.txt"}).value();
        CHECK(world.rows.files == paths);
        REQUIRE(world.rows.weenies.size() == 2);
        CHECK(world.rows.weenies[0].class_name == "first.txt");
        CHECK(world.complaints.empty());
    }
    CHECK(find_sql_files(std::array{folder / "t"}, 6).error().cause == Cause::over_limit);
}

TEST_CASE("what cannot be read is a complaint within a folder, and a failure if it is named") {
    const Folder folder;
    folder.write("t/1.sql", "PK\x03\x04");
    folder.write("t/2.sql.zst", zstd_frame(weenie_named("a")) + "\x28\xB5");
    std::string utf16 = "\xFF\xFE";
    for (const char letter : weenie_named("b", 8)) utf16 += {letter, '\0'};
    folder.write("t/3.sql", utf16);
    folder.write("empty/notes.txt", "");

    const WorldReading world = folder.read({"t"}).value();
    CHECK(world.rows.weenies.size() == 2);
    REQUIRE(world.complaints.size() == 2);
    CHECK(described(world.complaints[0]) == "damaged 1: it cannot be read: it is a zip archive; unpack it first");
    CHECK(described(world.complaints[1]) ==
          "damaged 2: it cannot be read from here on: the compressed data is cut off");
    CHECK(world.complaints[1].source.file == 1);

    CHECK(folder.read({"t/2.sql.zst"}).value().complaints.size() == 1);
    CHECK(described(folder.read({"t/1.sql"})) == folder / "t/1.sql: it is a zip archive; unpack it first");
    CHECK(described(folder.read({"t", "absent"})) == folder / "absent: no such file or folder");
    CHECK(described(folder.read({"t", "empty"})) == folder / "empty: the folder has no .sql file, at any depth");
}

#ifndef _WIN32
TEST_CASE("links are followed, but into no folder twice") {
    const Folder folder;
    folder.write("t/a.sql", "");
    folder.write("elsewhere/b.sql", "");
    fs::create_directory_symlink(folder / "t", folder / "t/loop");
    fs::create_directory_symlink(folder / "elsewhere", folder / "t/more");
    fs::create_symlink(folder / "absent", folder / "t/z.sql");
    const WorldReading world = folder.read({"t"}).value();
    CHECK(world.rows.files == std::vector{folder / "t/a.sql", folder / "t/more/b.sql", folder / "t/z.sql"});
    REQUIRE(world.complaints.size() == 1);
    CHECK(described(world.complaints[0]) == "damaged 1: it cannot be read: no such file");
}
#endif

TEST_CASE("the result is the same for any number of jobs, with files small and large") {
    const Folder folder;
    for (int i = 0; i < 200; ++i) {
        folder.write(fmt::format("t/{:03}.sql", i),
                     weenie_named(std::to_string(i), i % 9) +
                         fmt::format("INSERT landblock_instance VALUES ({}, 0, 7, {}, 0, 0, 0, 1, 0, 0, 0, 0, 0);"
                                     "DELETE FROM landblock_instance WHERE landblock = {};",
                                     i % 11, i % 17 << 16, i % 23));
    }
    std::string large;
    for (int i = 0; i < 50'000; ++i) large += weenie_named("large", i % 20);
    folder.write("t/070 large.sql", large);

    std::vector<std::pair<std::size_t, std::size_t>> told;
    const auto note = [&](std::size_t done, std::size_t total) { told.emplace_back(done, total); };
    const Result<WorldReading> world = folder.read({"t"});
    REQUIRE(world.value().rows.weenies.size() == 20);
    CHECK(world->rows.weenies[1].class_name == "199");
    CHECK_FALSE(world->complaints.empty());
    CHECK(described(folder.read({"t"}, {4, note})) == described(world));
    CHECK(std::ranges::is_sorted(told));
    CHECK(told.back() == std::pair<std::size_t, std::size_t>(201, 201));

    told.clear();
    REQUIRE(folder.read({"t/070 large.sql"}, {4, note}));
    CHECK(told.front() == std::pair<std::size_t, std::size_t>(0, 2));
    CHECK(told.back() == std::pair<std::size_t, std::size_t>(2, 2));

    for (const char* name : {"t/100.sql", "t/199.sql"}) folder.write(name, weenie_named(std::string(5000, 'a')));
    CHECK(described(folder.read({"t"}, {4})) == folder / "t/100.sql line 1: a name is longer than 4096 bytes");
}

TEST_CASE("sorted rows hold what a set does, through splits and removals") {
    SortedRows rows(3);
    std::set<SortedRows::Key> expected;
    std::mt19937 random(1);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); };
    for (int round = 0; round < 30; ++round) {
        bool agrees = true;
        for (int i = 0; i < 500; ++i) {
            const std::uint32_t first = below(100), second = below(50);
            const std::array row{first, second, first + second};
            agrees = rows.insert(row).empty() == expected.insert(SortedRows::key_of(row)).second && agrees;
        }
        const SortedRows::Key from = SortedRows::key_of(below(100), 7), to = from + SortedRows::key_of(below(40), 0);
        const std::uint32_t step = 1 + below(2);
        rows.erase_if(from, to, [&](SortedRows::Row row) { return row[1] % step == 0; });
        std::erase_if(expected, [&](SortedRows::Key key) { return key >= from && key <= to && key % step == 0; });

        std::vector<SortedRows::Key> keys;
        rows.for_each(0, UINT64_MAX, [&](SortedRows::Row row) {
            keys.push_back(SortedRows::key_of(row));
            agrees = agrees && row[2] == row[0] + row[1];
        });
        REQUIRE((agrees && std::ranges::equal(keys, expected) && rows.size() == expected.size()));
    }
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
