// What the formats pair does not hold. The conformance suite `records` covers what it does.
#include "datscope/dat/parse.hpp"

#include <limits>

#include "libdat/records/reader.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/record_bytes.hpp"
#include "tests/support/stored_bytes.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using u8 = std::uint8_t;
using u16 = std::uint16_t;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr RecordId gfxobj_id(0x01000001);
constexpr LandblockId block(0x1010);

template <class Record>
Result<Record> through_bytes(const Record& record) {
    return parse<Record>(record.id, to_bytes(record));
}

GfxObj crate() {
    return WorldBuilder().box({0, 0, 0}, {1, 1, 1});
}

Environment room_shape() {
    return {{RecordId(0x0D000001)}, {room_struct({{0, 0, 0}, {4, 4, 3}}, {{{1, 0, 0}, {2, 0, 2}}})}};
}

Bytes tag(std::string_view name) {
    return {name.rbegin(), name.rend()};
}

/// A GfxObj without vertices or polygons, whose physics or drawing tree is `tree`.
Result<GfxObj> with_tree(std::uint32_t flags, const Bytes& tree) {
    const Bytes mesh = packed(u8{0}, tree);
    const Bytes rest = flags == GfxObj::has_physics ? packed(mesh, Vec3()) : packed(Vec3(), mesh);
    return parse<GfxObj>(gfxobj_id, packed(gfxobj_id, flags, u8{0}, 1, 0, rest));
}

Bytes repeated(const Bytes& piece, std::size_t times) {
    Bytes bytes;
    for (std::size_t i = 0; i < times; ++i) bytes.insert(bytes.end(), piece.begin(), piece.end());
    return bytes;
}

Bytes region_bytes(const Bytes& sky_objects, const Bytes& land_surface) {
    const Bytes sky = packed(0.0, 0.0, 1, 1.0F, 0, sky_objects, 0);
    const Bytes one_terrain_type = packed(1, 0, 0xFF00FF00, 0);
    return packed(region_id, 1, 3, 0, LandDefs(), Bytes(1024), Bytes(36), Region::has_sky, sky, one_terrain_type,
                  land_surface);
}

TEST_CASE("compressed counts and packed ids are read in each of their lengths") {
    const Bytes bytes{0x7F, 0x81, 0x2C, 0xC0, 0x00, 0x02, 0x41, 0x34, 0x12, 0x01, 0x80, 0x78, 0x56};
    Reader in(bytes);
    CHECK(in.compressed_uint("one") == 127);
    CHECK(in.compressed_uint("two") == 300);
    CHECK(in.compressed_uint("four") == 0x4102);
    CHECK(in.packed_id("short", 0x01000000) == RecordId(0x01001234));
    CHECK(in.packed_id("long", 0x01000000) == RecordId(0x01015678));
    CHECK(in.remaining() == 0);
}

TEST_CASE("a string is Windows-1252, loses one closing NUL and is padded") {
    const Bytes bytes = packed(u16{4}, Bytes{'A', 0xE9, 0x80, 0}, Bytes{0xCD, 0xCD}, 7);
    Reader in(bytes);
    CHECK(in.string("name") == "A\xC3\xA9\xE2\x82\xAC");
    CHECK(in.u32("next") == 7);
}

TEST_CASE("a failure names the offset and the field, and later ones do not replace it") {
    const Bytes bytes(6);
    Reader in(bytes);
    in.u32("first");
    CHECK(in.u32("second") == 0);
    in.u32("third");
    const std::string message = in.error(DatKind::portal, gfxobj_id).value().message;
    CHECK(message.find("byte 4") != std::string::npos);
    CHECK(message.find("second") != std::string::npos);
}

TEST_CASE("a vertex array of any type but 1 is unknown") {
    const int type = GENERATE(0, 2, 3, -1);
    CHECK(outcome(parse<GfxObj>(gfxobj_id, packed(gfxobj_id, 0, u8{0}, type, 0, Vec3()))) == "unknown_vertex_type");

    Bytes environment = to_bytes(room_shape());
    constexpr std::size_t type_offset = 24;
    std::memcpy(&environment.at(type_offset), &type, sizeof(type));
    CHECK(outcome(parse<Environment>(room_shape().id, environment)) == "unknown_vertex_type");
}

TEST_CASE("childless tags are read in a drawing tree, and case matters") {
    const auto drawn_as = [](const char* name) {
        return with_tree(GfxObj::has_drawing, packed(tag(name), Plane(), Sphere{{}, 2}, 0));
    };
    for (const char* name : {"BpIn", "Bpnn", "BPOL", "BPFL"}) CHECK(drawn_as(name)->drawing_bsp.node_count == 1);
    for (const char* name : {"bpIn", "BPol", "leaf"}) CHECK(outcome(drawn_as(name)) == "unknown_bsp_tag");
}

TEST_CASE("a tree may be 10,000 levels deep and no more") {
    const auto physics = [](std::size_t levels) {
        return with_tree(GfxObj::has_physics, packed(repeated(packed(tag("BPnn"), Plane()), levels - 1), tag("LEAF"), 0,
                                                     0, Sphere(), 0, repeated(packed(Sphere()), levels - 1)));
    };
    const auto drawing = [](std::size_t levels) {
        return with_tree(GfxObj::has_drawing, packed(repeated(packed(tag("BpIN"), Plane()), levels - 1), tag("LEAF"), 0,
                                                     repeated(packed(Sphere(), 0), levels - 1)));
    };
    CHECK(physics(BspTree::max_depth).value().physics_bsp.nodes.size() == BspTree::max_depth);
    CHECK(drawing(BspTree::max_depth).value().drawing_bsp.node_count == BspTree::max_depth);
    CHECK(outcome(physics(BspTree::max_depth + 1)) == "bsp_too_deep");
    CHECK(outcome(drawing(BspTree::max_depth + 1)) == "bsp_too_deep");
}

TEST_CASE("normals of length 0 and UV indices past a vertex's list are no damage") {
    const auto vertex = [](u16 id, Vec3 position) { return packed(id, u16{0}, position, Vec3()); };
    const Bytes vertices = packed(1, 3, vertex(0, {}), vertex(1, {1, 0, 0}), vertex(2, {0, 1, 0}));
    const Bytes polygon = packed(u16{0}, u8{3}, u8{0}, 0, -1, u16{0}, u16{1}, u16{2}, Bytes{9, 9, 9});
    const Bytes bytes = packed(gfxobj_id, GfxObj::has_drawing, u8{0}, vertices, Vec3(), u8{1}, polygon, tag("LEAF"), 0);
    CHECK(parse<GfxObj>(gfxobj_id, bytes).value().drawing_polygons.corners.size() == 3);
}

TEST_CASE("only physics and portal polygons need their vertices, and need them finite") {
    GfxObj model = crate();
    model.vertices.push_back({900, {nan, 0, infinity}});
    model.drawing_polygons.corners.at(0) = 900;
    model.drawing_polygons.corners.at(1) = 901;
    model.sort_center.x = nan;
    model.physics_bsp.nodes.back().sphere.radius = nan;
    CHECK(outcome(through_bytes(model)) == "ok");
    model.physics_polygons.corners.back() = 900;
    CHECK(outcome(through_bytes(model)) == "not_finite");
    model.physics_polygons.corners.back() = 901;
    CHECK(outcome(through_bytes(model)) == "missing_vertex");

    Environment environment = room_shape();
    CellStruct& shape = environment.cell_structs.at(0);
    REQUIRE(shape.portal_polygons.at(0) == shape.drawing_polygons.polygons.at(0).id);
    shape.vertices.push_back({900, {0, -infinity, 0}});
    shape.drawing_polygons.corners.at(0) = 900;
    CHECK(outcome(through_bytes(environment)) == "not_finite");
    shape.drawing_polygons.corners.at(0) = 901;
    CHECK(outcome(through_bytes(environment)) == "missing_vertex");
}

TEST_CASE("a portal list and a room's physics leaves name polygons that exist") {
    Environment environment = room_shape();
    SECTION("portal list") {
        environment.cell_structs.at(0).portal_polygons.at(0) = 900;
    }
    SECTION("leaf") {
        environment.cell_structs.at(0).physics_bsp.polygons.at(0) = 900;
    }
    CHECK(outcome(through_bytes(environment)) == "missing_polygon");
}

TEST_CASE(
    "a frame that is not finite costs a cell its record only if it is the cell's own, and none need be of unit "
    "length") {
    const auto outcomes = [](const Frame& frame) {
        const RecordBase info{block.info_record()}, room{block.record(CellId::first_room)};
        return std::vector{
            outcome(through_bytes(LandBlockInfo{info, 0, {{gfxobj_id, frame}}})),
            outcome(through_bytes(LandBlockInfo{info, 0, {}, {{gfxobj_id, frame}}})),
            outcome(through_bytes(EnvCell{room, 0, {}, {}, 0, frame})),
            outcome(through_bytes(EnvCell{room, 0, {}, {}, 0, {}, {}, {}, {{gfxobj_id, frame}}})),
        };
    };
    CHECK(outcomes({{}, {2, 0, 0, 0}}) == std::vector<std::string>(4, "ok"));
    const std::vector<std::string> only_the_cell{"ok", "ok", "not_finite", "ok"};
    CHECK(outcomes({{0, 0, infinity}, {}}) == only_the_cell);
    CHECK(outcomes({{}, {1, 0, 0, nan}}) == only_the_cell);
}

TEST_CASE("a Region whose sky objects lack the script id is read at the second try") {
    const Bytes land_surface = packed(0, 0, 0, 0, 0, 0);
    const Bytes model = packed(Bytes(24), gfxobj_id);
    const Bytes object = GENERATE_REF(packed(model, 0, 0), packed(model, 0));
    const Region region = parse<Region>(region_id, region_bytes(packed(2, object, object), land_surface)).value();
    CHECK(region.trailing_bytes == 0);
    CHECK(region.terrain_types.size() == 1);
    CHECK(region.other_references == std::vector{gfxobj_id, gfxobj_id});
}

TEST_CASE("a Region is read up to a land surface of another type, without complaint") {
    const Region region = parse<Region>(region_id, region_bytes(packed(0), packed(1, Bytes(13, 0xFF)))).value();
    CHECK(region.trailing_bytes == 0);
    CHECK(region.terrain_types.at(0).color == 0xFF00FF00);
}

TEST_CASE("frames without parts cannot be so many that they fill the memory") {
    const RecordId id(0x03000001);
    CHECK(outcome(parse<Animation>(id, packed(id, 0, 0, INT32_MAX))) == "short_record");
    CHECK(outcome(parse<Animation>(id, packed(id, 0, INT32_MAX, 1, 0))) == "short_record");
}

TEST_CASE("parsing over an earlier record leaves nothing of it") {
    const DatPair dats = formats_pair();
    for (const DatKind dat : {DatKind::portal, DatKind::cell}) {
        std::map<RecordType, AnyRecord> earlier;
        for (const auto entries = dats.file(dat).entries().value(); const Entry& entry : entries) {
            const Bytes bytes = bytes_of(dats.file(dat), entry);
            const Result<AnyRecord> fresh = parse_any(dat, entry.id, bytes);
            if (!fresh) continue;
            AnyRecord& reused = earlier.try_emplace(type_of(dat, entry.id), *fresh).first->second;
            REQUIRE(std::visit([&](auto& record) { return parse_into(record, entry.id, bytes).has_value(); }, reused));
            if (to_bytes(reused) != to_bytes(*fresh)) FAIL(to_string(entry.id));
        }
    }
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
