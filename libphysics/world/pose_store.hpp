// The poses of a server's objects, each worked out once.
#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "datscope/physics/rest_pose.hpp"
#include "libphysics/world/model_store.hpp"

namespace datscope {

/// The part of a World behind `rest_pose`.
class PoseStore {
public:
    explicit PoseStore(ModelStore& records) : records_(records) {}

    const RestPose& rest_pose(const Model& model, const PoseRequest& request);

private:
    /// Without the part frames if the table gives no pose.
    const RestPose& pose_by_table(RecordId table, std::uint32_t command);

    ModelStore& records_;
    std::mutex mutex_;
    std::map<std::pair<RecordId, std::uint32_t>, RestPose> by_table_;
    std::map<std::pair<RecordId, PoseRequest>, RestPose> by_model_;
};

}  // namespace datscope
