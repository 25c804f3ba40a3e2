// The container, each record parser, and the world that is made of the records.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "datscope/dat/references.hpp"
#include "datscope/dat/writer.hpp"
#include "datscope/physics/resolver.hpp"
#include "datscope/physics/world_check.hpp"
#include "libdat/records/reader.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/record_bytes.hpp"
#include "tests/support/stored_bytes.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {

constexpr std::size_t largest_seed = 4096;
constexpr std::size_t most_seeds = 40;

void fuzz_container(ByteView input) {
    const Result<DatFile> file = DatFile::from_bytes({input.begin(), input.end()}, DatKind::cell);
    if (!file) return;
    Bytes buffer;
    std::vector<RecordId> ids;
    const Result<void> walked = file->for_each_entry(RecordId(0), RecordId(0xFFFFFFFF), [&](const Entry& entry) {
        insist(ids.empty() || ids.back() < entry.id, "entries come in ascending id");
        insist(outcome(file->read(entry, buffer)) == outcome(file->verify(entry)), "verify fails as read does");
        ids.push_back(entry.id);
    });
    for (const RecordId id : ids) {
        insist(file->find(id).value_or(std::nullopt).has_value() || !walked, "a listed entry can be found");
    }
    insist(file->iteration() || !walked || std::ranges::binary_search(ids, iteration_record_id),
           "a file may lack the iteration record");
}

std::vector<Bytes> container_seeds() {
    std::map<RecordId, Bytes> records{{RecordId(0x10100100), Bytes(600, 7)}};
    std::vector<Bytes> seeds{dat_bytes(DatKind::cell, records).value()};
    for (std::uint32_t id = 1; id < 70; ++id) records[RecordId(id)] = {};
    seeds.push_back(dat_bytes(DatKind::cell, records).value());
    return seeds;
}

/// Records of the formats pair that `wanted` picks by id.
std::vector<Bytes> sample_records(DatKind dat, const std::function<bool(RecordId)>& wanted, bool with_id_in_front) {
    const DatFile file = formats_pair().file(dat);
    std::map<std::string_view, std::size_t> taken;
    std::vector<Bytes> seeds;
    for (const std::vector<Entry> entries = file.entries().value(); const Entry& entry : entries) {
        if (!wanted(entry.id) || entry.size > largest_seed || ++taken[type_name(dat, entry.id)] > most_seeds) continue;
        seeds.push_back(with_id_in_front ? packed(entry.id, bytes_of(file, entry)) : bytes_of(file, entry));
    }
    return seeds;
}

template <class Record>
void fuzz_parser(ByteView input) {
    const RecordId id = Reader(input).id("id");
    const Result<Record> record = parse<Record>(id, input);

    static Record reused;
    insist(outcome(parse_into(reused, id, input)) == outcome(record), "parse_into fails as parse does");
    if (!record) return;
    insist(record->trailing_bytes < input.size(), "something was read");
    insist(to_bytes(reused) == to_bytes(*record), "nothing of an earlier record stays behind");
}

template <class Record>
FuzzTarget parser_target(const char* name, RecordType type) {
    const auto is_of_type = [type](RecordId id) { return type_of(Record::dat, id) == type; };
    return {name, fuzz_parser<Record>, [=] { return sample_records(Record::dat, is_of_type, false); }};
}

/// The input is an id of the portal file, then the record.
void fuzz_references(ByteView input) {
    if (input.size() < sizeof(RecordId)) return;
    const Result<References> found = references_of(DatKind::portal, Reader(input).id("id"),
                                                   input.subspan(sizeof(RecordId)), Closure::everything, nullptr);
    for (const Reference& reference : found.value_or(References())) insist(bool(reference.id), "0 names nothing");
}

std::vector<Bytes> reference_seeds() {
    const auto leads_on = [](RecordId id) {
        return type_of(DatKind::portal, id) == RecordType::other &&
               has_references(DatKind::portal, id, Closure::everything);
    };
    return sample_records(DatKind::portal, leads_on, true);
}

constexpr LandblockId village(0x1010);

/// One of each record, all of them in the way of the walks below.
DatPair sound_village() {
    WorldBuilder made;
    made.land(LandblockId(0x1110));
    made.land(village, [](int column, int /*row*/) { return column > 4 ? column : 0; });
    const RecordId crate = made.box({-0.5F, -0.5F, 0}, {0.5F, 0.5F, 1}).id;
    const RecordId drawn = made.drawn_box({-1, -1, 0}, {1, 1, 1}).id;
    made.degrade(drawn, drawn);
    const RecordId post = made.setup({drawn}, {{{0, 0, 0}, 0.4F, 2}}, {{{0, 0, 1}, 1}}).id;
    Setup& stack = made.setup({crate, drawn});
    stack.scales = {{1, 1, 2}, {1, 1, 1}};
    made.animate(stack.id, {at(0, 0), at(0, 0, 1)});
    made.scenery(village, 2, 2, {{.model = post, .frame = at(12, 2), .frequency = 1, .max_scale = 2}});

    const CellId hall = made.room(village, {56, 56, 0}, {64, 60, 3});
    const CellId back = made.room(village, {56, 60, 0}, {60, 64, 3});
    made.join(hall, back);
    made.exit(hall, {59, 56, 0}, {61, 56, 2.5F});
    made.house({hall, back});
    made.place(back, stack.id, at(58, 62));
    made.place(hall, post, at(62, 58));
    made.place(village, crate, at(58, 53));
    made.restrict_cell(CellId::landcell(village, 0, 0), 1);
    return made.dats();
}

struct StoredRecord {
    DatKind dat;
    RecordId id;
    Bytes bytes;
};

const std::vector<StoredRecord>& village_records() {
    static const std::vector<StoredRecord> records = [] {
        const DatPair dats = sound_village();
        std::vector<StoredRecord> all;
        for (const DatKind dat : {DatKind::portal, DatKind::cell}) {
            for (const auto entries = dats.file(dat).entries().value(); const Entry& entry : entries) {
                if (entry.id != iteration_record_id) all.push_back({dat, entry.id, bytes_of(dats.file(dat), entry)});
            }
        }
        return all;
    }();
    return records;
}

/// The input replaces records of the village: any number of (u8 which, u16 size, bytes). A size of 0 removes one.
DatPair changed_village(ByteView input) {
    std::vector<StoredRecord> records = village_records();
    for (Reader in(input); in.remaining() >= 3;) {
        Bytes& bytes = records[in.u8("which") % records.size()].bytes;
        const std::size_t size = in.u16("size");
        in.values(bytes, std::min(size, in.remaining()), "record");
    }
    const auto file = [&](DatKind dat) {
        std::map<RecordId, Bytes> stored;
        for (StoredRecord& record : records) {
            if (record.dat == dat && !record.bytes.empty()) stored[record.id] = std::move(record.bytes);
        }
        return DatFile::from_bytes(dat_bytes(dat, stored).value(), dat).value();
    };
    return {file(DatKind::portal), file(DatKind::cell)};
}

std::vector<Bytes> village_seeds() {
    std::vector<Bytes> seeds;
    for (const StoredRecord& record : village_records()) {
        seeds.push_back(packed(static_cast<std::uint8_t>(seeds.size()), static_cast<std::uint16_t>(record.bytes.size()),
                               record.bytes));
    }
    return seeds;
}

/// The village with each thing that looks like a length made absurd in turn, which mutation is slow to come upon.
std::vector<Bytes> absurd_village_seeds() {
    using Limits = std::numeric_limits<float>;
    constexpr std::array absurd{Limits::quiet_NaN(), Limits::max(), -Limits::infinity(), -1e10F, 300.0F};
    std::vector<Bytes> seeds = village_seeds();
    for (const Bytes& sound : village_seeds()) {
        for (std::size_t at = 3; at + sizeof(float) <= sound.size(); ++at) {
            const float size = std::abs(Reader(ByteView(sound).subspan(at)).f32("length"));
            if (!(size > 0.01F && size < 200)) continue;
            for (std::size_t i = 0; i < 2; ++i) {
                const float value = absurd[seeds.size() % absurd.size()];
                std::memcpy(&seeds.emplace_back(sound)[at], &value, sizeof(value));
            }
        }
    }
    return seeds;
}

void walk_through_village(const World& world) {
    const Mover mover = make_mover(std::array<Sphere, 2>{{{{0, 0, 0.48F}, 0.48F}, {{0, 0, 1.35F}, 0.48F}}}, 0.6F, 1.5F);
    Resolver resolver(world);
    const auto walk = [&](const Position& start, std::initializer_list<Vec3> offsets) {
        const Result<PlaceResult> placed = resolver.place(mover, start);
        if (!placed) return;
        MoverState state = placed->state;
        for (const Vec3& offset : offsets) {
            if (const Result<MoveResult> moved = resolver.move_by(mover, state, offset)) state = moved->state;
        }
    };
    walk({CellId::landcell(village, 2, 2), at(59.5F, 51)}, {{-1, 2, 0}, {1.5F, 1, 0}, {0, 3, 0}, {2, 1, 0}});
    walk({CellId(village, CellId::first_room), at(58, 58.5F)}, {{0, 3, 0}, {-2, 0, 0}});
}

void fuzz_world(ByteView input) {
    const World world(changed_village(input));
    const auto lists = world.lists(village);
    for (const auto objects = world.objects(village); const Object& object : objects->objects) {
        insist(std::ranges::is_sorted(object.cells), "an object's cells are ascending");
        insist(shapes_of(object).empty() == (object.source == ShapeSource::none), "a source has shapes");
    }
    walk_through_village(world);
}

void fuzz_check(ByteView input) {
    const Result<WorldCheck> checked = check_world(changed_village(input), {});
    insist(checked && checked->verdict() != Soundness::sound, "a village is readable, and not the whole world");
}

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
    return {
        {"container", fuzz_container, container_seeds},
        parser_target<GfxObj>("gfxobj", RecordType::gfxobj),
        parser_target<Setup>("setup", RecordType::setup),
        parser_target<Animation>("animation", RecordType::animation),
        parser_target<Environment>("environment", RecordType::environment),
        parser_target<Scene>("scene", RecordType::scene),
        parser_target<Region>("region", RecordType::region),
        parser_target<DegradeTable>("degrade", RecordType::degrade_table),
        parser_target<LandBlock>("landblock", RecordType::landblock),
        parser_target<LandBlockInfo>("landblockinfo", RecordType::landblockinfo),
        parser_target<EnvCell>("envcell", RecordType::envcell),
        {"references", fuzz_references, reference_seeds},
        {"world", fuzz_world, absurd_village_seeds},
        {"check", fuzz_check, village_seeds},
    };
}

}  // namespace datscope::testing
