// The Region and its Scenes (docs/model/dat-format.md section 5).
#include "libdat/records/bodies.hpp"

namespace datscope {
namespace {

static_assert(sizeof(LandDefs) == 32, "it is read as it is stored");

constexpr std::size_t scene_object_size = 76;

/// Calls `read_item` for each item of a list.
template <class ReadItem>
void for_list(Reader& in, const char* field, std::size_t least_size, const ReadItem& read_item) {
    for (std::size_t left = in.count(field, least_size); left > 0 && !in.failed(); --left) read_item();
}

/// Reads the parts that physics does not need, keeping only the ids in them.
class OtherParts {
public:
    OtherParts(Reader& in, std::vector<RecordId>& references) : in_(in), references_(references) {}

    void calendar() {
        in_.skip(20, "calendar");
        in_.string("calendar's year name");
        named_items(8, "times of day");
        named_items(0, "days of the week");
        named_items(4, "seasons");
    }

    void sky(bool with_scripts) {
        in_.skip(16, "sky");
        for_list(in_, "day group count", 16, [&] {
            in_.skip(4, "day group");
            in_.string("day group name");
            for_list(in_, "sky object count", 32, [&] { ids_within(24, with_scripts ? 2 : 1, 4, "sky object"); });
            for_list(in_, "sky time count", 48, [&] {
                in_.skip(44, "sky time");
                for_list(in_, "sky replacement count", 24, [&] { ids_within(4, 1, 16, "sky replacement"); });
            });
        });
    }

    void sounds() {
        for_list(in_, "sound table count", 8, [&] {
            ids_within(0, 1, 0, "sound table");
            in_.skip_list(20, "ambient sounds");
        });
    }

    /// False for a type whose layout is unknown, after which nothing can be read.
    bool land_surface() {
        if (in_.u32("land surface type") != 0) return false;
        in_.skip(4, "land texture size");
        for (int i = 0; i < 3; ++i) for_list(in_, "alpha map count", 8, [&] { ids_within(4, 1, 0, "alpha map"); });
        for_list(in_, "terrain texture count", 44, [&] {
            ids_within(4, 1, 32, "terrain texture");
            ids_within(0, 1, 0, "detail texture");
        });
        return true;
    }

    void misc() {
        ids_within(4, 2, 4, "map images");
        ids_within(0, 2, 0, "map models");
    }

private:
    void named_items(std::size_t size_before_name, const char* field) {
        for_list(in_, field, size_before_name + 2, [&] {
            in_.skip(size_before_name, field);
            in_.string(field);
        });
    }

    void ids_within(std::size_t bytes_before, int count, std::size_t bytes_after, const char* field) {
        in_.skip(bytes_before, field);
        for (int i = 0; i < count; ++i) {
            if (const RecordId id = in_.id(field)) references_.push_back(id);
        }
        in_.skip(bytes_after, field);
    }

    Reader& in_;
    std::vector<RecordId>& references_;
};

void read_region(Reader& in, Region& record, bool sky_has_scripts) {
    record.other_references.clear();
    OtherParts others(in, record.other_references);

    record.number = in.u32("region number");
    record.version = in.u32("version");
    record.name = in.string("name");
    record.land_defs = in.value<LandDefs>("land definitions");
    record.height_table = in.value<std::array<float, 256>>("height table");
    others.calendar();
    record.parts_mask = in.u32("parts mask");
    if ((record.parts_mask & Region::has_sky) != 0) others.sky(sky_has_scripts);
    if ((record.parts_mask & Region::has_sound) != 0) others.sounds();

    record.scene_types.resize((record.parts_mask & Region::has_scene_types) != 0 ? in.count("scene type count", 8) : 0);
    for (SceneType& type : record.scene_types) {
        type.sound_index = in.i32("sound index");
        in.values(type.scenes, in.u32("scene count"), "scenes");
    }
    record.terrain_types.resize(in.count("terrain type count", 12));
    for (TerrainType& type : record.terrain_types) {
        type.name = in.string("terrain name");
        type.color = in.u32("terrain color");
        in.values(type.scene_types, in.u32("scene type count"), "scene types");
    }

    if (!others.land_surface()) return in.skip_rest();
    if ((record.parts_mask & Region::has_misc) != 0) others.misc();
}

bool read_to_the_end(const Reader& in) {
    return !in.failed() && in.remaining() == 0;
}

}  // namespace

void read_body(Reader& in, Region& record) {
    Reader again = in;
    read_region(in, record, true);
    if (read_to_the_end(in) && !record.terrain_types.empty()) return;

    // Before August 2012 a sky object had no script id, and nothing says which layout a record has. Reading the wrong
    // one can also seem to work, by meeting empty lists and then an unknown land surface.
    Region older;
    older.id = record.id;
    read_region(again, older, false);
    if (!read_to_the_end(again) || (read_to_the_end(in) && older.terrain_types.empty())) return;
    record = std::move(older);
    in = again;
}

RecordId Region::scene_at(LandblockId block, int column, int row, TerrainWord word) const {
    if (word.terrain_type() >= terrain_types.size()) return {};
    const std::vector<std::int32_t>& choices = terrain_types[word.terrain_type()].scene_types;
    if (word.scene_type() >= choices.size()) return {};
    const auto scene_type = static_cast<std::uint32_t>(choices[word.scene_type()]);
    if (scene_type >= scene_types.size() || scene_types[scene_type].scenes.empty()) return {};

    const std::vector<RecordId>& scenes = scene_types[scene_type].scenes;
    const auto x = static_cast<std::uint32_t>(8 * block.x() + column);
    const auto y = static_cast<std::uint32_t>(8 * block.y() + row);
    const std::uint32_t pick = y * (712977289U * x + 1813693831U) - 1109124029U * x + 2139937281U;
    return scenes[static_cast<std::size_t>(std::uint64_t{pick} * scenes.size() >> 32)];
}

void read_body(Reader& in, Scene& record) {
    record.objects.resize(in.count("object count", scene_object_size));
    for (SceneObject& object : record.objects) {
        object.model = in.id("model");
        object.frame = in.frame("frame");
        object.frequency = in.f32("frequency");
        object.displace_x = in.f32("displacement");
        object.displace_y = in.f32("displacement");
        object.min_scale = in.f32("least scale");
        object.max_scale = in.f32("greatest scale");
        object.max_rotation = in.f32("greatest rotation");
        object.min_slope = in.f32("least slope");
        object.max_slope = in.f32("greatest slope");
        object.align = in.u32("align") != 0;
        object.orient = in.u32("orient") != 0;
        object.weenie = in.u32("weenie") != 0;
    }
}

}  // namespace datscope
