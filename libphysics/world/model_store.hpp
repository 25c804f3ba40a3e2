// The portal file's records, each parsed and prepared once.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "datscope/dat/dat_file.hpp"
#include "datscope/dat/motion_table.hpp"
#include "datscope/physics/model.hpp"
#include "datscope/physics/room.hpp"
#include "libphysics/world/lazy_table.hpp"
#include "libphysics/world/model_outline.hpp"

namespace datscope {

/// The part of a World that holds models. Its functions are those of World.
class ModelStore {
public:
    ModelStore(const DatPair& dats, ProblemSink& problems) : dats_(dats), problems_(problems) {}

    const Model* model(RecordId id);
    const ModelOutline* outline(RecordId id);
    const PartMesh* part_mesh(RecordId id);
    const RoomShape* room_shape(RecordId environment, std::uint32_t cell_struct);
    const Scene* scene(RecordId id);
    const Region* region();

    // These two are not kept. They give nothing for a record that is absent, unreadable or of another type.
    std::optional<MotionTable> read_motion_table(RecordId id);
    std::optional<Animation> read_animation(RecordId id);

    bool is_like_retail();
    void report_unswept(Problem problem);

    std::uint64_t records_parsed() const { return records_parsed_; }

private:
    template <class Record>
    std::optional<Record> read(RecordId id);
    template <class Record>
    bool read_into(Record& record, RecordId id, Bytes& buffer);

    std::optional<Model> prepare_gfxobj(RecordId id);
    std::optional<Model> prepare_setup(RecordId id);
    ModelPart prepare_part(RecordId named, RecordId owner);
    void pose_parts(Model& model);
    bool within_limit(RecordId id, std::size_t count, const char* what);

    const DatPair& dats_;
    ProblemSink& problems_;
    std::atomic<std::uint64_t> records_parsed_ = 0;
    std::once_flag compared_with_retail_;
    bool looks_like_retail_ = false;
    LazyTable<PartMesh> part_meshes_;
    /// Used again for each GfxObj, most of which is drawing data that is dropped. The table's lock guards them.
    GfxObj latest_gfxobj_;
    Bytes latest_gfxobj_bytes_;
    LazyTable<DegradeTable> degrade_tables_;
    LazyTable<std::vector<Frame>> first_frames_;
    LazyTable<Model> gfxobj_models_;
    LazyTable<Model> setup_models_;
    LazyTable<ModelOutline> gfxobj_outlines_;
    LazyTable<ModelOutline> setup_outlines_;
    LazyTable<std::map<std::uint32_t, RoomShape>> environments_;
    LazyTable<Scene> scenes_;
    LazyTable<Region> regions_;
};

}  // namespace datscope
