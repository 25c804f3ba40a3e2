#include "libphysics/world/pose_store.hpp"

#include <algorithm>
#include <ranges>

namespace datscope {
namespace {

/// Null if the table gives no pose (docs/model/server.md 2.1).
const MotionData* resting_cycle(const MotionTable& table, std::uint32_t wanted) {
    if (table.default_cycle(table.default_style) == nullptr) return nullptr;
    const bool is_at_peace = table.default_cycle(motion_command::non_combat) != nullptr;
    const std::uint32_t style = is_at_peace ? motion_command::non_combat : table.default_style;
    if (const MotionData* cycle = table.cycle(style, wanted)) return cycle;
    if (const MotionData* cycle = table.cycle(table.default_style, wanted)) return cycle;
    return table.default_cycle(style);
}

/// Where the clip starts to play, in an Animation of at least one frame.
std::uint32_t first_frame_of(const MotionClip& clip, std::size_t frame_count) {
    const auto last = static_cast<std::int64_t>(frame_count) - 1;
    const std::int64_t low = std::min<std::int64_t>(clip.low, last);
    const std::int64_t high = std::max(clip.high < 0 ? last : std::min<std::int64_t>(clip.high, last), low);
    // The client would read before its first frame.
    return static_cast<std::uint32_t>(std::max<std::int64_t>(clip.rate < 0 ? high : low, 0));
}

void take_pose_of_setup(const Model& model, std::int32_t placement, RestPose& pose) {
    if (model.setup && model.pose_source != PoseSource::default_animation) {
        const Pose* placed = model.setup->placement(placement);
        if (placed == nullptr) placed = model.setup->placement(Placement::default_key);
        if (placed != nullptr) pose.part_frames = placed->part_frames;
        return;
    }
    if (model.setup) pose.animation = model.setup->default_animation;
    for (const ModelPart& part : model.parts) {
        if (part.pose) pose.part_frames.push_back(*part.pose);
    }
}

}  // namespace

const RestPose& PoseStore::pose_by_table(RecordId table_id, std::uint32_t command) {
    const auto [known, is_new] = by_table_.try_emplace({table_id, command});
    RestPose& pose = known->second;
    if (!is_new || !table_id) return pose;

    const std::optional<MotionTable> table = records_.read_motion_table(table_id);
    pose.lacks_table = !table;
    const MotionData* cycle = table ? resting_cycle(*table, command) : nullptr;
    if (cycle == nullptr) return pose;
    for (const MotionClip& clip : cycle->clips | std::views::reverse) {
        std::optional<Animation> animation = records_.read_animation(clip.animation);
        if (!animation || animation->frames.empty()) continue;
        pose.animation = clip.animation;
        pose.animation_frame = first_frame_of(clip, animation->frames.size());
        pose.part_frames = std::move(animation->frames[pose.animation_frame].part_frames);
        break;
    }
    return pose;
}

const RestPose& PoseStore::rest_pose(const Model& model, const PoseRequest& request) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = by_model_.find({model.id, request}); known != by_model_.end()) return known->second;
    RestPose pose = pose_by_table(request.motion_table, request.command);
    pose.request = request;
    if (!pose.animation) take_pose_of_setup(model, request.placement, pose);
    return by_model_.emplace(std::pair(model.id, request), std::move(pose)).first->second;
}

}  // namespace datscope
