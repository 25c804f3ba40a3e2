#include "libphysics/audit/snapshot/pairing.hpp"

#include <algorithm>
#include <cmath>

#include "libphysics/audit/comparison.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "libphysics/geometry/point_index.hpp"

namespace datscope {
namespace {

constexpr std::uint64_t any_shape_group = std::uint64_t{0xFF} << 32;

bool kind_fits(const SnapshotObject& line, const Object& object) {
    return !line.kind || line.kind == object.kind;
}

bool same_but_for_place(Shape shape, const Shape& other) {
    shape.frame.origin = other.frame.origin;
    return same_shape(shape, other);
}

bool gives_no_finding(const SnapshotObject& line, const Object& object) {
    return has_same_pose(line, object) &&
           (!line.shapes || compare_shapes(blocking_shapes(object), *line.shapes).empty()) &&
           (!line.cells || !object.is_solid() || ascending_once(*line.cells) == object.cells);
}

/// The lines that say most go first, or a line that fits several objects could take the only one that fits another.
int detail_of(const SnapshotObject& line) {
    return (line.from_shapes ? 0 : 8) + (line.cells ? 4 : 0) + (line.kind ? 2 : 0) +
           (line.shapes || line.scale ? 1 : 0);
}

/// The points by which retail's objects are found.
class Anchors {
public:
    struct Anchor {
        std::size_t object;
        std::optional<Shape> shape;  ///< What a shape must be like to be found here. Nothing if any will do.
    };

    Anchors(std::span<const Object> objects, bool with_shapes) {
        for (std::size_t index = 0; index < objects.size(); ++index) {
            const Object& object = objects[index];
            first_.push_back(points.size());
            add(group_of(object.model_id), object.frame.frame(), {index});
            if (with_shapes) add_shapes(object, index);
        }
        first_.push_back(points.size());
    }

    void remove(std::size_t object, PointIndex& index) const {
        for (std::size_t anchor = first_[object]; anchor < first_[object + 1]; ++anchor) index.remove(anchor);
    }

    std::vector<GroupedPoint> points;
    std::vector<GroupedPoint> poses;  ///< The same, by `pose_point`.
    std::vector<Anchor> anchors;

private:
    void add(std::uint64_t group, const Frame& frame, const Anchor& anchor) {
        points.push_back({group, wide(frame.origin)});
        poses.push_back({group, pose_point(frame)});
        anchors.push_back(anchor);
    }

    void add_shapes(const Object& object, std::size_t index) {
        add(any_shape_group, object.frame.frame(), {index});
        for (const Shape& shape : shapes_of(object)) {
            add(group_of(shape), pose_of(shape), {index, shape});
            add(any_shape_group, shape.frame, {index});
            // A cylinder that stands in for a sphere has its base there.
            const Vec3 bottom = narrow(wide(shape.frame.origin) - DVec3(0, 0, shape.radius));
            if (shape.type == ShapeSource::sphere) add(any_shape_group, {bottom}, {index});
        }
    }

    std::vector<std::size_t> first_;  ///< Each object's first anchor, and the end.
};

/// How a pass compares places.
struct Lookup {
    bool wrapped = false;    ///< But for whole landblocks.
    bool any_shape = false;  ///< A shape stands where the object or one of its shapes does, whatever its type and size.
    bool posed = false;      ///< By rotation too, which tells apart the objects that share an origin.
};

/// How many objects of its kind and place a line may turn down in one round. Only copies come in such numbers.
constexpr int most_refusals = 64;

/// A point's place within whatever landblock it is over, measured from the nearest corner.
DVec3 wrapped(const DVec3& point) {
    return point - whole_landblocks(point);
}

class Pairer {
public:
    Pairer(RetailObjects retail, std::span<const SnapshotObject> lines)
        : retail_(retail),
          lines_(lines),
          anchors_(retail.objects, std::ranges::any_of(lines, &SnapshotObject::from_shapes)),
          pairs_(lines.size()) {
        for (std::size_t line = 0; line < lines.size(); ++line) left_.push_back(line);
        std::ranges::sort(left_, {}, [&](std::size_t line) { return std::pair(-detail_of(lines[line]), line); });
    }

    std::vector<Pair> run() {
        const auto faithful = [&](const SnapshotObject& line, std::size_t object) {
            return gives_no_finding(line, retail_.objects[object]);
        };
        const auto expected = [&](const SnapshotObject&, std::size_t object) { return retail_.is_expected(object); };
        const auto posed = [&](const SnapshotObject& line, std::size_t object) {
            return has_same_pose(line, retail_.objects[object]);
        };
        const auto turned_alike = [&](const SnapshotObject& line, std::size_t object) {
            return same_rotation(line.frame.rotation, retail_.objects[object].frame.rotation());
        };
        const auto solid = [&](const SnapshotObject&, std::size_t object) {
            return retail_.objects[object].is_solid();
        };

        take(Pass::same_place, {.posed = true}, {{expected, faithful}, {faithful}, {posed}});
        take(Pass::same_place, {}, {{}});
        refer_to_paired(Pass::duplicate, {});
        take(Pass::shifted, {.wrapped = true}, {{turned_alike, expected}, {turned_alike}, {}});
        take(Pass::same_place, {.any_shape = true}, {{solid}, {}});
        take(Pass::shifted, {.wrapped = true, .any_shape = true}, {{solid}, {}});
        take_nearest(true);
        take_nearest(false);
        refer_to_paired(Pass::shifted_copy, {.wrapped = true});
        return std::move(pairs_);
    }

private:
    /// All that an object must meet in one round of a pass.
    using Conditions = std::vector<std::function<bool(const SnapshotObject&, std::size_t object)>>;

    PointIndex make_index(Lookup lookup) const {
        if (!lookup.wrapped) return PointIndex(lookup.posed ? anchors_.poses : anchors_.points);
        std::vector<GroupedPoint> points = anchors_.points;
        for (GroupedPoint& anchor : points) anchor.point = wrapped(anchor.point);
        return PointIndex(points);
    }

    std::optional<Pair> find_at(const PointIndex& index, Lookup lookup, std::uint64_t group, const Frame& frame,
                                const PointIndex::Accept& accept) const {
        const DVec3 point = lookup.posed ? pose_point(frame) : wide(frame.origin);
        std::vector<DVec3> places{lookup.wrapped ? wrapped(point) : point};
        for (int axis = 0; axis < 2 && lookup.wrapped; ++axis) {
            // On the seam, the same place can have been wrapped to the other side.
            if (std::abs(places.front()[axis]) < landblock_size / 2 - length_tolerance) continue;
            for (DVec3 place : std::vector(places)) {
                place[axis] -= std::copysign(landblock_size, place[axis]);
                places.push_back(place);
            }
        }
        for (const DVec3& place : places) {
            if (const auto found =
                    index.nearest({group, place}, lookup.posed ? pose_tolerance : length_tolerance, accept)) {
                return Pair{Pass::none, anchors_.anchors[found->index].object,
                            whole_landblocks(point - anchors_.points[found->index].point)};
            }
        }
        return std::nullopt;
    }

    std::optional<Pair> find(const PointIndex& index, Lookup lookup, const SnapshotObject& line,
                             const Conditions& conditions) const {
        const auto search = [&](std::uint64_t group, const Frame& frame, const Shape* shape) -> std::optional<Pair> {
            int refusals = 0;
            const std::optional<Pair> pair = find_at(index, lookup, group, frame, [&](std::size_t at) {
                const auto& [object, wanted] = anchors_.anchors[at];
                if (!kind_fits(line, retail_.objects[object])) return false;
                const bool suits =
                    (!wanted || (lookup.posed ? same_shape(*shape, *wanted) : same_but_for_place(*shape, *wanted))) &&
                    std::ranges::all_of(conditions, [&](const auto& holds) { return holds(line, object); });
                return suits || ++refusals > most_refusals;  // Taking it ends the search.
            });
            return refusals > most_refusals ? std::nullopt : pair;
        };
        if (!line.from_shapes)
            return lookup.any_shape ? std::nullopt : search(group_of(line.model), line.frame, nullptr);
        for (const Shape& shape : *line.shapes) {
            if (const auto pair = search(lookup.any_shape ? any_shape_group : group_of(shape), pose_of(shape), &shape))
                return pair;
        }
        return std::nullopt;
    }

    bool record(std::size_t line, Pass pass, const std::optional<Pair>& found) {
        if (found) pairs_[line] = {pass, found->object, found->shift};
        return found.has_value();
    }

    /// Each round goes over all the lines that are left, so an earlier round's conditions are a preference.
    void take(Pass pass, Lookup lookup, const std::vector<Conditions>& rounds) {
        if (left_.empty()) return;
        PointIndex index = make_index(lookup);
        for (std::size_t object = 0; object < retail_.objects.size(); ++object) {
            if (retail_.seen[object].paired) anchors_.remove(object, index);
        }
        for (const Conditions& conditions : rounds) {
            for (const std::size_t line : left_) {
                if (!record(line, pass, find(index, lookup, lines_[line], conditions))) continue;
                retail_.seen[pairs_[line].object].paired = true;
                anchors_.remove(pairs_[line].object, index);
            }
            forget_paired_lines();
        }
    }

    /// After `take` with the same lookup, whatever a line still finds is paired already.
    void refer_to_paired(Pass pass, Lookup lookup) {
        if (left_.empty()) return;
        const PointIndex index = make_index(lookup);
        for (const std::size_t line : left_) record(line, pass, find(index, lookup, lines_[line], {}));
        forget_paired_lines();
    }

    /// With `alike`, a line of shapes is paired only with an object whose shapes are of the same sort.
    void take_nearest(bool alike) {
        if (left_.empty()) return;
        std::vector<GroupedPoint> line_points;
        for (const std::size_t index : left_) {
            const SnapshotObject& line = lines_[index];
            line_points.push_back(line.from_shapes ? shapes_point(*line.shapes, alike)
                                                   : GroupedPoint{group_of(line.model), wide(line.frame.origin)});
        }
        // No object can be taken twice: a round has only one of its two points.
        for (const bool by_shapes : {false, true}) {
            std::vector<GroupedPoint> points;
            std::vector<std::size_t> objects;
            for (std::size_t index = 0; index < retail_.objects.size(); ++index) {
                const Object& object = retail_.objects[index];
                if (retail_.seen[index].paired || (by_shapes && !object.is_solid())) continue;
                points.push_back(by_shapes ? shapes_point(shapes_of(object), alike)
                                           : GroupedPoint{group_of(object.model_id), wide(object.frame.origin())});
                objects.push_back(index);
            }
            const auto fits = [&](std::size_t line, std::size_t point) {
                return kind_fits(lines_[left_[line]], retail_.objects[objects[point]]);
            };
            for (const auto& [line, point] : pair_nearest_first(line_points, points, misplaced_reach, fits)) {
                pairs_[left_[line]] = {Pass::near, objects[point]};
                retail_.seen[objects[point]].paired = true;
            }
        }
        forget_paired_lines();
    }

    static GroupedPoint shapes_point(std::span<const Shape> shapes, bool alike) {
        std::uint64_t group = any_shape_group;
        for (const Shape& shape : shapes) group = alike ? std::min(group, group_of(shape)) : group;
        return {group, middle_of(shapes)};
    }

    void forget_paired_lines() {
        std::erase_if(left_, [&](std::size_t line) { return pairs_[line].pass != Pass::none; });
    }

    RetailObjects retail_;
    std::span<const SnapshotObject> lines_;
    Anchors anchors_;
    std::vector<Pair> pairs_;
    std::vector<std::size_t> left_;  ///< The lines that are still unpaired.
};

}  // namespace

bool RetailObjects::is_expected(std::size_t index) const {
    const Object& object = objects[index];
    return object.is_solid() && !object.leftover && std::ranges::count(loaded_kinds, object.kind) > 0;
}

bool has_same_pose(const SnapshotObject& line, const Object& object) {
    return line.from_shapes ||
           (same_frame(line.frame, object.frame.frame()) && (!line.scale || same_scale(*line.scale, object.scale)));
}

void settle_faithful_lines(RetailObjects retail, std::vector<SnapshotObject>& lines) {
    const PointIndex origins(Anchors(retail.objects, false).points);
    std::vector<SnapshotObject> unsettled;
    for (SnapshotObject& line : lines) {
        const auto find = [&](const PointIndex::Accept& accept) {
            return origins.nearest({group_of(line.model), wide(line.frame.origin)}, length_tolerance, accept);
        };
        const auto found = find([&](std::size_t object) { return kind_fits(line, retail.objects[object]); });
        if (found && !retail.seen[found->index].paired && gives_no_finding(line, retail.objects[found->index]) &&
            !find([&](std::size_t object) { return object != found->index; })) {
            retail.seen[found->index] = {true, true, line.shapes.has_value(), line.cells.has_value()};
        } else {
            unsettled.push_back(std::move(line));
        }
    }
    lines = std::move(unsettled);
}

std::vector<Pair> pair_lines(RetailObjects retail, std::span<const SnapshotObject> lines) {
    return Pairer(retail, lines).run();
}

std::uint64_t group_of(RecordId model) {
    return model_record(model).value();
}

std::uint64_t group_of(const Shape& shape) {
    return (static_cast<std::uint64_t>(shape.type) + 1) << 32 | shape.gfxobj.value();
}

DVec3 middle_of(std::span<const Shape> shapes) {
    DVec3 sum(0);
    for (const Shape& shape : shapes) sum += wide(shape.frame.origin);
    return shapes.empty() ? sum : sum / static_cast<double>(shapes.size());
}

}  // namespace datscope
