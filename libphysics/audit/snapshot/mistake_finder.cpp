#include "libphysics/audit/snapshot/mistake_finder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "libdat/support/text.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "libphysics/geometry/point_index.hpp"

namespace datscope {
namespace {

using Sort = MistakeFinder::Sort;

Sort own_sort(const Object& object) {
    return static_cast<Sort>(object.kind);
}

Sort shape_sort(const Object& object) {
    return dat_object_kinds.size() + own_sort(object);
}

const Frame* room_frame(const LandblockStructure& block, const Object& object) {
    const Room* room = block.room(object.home);
    return room != nullptr ? &room->frame.frame() : nullptr;
}

/// What a client centred on `center` has for a frame of `block`, relative to that landblock as a line's frames are.
Frame mistaken(const Mistake& mistake, Frame frame, const Frame* room, LandblockId block, LandblockId center) {
    if (mistake.kind != FindingKind::axes_swapped) return mistake.make(frame, room);
    frame = mistake.make({to_center_frame(frame.origin, block, center), frame.rotation}, room);
    return {from_center_frame(frame.origin, block, center), frame.rotation};
}

/// A part of something at `from`, once that is at `to`.
Frame carried(const Frame& part, const Frame& from, const Frame& to) {
    const auto [w, x, y, z] = from.rotation;
    const Quat relative = compose(Transform({{}, {w, -x, -y, -z}}), {{}, part.rotation}).rotation;
    return compose(Transform(to), {narrow(Transform(from).in(wide(part.origin))), relative});
}

/// The landblock's objects that the lines could be about. Those of the server's objects do not come here.
struct Candidates {
    explicit Candidates(const SuspectLines& lines) : block(*lines.block.structure) {
        std::set<RecordId> models;
        for (const SnapshotObject& line : lines.objects) models.insert(line.model);
        const bool could_be_any = std::ranges::any_of(lines.objects, &SnapshotObject::from_shapes);
        for (const Object& object : lines.block.objects) {
            if (object.kind == ObjectKind::server) continue;
            if (could_be_any || models.contains(object.model_id)) objects.emplace_back(object);
        }
    }

    const LandblockStructure& block;
    std::vector<std::reference_wrapper<const Object>> objects;
};

/// Objects and their shapes as a client with one mistake, or with none, would write them.
class Renderings {
public:
    struct Rendering {
        const Object* object;
        std::optional<Shape> shape;  ///< Retail's. Nothing for the object's own frame.
        Frame frame;

        Sort sort() const { return shape ? shape_sort(*object) : own_sort(*object); }
    };

    Renderings(const Candidates& candidates, const Mistake* mistake, LandblockId center)
        : index_(render(candidates, mistake, center)) {}

    const Rendering* of_own_frame(const SnapshotObject& line) const {
        return find(group_of(line.model), line.frame,
                    [&](const Rendering& rendering) { return same_frame(rendering.frame, line.frame); });
    }

    const Rendering* of(const Shape& written) const {
        return find(group_of(written), pose_of(written), [&](const Rendering& rendering) {
            Shape shape = *rendering.shape;
            shape.frame = rendering.frame;
            return same_shape(shape, written);
        });
    }

private:
    std::vector<GroupedPoint> render(const Candidates& candidates, const Mistake* mistake, LandblockId center) {
        std::vector<GroupedPoint> points;
        for (const Object& object : candidates.objects) {
            const auto make = [&](const Frame& frame) {
                return mistake == nullptr ? frame
                                          : mistaken(*mistake, frame, room_frame(candidates.block, object),
                                                     object.landblock(), center);
            };
            const auto add = [&](const std::optional<Shape>& shape, const Frame& frame) {
                const Frame pose = !shape || shape->type == ShapeSource::bsp ? frame : Frame{frame.origin};
                points.push_back({shape ? group_of(*shape) : group_of(object.model_id), pose_point(pose)});
                renderings_.push_back({&object, shape, frame});
            };
            const Frame own = make(object.frame.frame());
            add(std::nullopt, own);
            for (const Shape& shape : shapes_of(object)) {
                // The mistake may be in how a shape is written, or in the frame that it was built from.
                add(shape, make(shape.frame));
                if (mistake != nullptr) add(shape, carried(shape.frame, object.frame.frame(), own));
            }
        }
        return points;
    }

    template <class Fits>
    const Rendering* find(std::uint64_t group, const Frame& pose, const Fits& fits) const {
        int tries_left = 64;  // Only copies come in greater numbers.
        const auto found = index_.nearest({group, pose_point(pose)}, pose_tolerance,
                                          [&](std::size_t at) { return fits(renderings_[at]) || --tries_left < 0; });
        return found && fits(renderings_[found->index]) ? &renderings_[found->index] : nullptr;
    }

    std::vector<Rendering> renderings_;
    PointIndex index_;
};

/// Makes each when it is first needed.
class RenderingsByMistake {
public:
    explicit RenderingsByMistake(const SuspectLines& lines)
        : candidates_(lines), faithful(candidates_, nullptr, candidates_.block.id) {}

    const Renderings& under(std::size_t index, LandblockId center) {
        const Mistake& mistake = all_mistakes()[index];
        if (mistake.kind != FindingKind::axes_swapped) center = candidates_.block.id;
        if (made_.size() > most_kept) made_.clear();
        return made_.try_emplace({index, center}, candidates_, &mistake, center).first->second;
    }

private:
    static constexpr std::size_t most_kept = 64;

    Candidates candidates_;
    std::map<std::pair<std::size_t, LandblockId>, Renderings> made_;

public:
    const Renderings faithful;
};

std::string affected_text(std::span<const std::uint64_t> frames) {
    const auto sum = [&](std::size_t first, std::size_t count) {
        return std::reduce(&frames[first], &frames[first] + count);
    };
    const std::size_t kinds = dat_object_kinds.size();
    std::vector<std::string> parts;
    for (const auto& [count, what] :
         {std::pair(sum(0, kinds), "object"), {sum(kinds, kinds), "shape"}, {frames.back(), "room"}}) {
        if (count > 0) parts.push_back(fmt::format("{} {}{}", count, what, count == 1 ? "" : "s"));
    }
    if (parts.size() > 2) parts = {parts[0] + ", " + parts[1], parts[2]};
    return joined(parts, " and ");
}

}  // namespace

std::array<std::vector<MistakeFinder::Evidence>, MistakeFinder::room_sort + 1> MistakeFinder::no_evidence() {
    std::array<std::vector<Evidence>, room_sort + 1> evidence;
    evidence.fill(std::vector<Evidence>(all_mistakes().size()));
    return evidence;
}

void MistakeFinder::contradict(Sort sort, const std::function<bool(const Mistake&)>& would_show) {
    for (std::size_t index = 0; index < all_mistakes().size(); ++index) {
        bool& is_contradicted = evidence_[sort][index].is_contradicted;
        is_contradicted = is_contradicted || would_show(all_mistakes()[index]);
    }
}

void MistakeFinder::see_right(Sort sort, const Frame& frame, const Frame* room) {
    contradict(sort, [&](const Mistake& mistake) { return !same_frame(mistake.make(frame, room), frame); });
}

/// A client may have made the mistake in writing the shape, or in the frame that it was built from.
void MistakeFinder::see_right(const Object& object, const Shape& shape, const Frame* room) {
    const Frame& own = object.frame.frame();
    const auto shows = [&](const Frame& frame) {
        return shape.type == ShapeSource::bsp ? !same_frame(frame, shape.frame)
                                              : !same_point(frame.origin, shape.frame.origin);
    };
    contradict(shape_sort(object), [&](const Mistake& mistake) {
        return shows(mistake.make(shape.frame, room)) && shows(carried(shape.frame, own, mistake.make(own, room)));
    });
}

void MistakeFinder::see_right(const LandblockStructure& block, const Object& object, const Witnessed& seen) {
    if (object.kind == ObjectKind::server) return;
    const Frame* room = room_frame(block, object);
    if (seen.frame) see_right(own_sort(object), object.frame.frame(), room);
    if (!seen.shapes) return;
    for (const Shape& shape : shapes_of(object)) see_right(object, shape, room);
}

void MistakeFinder::see_right(const Room& room) {
    see_right(room_sort, room.frame.frame(), nullptr);
}

void MistakeFinder::weigh(const SuspectLines& lines) {
    const LandblockStructure& block = *lines.block.structure;
    for (const SnapshotCell& line : lines.cells) {
        const Room* room = block.room(line.cell);
        if (room == nullptr) continue;
        ++wrong_frames_;
        for (std::size_t index = 0; index < all_mistakes().size(); ++index) {
            const Frame frame = mistaken(all_mistakes()[index], room->frame.frame(), nullptr, block.id, line.center);
            if (same_frame(frame, line.frame)) ++evidence_[room_sort][index].explained;
        }
    }
    if (lines.objects.empty()) return;

    RenderingsByMistake renderings(lines);
    for (const SnapshotObject& line : lines.objects) {
        const auto weigh_one = [&](Sort first_sort, const auto& find_in) {
            if (const Renderings::Rendering* right = find_in(renderings.faithful)) {
                const Frame* room = room_frame(block, *right->object);
                return right->shape ? see_right(*right->object, *right->shape, room)
                                    : see_right(right->sort(), right->frame, room);
            }
            if (first_sort == 0) ++wrong_frames_;
            for (std::size_t index = 0; index < all_mistakes().size(); ++index) {
                const auto sorts = std::span(evidence_).subspan(first_sort, dat_object_kinds.size());
                if (std::ranges::all_of(sorts,
                                        [&](const auto& by_mistake) { return by_mistake[index].is_contradicted; }))
                    continue;
                if (const auto* found = find_in(renderings.under(index, line.center)))
                    ++evidence_[found->sort()][index].explained;
            }
        };
        if (!line.from_shapes) weigh_one(0, [&](const Renderings& all) { return all.of_own_frame(line); });
        if (!line.shapes) continue;
        for (const Shape& shape : *line.shapes)
            weigh_one(dat_object_kinds.size(), [&](const Renderings& all) { return all.of(shape); });
    }
}

void MistakeFinder::conclude() {
    std::map<FindingKind, std::uint64_t> explained;
    std::map<FindingKind, std::uint64_t> frames_explained;
    for (Sort sort = 0; sort <= room_sort; ++sort) {
        const auto weight = [](const Evidence& evidence) { return evidence.is_contradicted ? 0 : evidence.explained; };
        const auto best = std::ranges::max_element(evidence_[sort], {}, weight);
        if (weight(*best) == 0) continue;
        made_[sort] = static_cast<std::size_t>(best - evidence_[sort].begin());
        const FindingKind kind = all_mistakes()[*made_[sort]].kind;
        explained[kind] = std::max(explained[kind], best->explained);
        if (sort < dat_object_kinds.size() || sort == room_sort) frames_explained[kind] += best->explained;
    }
    for (std::optional<std::size_t>& made : made_) {
        if (!made) continue;
        // One frame proves nothing, and among many wrong ones a few will fit by chance.
        const FindingKind kind = all_mistakes()[*made].kind;
        const bool could_be_chance =
            kind == FindingKind::rotation_conjugated && 2 * frames_explained[kind] < wrong_frames_;
        if (std::max(explained[kind], frames_explained[kind]) < 2 || could_be_chance) made.reset();
    }
}

void MistakeFinder::count_undone(const Mistake& mistake, Sort sort, bool is_new_line,
                                 const std::function<Finding()>& example) {
    Undone& undone = undone_[mistake.kind];
    if (undone.mistake == nullptr) undone = {.mistake = &mistake, .example = example()};
    ++undone.frames[sort];
    if (is_new_line) ++undone.lines;
}

std::uint64_t MistakeFinder::undo(const SuspectLines& lines) {
    if (std::ranges::none_of(made_, &std::optional<std::size_t>::has_value)) return 0;
    const auto example = [](Finding about, const Frame& retail, const Frame& client, std::uint64_t line) {
        about.retail.frame = retail;
        about.client.frame = client;
        about.details.push_back(line_detail(line));
        return about;
    };
    const LandblockStructure& block = *lines.block.structure;
    for (SnapshotCell& line : lines.cells) {
        const Room* room = block.room(line.cell);
        if (room == nullptr || !made_[room_sort]) continue;
        const Mistake& mistake = all_mistakes()[*made_[room_sort]];
        const Frame& retail = room->frame.frame();
        if (!same_frame(mistaken(mistake, retail, nullptr, block.id, line.center), line.frame)) continue;
        count_undone(mistake, room_sort, true,
                     [&] { return example(finding_about(*room, mistake.kind), retail, line.frame, line.line); });
        line.frame = retail;
    }

    std::uint64_t cells_taken = 0;
    RenderingsByMistake renderings(lines);
    for (SnapshotObject& line : lines.objects) {
        const Object* object = nullptr;
        const auto undo_one = [&](Frame& frame, const auto& find_in) {
            if (find_in(renderings.faithful) != nullptr) return;
            for (Sort sort = 0; sort < room_sort; ++sort) {
                const Renderings::Rendering* found =
                    made_[sort] ? find_in(renderings.under(*made_[sort], line.center)) : nullptr;
                if (found == nullptr || found->sort() != sort) continue;
                const Mistake& mistake = all_mistakes()[*made_[sort]];
                const Frame retail = found->shape ? found->shape->frame : found->object->frame.frame();
                count_undone(mistake, sort, std::exchange(object, found->object) == nullptr, [&] {
                    Finding finding = example(finding_about(*object, mistake.kind), retail, frame, line.line);
                    finding.id = line.id;
                    return finding;
                });
                frame = retail;
                return;
            }
        };
        if (!line.from_shapes) undo_one(line.frame, [&](const Renderings& all) { return all.of_own_frame(line); });

        for (Shape& shape : line.shapes ? std::span(*line.shapes) : std::span<Shape>()) {
            undo_one(shape.frame, [&](const Renderings& all) { return all.of(shape); });
        }
        if (object == nullptr || !line.cells || ascending_once(*line.cells) == object->cells) continue;
        line.cells.reset();
        ++cells_taken;
    }
    return cells_taken;
}

void MistakeFinder::report(const FindingSink& sink) {
    for (auto& [kind, undone] : undone_) {
        Finding& finding = undone.example;
        finding.message = fmt::format(fmt::runtime(undone.mistake->words), affected_text(undone.frames)) +
                          " The rest is judged as if that were mended.";
        finding.count = undone.lines;
        finding.size = static_cast<double>(undone.lines);
        sink(std::move(finding));
    }
}

}  // namespace datscope
