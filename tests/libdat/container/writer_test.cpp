#include "datscope/dat/writer.hpp"

#include <cstring>
#include <random>

#include "libdat/container/layout.hpp"
#include "tests/support/catch.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using Records = std::map<RecordId, Bytes>;

/// Sizes gather around whole numbers of blocks, where a chain is easiest to get wrong.
Records random_records(std::mt19937& random, std::size_t count, std::size_t payload) {
    Records records;
    while (records.size() < count) {
        const RecordId id(static_cast<std::uint32_t>(random() % 4 == 0 ? random() % 300 : random()));
        const std::size_t near_block = random() % 4 * payload + random() % 3;
        const std::size_t size = count > 500 ? random() % 5 : random() % 2 == 0 ? random() % 2000 : near_block;
        Bytes bytes(size == 0 ? 0 : size - 1);
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
        if (id != iteration_record_id) records[id] = bytes;
    }
    return records;
}

Records read_back(const DatFile& file) {
    Records records;
    Bytes buffer;
    const std::vector<Entry> entries = file.entries().value();
    for (const Entry& entry : entries) {
        if (entry.id == iteration_record_id) continue;
        const ByteView bytes = file.read(file.find(entry.id).value().value(), buffer).value();
        records[entry.id].assign(bytes.begin(), bytes.end());
    }
    return records;
}

/// Read as ACE reads: until a link is 0.
layout::StoredNode node_at(const Bytes& file, std::uint32_t offset, std::uint32_t block_size) {
    Bytes bytes;
    while (offset != 0) {
        bytes.insert(bytes.end(), &file.at(offset) + layout::link_size, &file.at(offset) + block_size);
        std::memcpy(&offset, &file.at(offset), sizeof(offset));
    }
    layout::StoredNode node{};
    REQUIRE(bytes.size() >= sizeof(node));
    REQUIRE(bytes.size() < sizeof(node) + block_size - layout::link_size);
    std::memcpy(&node, bytes.data(), sizeof(node));
    return node;
}

/// Gives the number of levels, which must be the same under every branch.
int check_node(const Bytes& file, std::uint32_t offset, std::uint32_t block_size) {
    const layout::StoredNode node = node_at(file, offset, block_size);
    REQUIRE(node.count > 0);
    const std::size_t children = node.branches[0] == 0 ? 0 : node.count + 1;
    for (std::size_t i = children; i < std::size(node.branches); ++i) REQUIRE(node.branches[i] == 0);
    for (std::size_t i = node.count; i < std::size(node.entries); ++i) REQUIRE(node.entries[i].id == 0);
    const int below = children == 0 ? 0 : check_node(file, node.branches[0], block_size);
    for (std::size_t i = 1; i < children; ++i) REQUIRE(check_node(file, node.branches[i], block_size) == below);
    return below + 1;
}

NewDat one_record(std::uint32_t announced, const Bytes& given) {
    return {.entries = {{RecordId(7), announced}},
            .bytes_of = [given](const NewEntry&, Bytes& buffer) { return Result<ByteView>(buffer = given); }};
}

TEST_CASE("what the writer writes the reader reads back, for any set of entries") {
    // With the iteration record, 61 and 62 * 62 - 1 entries fill one and two levels of the directory.
    const int count = GENERATE(0, 1, 59, 60, 61, 62, 122, 123, 124, 400, 3842, 3843, 3844, 9000);
    const DatKind kind = GENERATE(DatKind::portal, DatKind::cell);
    CAPTURE(count, name_of(kind));
    std::mt19937 random(static_cast<std::uint32_t>(count));
    const Records records = random_records(random, static_cast<std::size_t>(count), kind == DatKind::cell ? 252 : 1020);

    const Bytes bytes = dat_bytes(kind, records, count + 1).value();
    const DatFile file = DatFile::from_bytes(bytes, kind).value();
    CHECK((read_back(file) == records));
    CHECK(file.iteration().value() == count + 1);
    CHECK(file.header().file_size == bytes.size());
    CHECK(file.header().first_free_block == bytes.size() - file.header().block_size);
    CHECK(check_node(bytes, file.header().root, file.header().block_size) == (count <= 60 ? 1 : count <= 3842 ? 2 : 3));
}

TEST_CASE("the order of the entries does not change the bytes, and their dates and versions are kept") {
    NewDat dat = one_record(3, {1, 2, 3});
    dat.entries = {{RecordId(9), 3, 1'400'000'000, 77, 3}, {RecordId(2), 3}};
    const Bytes bytes = dat_bytes(dat).value();
    std::swap(dat.entries[0], dat.entries[1]);
    CHECK((dat_bytes(dat).value() == bytes));

    const Entry entry = DatFile::from_bytes(bytes, DatKind::portal)->find(RecordId(9)).value().value();
    CHECK(entry.date == 1'400'000'000);
    CHECK(entry.iteration == 77);
    CHECK(entry.pack_version == 3);
}

TEST_CASE("what the format cannot hold is refused before anything is written") {
    NewDat dat = one_record(1, {1});
    Cause cause = Cause::bad_input;
    SECTION("an id twice") {
        dat.entries.push_back(dat.entries.front());
    }
    SECTION("an iteration record of the caller's") {
        dat.entries.push_back({iteration_record_id, 12});
    }
    SECTION("no iteration") {
        dat.iteration = 0;
    }
    SECTION("a banner that would run into the journal") {
        dat.banner.assign(256, 'x');
    }
    SECTION("a record over the limit") {
        dat.entries.front().size = DatFile::max_record_size + 1;
        cause = Cause::bad_size;
    }
    SECTION("2 GiB") {
        for (std::uint32_t id = 100; id < 132; ++id) dat.entries.push_back({RecordId(id), DatFile::max_record_size});
        cause = Cause::over_limit;
    }
    int pieces = 0;
    const Result<void> written = write_dat(dat, [&](ByteView) {
        ++pieces;
        return Result<void>();
    });
    REQUIRE(!written);
    CHECK(written.error().cause == cause);
    CHECK(pieces == 0);
}

TEST_CASE("a record of another size than was announced, or a sink that fails, ends the writing") {
    CHECK(dat_bytes(one_record(2, {1, 2, 3})).error().cause == Cause::bad_size);
    const auto full_disk = [](ByteView) -> Result<void> { return failure(Cause::io_error, "full"); };
    CHECK(write_dat(one_record(1, {1}), full_disk).error().message == "full");
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
