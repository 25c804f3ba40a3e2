#include "libphysics/check/derived_figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "libdat/support/text.hpp"
#include "libphysics/check/tallies.hpp"
#include "libphysics/geometry/shape_distances.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {
namespace {

constexpr std::string_view scenery_tests =
    "winniegreene/lifestone 4f04208, tests/Lifestone.Data.Tests/Scenery/SceneryConformanceTests.cs";
constexpr std::string_view scenery_sweep =
    "winniegreene/lifestone 4f04208, tests/Lifestone.Data.Tests/Scenery/SceneryWorldSweepTests.cs";
constexpr std::string_view object_notes = "winniegreene/lifestone 310a092, docs/objects.md";
constexpr std::string_view solid_statics_test = "dereth-network/dereth, its test of where statics are solid";
constexpr std::string_view interior_locations = "winniegreene/lifestone 28ce32c, InteriorLocations.cs";
constexpr std::string_view portal_sweep =
    "winniegreene/lifestone 4f04208, tests/Lifestone.Data.Tests/Cells/CellExhaustiveTests.cs";

using Rejections = std::vector<std::pair<SceneryTest, std::uint64_t>>;

std::string rejections_text(const Rejections& counts) {
    return joined(counts, ", ",
                  [](const auto& count) { return fmt::format("{} {}", name_of(count.first), count.second); });
}

/// Those of the tally's that were published.
std::string rejections_text(Rejections published, const SceneryTally& tally) {
    for (auto& [test, count] : published) count = tally.rejected[static_cast<std::size_t>(test)];
    return rejections_text(published);
}

bool has_floor_at(const Room& room, const DVec3& point) {
    constexpr double ankle = 0.05, head = 1.7;
    const auto is_floor = [&](const SurfacePoint& at) {
        return at.normal.z > 0 && std::abs(at.point.z - point.z) <= ankle;
    };
    return room.holds(point + DVec3(0, 0, ankle)) && room.holds(point + DVec3(0, 0, head)) &&
           std::ranges::any_of(vertical_crossings(walls_of(room), point), is_floor);
}

/// Each method adds the published figures of one sort, and works ours out.
class Derivation {
public:
    Derivation(const World& world, const CheckReport& report) : world_(world), report_(report) {}

    void scenery(std::uint16_t landblock, std::uint64_t tried, std::uint64_t placed,
                 const Rejections& rejections = {}) {
        const LandblockId block(landblock);
        const std::string subject = "scenery_of:" + to_string(block);
        SceneryTally tally;
        tally.count(world_, *world_.structure(block));
        add({subject, "tried", std::to_string(tried), scenery_tests, std::to_string(tally.tried)}, {block});
        add({subject, "placed", std::to_string(placed), scenery_tests, std::to_string(tally.placed)}, {block});
        if (rejections.empty()) return;
        add({subject, "by_rejection", rejections_text(rejections), scenery_tests, rejections_text(rejections, tally)},
            {block});
    }

    void outdoor_objects(std::uint16_t town, std::size_t published) {
        const std::vector<LandblockId> around = with_neighbours({LandblockId(town)});
        std::size_t count = 0;
        for (const LandblockId block : around) count += world_.objects(block)->objects.size() - furniture_in(block);
        add({"objects_of:" + to_string(LandblockId(town)), "outdoors_in_3_by_3", std::to_string(published),
             object_notes, std::to_string(count)},
            around);
    }

    void furniture(std::uint16_t dungeon, std::size_t published) {
        const LandblockId block(dungeon);
        add({"objects_of:" + to_string(block), "interior", std::to_string(published), object_notes,
             std::to_string(furniture_in(block))},
            {block});
    }

    void placed_scenery(std::size_t number, std::uint32_t model, std::uint32_t only_cell) {
        const auto text = [](RecordId id, const std::vector<CellId>& cells) {
            return fmt::format("{} in {}", to_string(id), joined(cells, " "));
        };
        const LandblockId block = CellId(only_cell).landblock();
        std::string derived = "no such object";
        std::size_t next = 0;
        for (const auto built = world_.objects(block); const Object& object : built->objects) {
            if (object.kind == ObjectKind::scenery && next++ == number) derived = text(object.model_id, object.cells);
        }
        add({"scenery_of:" + to_string(block), fmt::format("placed[{}]", number),
             text(RecordId(model), {CellId(only_cell)}), solid_statics_test, derived},
            {block});
    }

    void floor(std::uint32_t cell, const DVec3& point) { room_fact(CellId(cell), "has_floor_at", point, has_floor_at); }

    void outside(std::uint32_t cell, const DVec3& point) {
        room_fact(CellId(cell), "does_not_hold", point,
                  [](const Room& room, const DVec3& at) { return !room.holds(at); });
    }

    void whole_world(const SurveyOptions& options, CheckDepth depth) {
        SceneryTally scenery;
        PortalTally portals;
        const bool is_swept = depth == CheckDepth::thorough && report_.has_every_landblock();
        if (is_swept) sweep(options, scenery, portals);
        const auto add_of_world = [&](const char* subject, const char* fact, std::string published,
                                      std::string_view source, std::string derived) {
            figures.push_back({subject, fact, std::move(published), source,
                               is_swept ? std::optional(std::move(derived)) : std::nullopt, true});
        };
        using enum SceneryTest;
        const Rejections rejections{{building, 13'165}, {slope, 861'409}, {model, 0}, {within_block, 3'619}};
        add_of_world("scenery_of:*", "placed", "3786622", scenery_sweep, std::to_string(scenery.placed));
        add_of_world("scenery_of:*", "by_rejection", rejections_text(rejections), scenery_sweep,
                     rejections_text(rejections, scenery));
        add_of_world("room:*", "portals_with_their_room_on_the_flagged_side", "1867699", portal_sweep,
                     std::to_string(portals.with_room_on_flagged_side));
        add_of_world("room:*", "mutual_exact_portals_that_coincide_within_5_mm", "1706795", portal_sweep,
                     std::to_string(portals.exact_and_coinciding));
    }

    std::vector<DerivedFigure> figures;

private:
    void add(DerivedFigure figure, const std::vector<LandblockId>& needed) {
        const auto is_whole = [&](LandblockId block) {
            return std::ranges::binary_search(report_.present_landblocks, block) &&
                   !std::ranges::binary_search(report_.incomplete_landblocks, block);
        };
        if (!std::ranges::all_of(needed, is_whole)) figure.derived.reset();
        figures.push_back(std::move(figure));
    }

    std::size_t furniture_in(LandblockId block) const {
        return static_cast<std::size_t>(
            std::ranges::count(world_.objects(block)->objects, ObjectKind::interior, &Object::kind));
    }

    void room_fact(CellId cell, std::string_view fact, const DVec3& point, bool (*holds)(const Room&, const DVec3&)) {
        const std::shared_ptr<const LandblockStructure> block = world_.structure(cell.landblock());
        const Room* room = block->room(cell);
        const char* derived = room == nullptr ? "no such room" : holds(*room, point) ? "true" : "false";
        add({"room:" + to_string(cell), fmt::format("{} ({}, {}, {})", fact, point.x, point.y, point.z), "true",
             interior_locations, derived},
            {block->id});
    }

    void sweep(const SurveyOptions& options, SceneryTally& scenery, PortalTally& portals) const {
        survey(report_.present_landblocks, options, [&](std::span<const LandblockId> landblocks) -> Delivery {
            SceneryTally more_scenery;
            PortalTally more_portals;
            for (const LandblockId id : landblocks) {
                const std::shared_ptr<const LandblockStructure> block = world_.structure(id);
                more_scenery.count(world_, *block);
                more_portals.count(*block);
            }
            return [&scenery, &portals, more_scenery, more_portals] {
                scenery.add(more_scenery);
                portals.add(more_portals);
            };
        });
    }

    const World& world_;
    const CheckReport& report_;
};

}  // namespace

std::vector<DerivedFigure> derive_figures(const World& world, const CheckReport& report, const SurveyOptions& options,
                                          CheckDepth depth) {
    using enum SceneryTest;
    Derivation derive(world, report);
    derive.scenery(0xA9B3, 328, 136,
                   {{frequency, 87},
                    {weenie, 64},
                    {landblock, 30},
                    {road, 5},
                    {building, 3},
                    {slope, 3},
                    {model, 0},
                    {within_block, 0}});
    derive.scenery(0xA9B4, 46, 0);

    derive.outdoor_objects(0xA9B4, 622);
    derive.outdoor_objects(0xC6A9, 860);
    derive.outdoor_objects(0x7D64, 587);
    derive.outdoor_objects(0xDE51, 2136);
    derive.outdoor_objects(0xA1A4, 719);
    derive.furniture(0x0163, 576);
    derive.furniture(0x0188, 644);
    derive.furniture(0x01E3, 791);

    derive.placed_scenery(25, 0x02000258, 0xA9B30014);
    derive.placed_scenery(165, 0x020014A2, 0xC5F00037);
    derive.placed_scenery(82, 0x0200035F, 0x84CE003F);

    derive.floor(0x00070143, {70, -60, 0.005});
    derive.floor(0x016301AC, {140, -40, 0});
    derive.floor(0x016C01BC, {49.206, -31.935, 0.005});
    derive.floor(0x01880307, {30, -70, 0});
    derive.floor(0x01E3033D, {161, -150, 0});
    derive.floor(0xA9B40163, {100, 36, 94});
    derive.floor(0xA9B40100, {88.8429, 131.542, 66});
    derive.outside(0x018A024F, {120, -79.9, 0.05});

    derive.whole_world(options, depth);
    return std::move(derive.figures);
}

}  // namespace datscope
