#include "datscope/dat/dat_file.hpp"

#include <algorithm>
#include <cstddef>

#include "libdat/container/layout.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/stored_bytes.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using layout::StoredEntry;
using layout::StoredHeader;
using layout::StoredNode;

/// A cell file put together block by block, so that it can be what the writer would never write.
class HandMadeDat {
public:
    explicit HandMadeDat(std::uint32_t block_size = 256) : bytes(0x400) {
        header = {.magic = layout::magic, .block_size = block_size, .kind = layout::cell_kind, .subset = 1};
    }

    /// Gives the offset of the first block.
    std::uint32_t chain(const Bytes& data) {
        const std::uint32_t first = end();
        const std::size_t room = header.block_size - layout::link_size;
        for (std::size_t at = 0; at < data.size(); at += room) {
            const std::uint32_t link = at + room < data.size() ? end() + header.block_size : 0;
            Bytes payload(room, 0xEE);
            std::copy_n(&data[at], std::min(room, data.size() - at), payload.begin());
            const Bytes block = packed(link, payload);
            bytes.insert(bytes.end(), block.begin(), block.end());
        }
        return first;
    }

    StoredEntry record(std::uint32_t id, const Bytes& data, std::uint16_t flags = 0) {
        return {flags, 2, id, chain(data), static_cast<std::uint32_t>(data.size())};
    }

    /// The latest node is the root. Unused branches hold offsets that look valid, as in retail.
    std::uint32_t node(const std::vector<StoredEntry>& entries, const std::vector<std::uint32_t>& branches = {0}) {
        StoredNode stored{.count = static_cast<std::uint32_t>(entries.size())};
        std::ranges::fill(stored.branches, 0x400);
        std::ranges::copy(branches, stored.branches);
        std::ranges::copy(entries, stored.entries);
        return header.root = chain(packed(stored));
    }

    void set_word(std::size_t offset, std::uint32_t value) { std::memcpy(&bytes.at(offset), &value, sizeof(value)); }

    Bytes finished() {
        header.file_size = end();
        std::memcpy(&bytes[layout::header_offset], &header, sizeof(header));
        return bytes;
    }
    Result<DatFile> open() { return DatFile::from_bytes(finished(), DatKind::cell); }

    StoredHeader header{};
    Bytes bytes;

private:
    std::uint32_t end() const { return static_cast<std::uint32_t>(bytes.size()); }
};

StoredEntry empty_entry(std::uint32_t id) {
    return {.id = id};
}

/// The file's one record.
Result<Bytes> read_only_record(HandMadeDat& made) {
    const DatFile file = made.open().value();
    const Entry entry = file.entries().value().at(0);
    Bytes buffer;
    const Result<ByteView> bytes = file.read(entry, buffer);
    CHECK(outcome(file.verify(entry)) == outcome(bytes));
    return bytes.map([](ByteView view) { return Bytes(view.begin(), view.end()); });
}

Result<std::optional<std::int32_t>> iteration_of(const Bytes& record) {
    HandMadeDat made;
    made.node({made.record(iteration_record_id.value(), record)});
    return made.open()->iteration();
}

Bytes counting_bytes(std::size_t size) {
    Bytes bytes(size);
    for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<std::uint8_t>(i % 251);
    return bytes;
}

TEST_CASE("one record is found by reading one node of each level, and opening reads none") {
    const DatFile cell = formats_pair().cell;
    CHECK(cell.directory_nodes_read() == 0);

    const std::vector<Entry> entries = formats_pair().cell.entries().value();
    REQUIRE(entries.size() == 3740);
    CHECK(cell.find(entries.front().id).value().has_value());
    CHECK(cell.directory_nodes_read() == 3);
}

TEST_CASE("a range of ids gives exactly its entries, from few nodes") {
    const std::vector<Entry> all = formats_pair().cell.entries().value();
    for (std::size_t first = 0; first + 40 < all.size(); first += 97) {
        const DatFile cell = formats_pair().cell;
        const std::vector<Entry> some = cell.entries(all[first].id, all[first + 40].id).value();
        CHECK(std::ranges::equal(some, std::span(all).subspan(first, 41), {}, &Entry::id, &Entry::id));
        CHECK(cell.directory_nodes_read() <= 8);
    }
}

TEST_CASE("records of every length around a block's edge are read whole, at any block size") {
    const std::uint32_t block_size = GENERATE(32U, 256U, 1000U, 4096U);
    const std::size_t room = block_size - layout::link_size;
    for (const std::size_t size : {std::size_t{0}, std::size_t{1}, room - 1, room, room + 1, 2 * room, 3 * room + 1}) {
        HandMadeDat made(block_size);
        made.node({made.record(1, counting_bytes(size))});
        CHECK(read_only_record(made).value() == counting_bytes(size));
    }
}

TEST_CASE("a file without a root has no entries") {
    const DatFile file = HandMadeDat().open().value();
    CHECK(file.entries().value().empty());
    CHECK_FALSE(file.find(RecordId(1)).value().has_value());
    CHECK_FALSE(file.iteration().value().has_value());
}

TEST_CASE("the word at 0x16C may be retail's filler, by either account") {
    HandMadeDat made;
    made.header.lru_switch = GENERATE(0xCDCDCDCDU, 0xCDCDCD00U);
    made.node({empty_entry(1)});
    CHECK(made.open()->entries().value().size() == 1);
}

TEST_CASE("a leaf is told by its first branch alone, 0 or filler") {
    HandMadeDat made;
    made.node({empty_entry(1), empty_entry(2)}, {GENERATE(0U, 0xCDCDCDCDU)});
    CHECK(made.open()->entries().value().size() == 2);
}

TEST_CASE("every beginning of a file is refused, with the cause that fits its length") {
    HandMadeDat made;
    made.node({made.record(1, counting_bytes(10))});
    const Bytes whole = made.finished();
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const char* cause = size == 0 ? "empty" : size < layout::header_offset + 4 ? "not_a_dat" : "truncated";
        const Bytes beginning(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
        REQUIRE(outcome(DatFile::from_bytes(beginning, DatKind::cell)) == cause);
    }
}

TEST_CASE("a header is refused for its kind, its block size or its root") {
    HandMadeDat made;
    made.node({empty_entry(1)});
    CHECK(outcome(DatFile::from_bytes(made.finished(), DatKind::portal)) == "wrong_kind");
    SECTION("block size") {
        made.header.block_size = GENERATE(0U, 4U, 31U, (1U << 20) + 1, 0xFFFFFFFFU);
    }
    SECTION("root") {
        made.header.root = GENERATE(0x10000U, 0xFFFFFFFFU);
    }
    CHECK(outcome(made.open()) == "bad_header");
}

TEST_CASE("a damaged node is reported by the call that reaches it, and by no other") {
    HandMadeDat made;
    const std::uint32_t sound = made.node({empty_entry(5)});
    std::uint32_t damaged = 0;
    SECTION("ids out of order") {
        damaged = made.node({empty_entry(30), empty_entry(20)});
    }
    SECTION("an id twice") {
        damaged = made.node({empty_entry(20), empty_entry(20)});
    }
    SECTION("an id outside its parent's range") {
        damaged = made.node({empty_entry(GENERATE(7U, 10U)), empty_entry(20)});
    }
    SECTION("reached twice") {
        damaged = sound;
    }
    SECTION("outside the file") {
        damaged = GENERATE(0x7FFFFF00U, 0xFFFFFFFFU);
    }
    SECTION("a chain that ends early") {
        damaged = made.node({empty_entry(20)});
        made.set_word(damaged, 0);
    }
    made.node({empty_entry(10)}, {sound, damaged});
    const DatFile file = made.open().value();
    CHECK(file.find(RecordId(5)).value().has_value());
    CHECK(outcome(file.find(RecordId(20))) == "bad_directory");
    CHECK(outcome(file.entries()) == "bad_directory");
}

TEST_CASE("a node without entries that is its own child is refused") {
    HandMadeDat made;
    made.node({}, {0x400});
    CHECK(outcome(made.open()->entries()) == "bad_directory");
    CHECK(outcome(made.open()->find(RecordId(1))) == "bad_directory");
}

TEST_CASE("a node without entries that is reached twice is refused") {
    HandMadeDat made;
    const std::uint32_t empty = made.node({});
    made.node({empty_entry(10)}, {empty, empty});
    CHECK(outcome(made.open()->entries()) == "bad_directory");
}

TEST_CASE("a record's chain has exactly its blocks, inside the file and in use") {
    HandMadeDat made;
    const StoredEntry entry = made.record(1, counting_bytes(600));
    made.node({entry});
    const std::uint32_t last_block = entry.first_block + 2 * made.header.block_size;
    SECTION("the first link") {
        made.set_word(entry.first_block, GENERATE(0U, 0x400U, 0x80000500U, 0x7FFFFFFFU));
    }
    SECTION("the last link") {
        made.set_word(last_block, GENERATE(0x400U, 0x80000000U));
    }
    SECTION("a block that hangs over the end") {
        made.set_word(entry.first_block, static_cast<std::uint32_t>(made.bytes.size()) - 8);
    }
    CHECK(outcome(read_only_record(made)) == "bad_chain");
}

TEST_CASE("a compressed record inflates to exactly the size that it declares") {
    // One stored deflate block that holds "abc", and its Adler-32.
    const Bytes stream{0x78, 0x01, 0x01, 3, 0, 0xFC, 0xFF, 'a', 'b', 'c', 0x02, 0x4D, 0x01, 0x27};
    const auto read = [](const Bytes& stored) {
        HandMadeDat made;
        made.node({made.record(1, stored, layout::compressed_flag)});
        return read_only_record(made);
    };
    CHECK(read(packed(3, stream)).value() == text_bytes("abc"));
    for (const int declared : {0, 2, 4}) CHECK(outcome(read(packed(declared, stream))) == "bad_compression");
    CHECK(outcome(read(packed(DatFile::max_record_size + 1, stream))) == "bad_size");
    for (Bytes stored = packed(3, stream); !stored.empty();) {
        stored.pop_back();
        CHECK(outcome(read(stored)) == "bad_compression");
    }
}

TEST_CASE("the iteration is the total of its record, whether that holds runs or single numbers") {
    CHECK(iteration_of(packed(2072, -2072, 1)).value() == 2072);
    CHECK(iteration_of(packed(1, 1)).value() == 1);
    CHECK(iteration_of(packed(5, 1, -3, 2, 9)).value() == 5);
    CHECK(iteration_of(packed(0)).value() == 0);
}

TEST_CASE("an iteration record that does not cover its total is short") {
    for (const Bytes& record : {Bytes(), packed(2), packed(2, 1), packed(2, -2), packed(INT32_MAX, INT32_MIN)}) {
        CHECK(outcome(iteration_of(record)) == "short_record");
    }
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
