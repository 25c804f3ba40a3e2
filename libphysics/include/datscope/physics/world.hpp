// The collision world of a DAT pair, perhaps with a server's objects in it.
#pragma once

#include <memory>
#include <vector>

#include "datscope/dat/dat_file.hpp"
#include "datscope/physics/landblock.hpp"

namespace datscope {

class Population;
struct PoseRequest;
struct ServerSetting;

/// Loads what a question needs and no more. Any number of threads may use one World.
///
/// A record that cannot be read counts as absent, and is reported to `problems()`. Models and room shapes are prepared
/// once and last as long as the World; landblocks are kept in a cache of bounded size, and last while they are held.
class World {
public:
    explicit World(DatPair dats);
    /// With the objects that a server spawns (population.hpp).
    World(DatPair dats, ServerSetting server);
    ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    const DatPair& dats() const;
    const ServerSetting& server() const;
    /// Null without a server.
    const Population* population() const;
    ProblemSink& problems() const;
    /// Reports a fault that nobody has swept the retail files for. In a pair that looks like them it becomes a note.
    void report_unswept(Problem problem) const;
    bool looks_like_retail() const;
    /// The same files with a `problems()` of their own and no server: for a glance at landblocks that the question is
    /// not about.
    const World& aside() const;

    /// Every landblock with a record in the cell file, ascending. This walks the file's whole directory.
    Result<std::vector<LandblockId>> landblocks() const;

    std::shared_ptr<const LandblockStructure> structure(LandblockId id) const;
    std::shared_ptr<const LandblockObjects> objects(LandblockId id) const;
    std::shared_ptr<const LandblockLists> lists(LandblockId id) const;
    /// As `objects`, but not kept: for a survey that visits each landblock once.
    LandblockObjects build_objects(LandblockId id) const;

    // Each of these is null if the record is absent or unreadable. Only the latter is reported here, since whether
    // absence is a fault depends on who names the record.

    /// A GfxObj or a Setup. A top byte of 0 means that Setup.
    const Model* model(RecordId id) const;
    const PartMesh* part_mesh(RecordId gfxobj) const;
    const RoomShape* room_shape(RecordId environment, std::uint32_t cell_struct) const;
    const Scene* scene(RecordId id) const;
    const Region* region() const;

    /// `model` is one of this World's, and the pose lasts as long.
    const RestPose& rest_pose(const Model& model, const PoseRequest& request) const;

    /// How many portal records have been parsed so far.
    std::uint64_t portal_records_parsed() const;

private:
    friend const struct ModelOutline* outline_in(const World& world, RecordId model);

    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace datscope
