#include "libdat/check/portal_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "libdat/check/record_checker.hpp"
#include "libdat/records/limits.hpp"

namespace datscope {
namespace {

bool is_short(RecordId id) {
    return (id.value() & 0x00FF0000) == 0;
}

std::size_t short_position(RecordId id) {
    return id.top_byte() << 16 | (id.value() & 0xFFFF);
}

std::uint64_t count_leaves(const BspTree& tree) {
    return static_cast<std::uint64_t>(std::ranges::count_if(tree.nodes, &BspNode::is_leaf));
}

class PortalChecker : public RecordChecker {
public:
    PortalChecker(const DatFile& portal, const IdSet& ids, PortalFacts& facts, bool looks_like_retail)
        : RecordChecker(portal, looks_like_retail), ids_(ids), facts_(facts) {}

    void check(const Entry& entry) {
        count(Figure::portal_entries);
        if (is_motion_table(DatKind::portal, entry.id)) return check_as<MotionTable>(entry);
        switch (type_of(DatKind::portal, entry.id)) {
            case RecordType::gfxobj: return check_as<GfxObj>(entry, Figure::gfxobjs);
            case RecordType::setup: return check_as<Setup>(entry, Figure::setups);
            case RecordType::animation: return check_as<Animation>(entry, Figure::animations);
            case RecordType::environment: return check_as<Environment>(entry, Figure::environments);
            case RecordType::scene: return check_as<Scene>(entry, Figure::scenes);
            case RecordType::degrade_table: return check_as<DegradeTable>(entry, Figure::degrade_tables);
            case RecordType::region: return check_region(entry);
            default: return verify(entry);
        }
    }

private:
    template <class Record>
    void check_as(const Entry& entry, Figure figure) {
        count(figure);
        check_as<Record>(entry);
    }

    template <class Record>
    void check_as(const Entry& entry) {
        Record& record = std::get<Record>(records_);
        if (!read(entry, record)) return;
        references_.clear();
        add_references(record, Closure::physics, references_);
        check_references(entry.id, references_, [this](const Reference& named) { return ids_.contains(named.id); });
        if constexpr (requires { take_note_of(record); }) take_note_of(record);
    }

    void check_region(const Entry& entry) {
        Region region;
        if (read(entry, region) && entry.id == region_id) facts_.region = std::move(region);
    }

    void check_item_count(RecordId record, std::size_t items, const char* what) {
        if (items <= max_record_items) return;
        report(record, Severity::note, Cause::over_limit,
               fmt::format("it has {} {}, and the limit is {}; the other tools do not use it", items, what,
                           max_record_items));
    }

    void check_mesh_size(const GfxObj& record) {
        if (record.physics_bsp.nodes.empty()) return;
        const BspNode& root = record.physics_bsp.nodes.front();
        // The sphere of a leaf without polygons means nothing.
        if (root.is_leaf() && root.polygon_count == 0) return;
        if (root.sphere.radius > max_mesh_radius) {
            report(record.id, Severity::note, Cause::over_limit,
                   fmt::format("its collision mesh has a radius of {:g} m, and the limit is {:g} m", root.sphere.radius,
                               max_mesh_radius));
        }
    }

    void take_note_of(const GfxObj& record) {
        check_mesh_size(record);
        if ((record.flags & GfxObj::has_physics) != 0) count(Figure::gfxobjs_with_physics);
        count(Figure::gfxobj_physics_polygons, record.physics_polygons.polygons.size());
        count(Figure::gfxobj_drawing_polygons, record.drawing_polygons.polygons.size());
        for (const BspNode& node : record.physics_bsp.nodes) {
            if (node.is_leaf()) count(Figure::gfxobj_physics_leaves);
            if (node.is_leaf() && node.solid) count(Figure::gfxobj_solid_leaves);
        }
    }

    void take_note_of(const Setup& record) {
        if (!record.cylspheres.empty()) count(Figure::setups_with_cylspheres);
        check_item_count(record.id, record.parts.size(), "parts");
        check_item_count(record.id, record.cylspheres.size(), "cylspheres");
        check_item_count(record.id, record.spheres.size(), "spheres");
    }

    void take_note_of(const Scene& record) { check_item_count(record.id, record.objects.size(), "objects"); }

    void take_note_of(const Environment& record) {
        CellStructPolygons& shapes = facts_.environments[record.id.value()];
        for (const CellStruct& shape : record.cell_structs) {
            count(Figure::cell_structs);
            count(Figure::cell_struct_physics_polygons, shape.physics_polygons.polygons.size());
            count(Figure::cell_struct_physics_leaves, count_leaves(shape.physics_bsp));

            std::vector<std::uint16_t> ids;
            ids.reserve(shape.drawing_polygons.polygons.size());
            for (const Polygon& polygon : shape.drawing_polygons.polygons) ids.push_back(polygon.id);
            std::ranges::sort(ids);
            shapes.try_emplace(shape.id, std::move(ids));
        }
    }

    const IdSet& ids_;
    PortalFacts& facts_;
    // Kept from record to record for their storage.
    std::tuple<GfxObj, Setup, Animation, Environment, Scene, DegradeTable, MotionTable> records_;
    References references_;
};

}  // namespace

IdSet::IdSet(std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
        if (is_short(entry.id)) {
            const std::size_t position = short_position(entry.id);
            if (position >= short_ids_.size()) short_ids_.resize((position | 0xFFFF) + 1);
            short_ids_[position] = true;
        } else {
            long_ids_.push_back(entry.id);
        }
    }
}

bool IdSet::contains(RecordId id) const {
    if (!is_short(id)) return std::ranges::binary_search(long_ids_, id);
    return short_position(id) < short_ids_.size() && short_ids_[short_position(id)];
}

void PortalFacts::add(PortalFacts&& more) {
    environments.merge(more.environments);
    if (more.region) region = std::move(more.region);
}

CheckTally check_portal_records(const DatFile& portal, std::span<const Entry> entries, const IdSet& ids,
                                PortalFacts& facts, bool looks_like_retail) {
    PortalChecker checker(portal, ids, facts, looks_like_retail);
    for (const Entry& entry : entries) checker.check(entry);
    return std::move(checker.tally);
}

}  // namespace datscope
