#include "libdat/references/presentation.hpp"

#include <algorithm>
#include <array>

#include "datscope/dat/record_type.hpp"
#include "libdat/records/hooks.hpp"
#include "libdat/records/reader.hpp"

namespace datscope {
namespace {

void add(RecordId id, References& found) {
    if (id) found.push_back({id, DatKind::portal, Role::presentation});
}

/// A list whose items each hold one id, with `before` and `after` other bytes around it.
void read_id_list(Reader& in, const char* field, std::size_t before, std::size_t after, References& found) {
    for (std::size_t left = in.count(field, before + 4 + after); left > 0; --left) {
        in.skip(before, field);
        add(in.id(field), found);
        in.skip(after, field);
    }
}

void read_surface(Reader& in, References& found) {
    constexpr std::uint32_t textured = 0x6;
    if ((in.u32("surface type") & textured) == 0) return;
    add(in.id("texture"), found);
    add(in.id("palette"), found);
}

void read_surface_texture(Reader& in, References& found) {
    in.skip(9, "header");
    read_id_list(in, "images", 0, 0, found);
}

void read_render_surface(Reader& in, References& found) {
    constexpr std::uint32_t indexed_8_bit = 41, indexed_16_bit = 101;
    in.skip(16, "header");
    const std::uint32_t format = in.u32("pixel format");
    in.skip_list(1, "pixels");
    if (format == indexed_8_bit || format == indexed_16_bit) add(in.id("palette"), found);
}

void read_particle_emitter(Reader& in, References& found) {
    in.skip(16, "header");
    add(in.id("particle model"), found);
    add(in.id("hardware particle model"), found);
}

void read_physics_script(Reader& in, References& found) {
    in.skip(4, "id");
    for (std::size_t left = in.count("script steps", 16); left > 0; --left) {
        in.skip(8, "start time");
        add(read_hook(in).reference, found);
    }
}

void read_physics_script_table(Reader& in, References& found) {
    in.skip(4, "id");
    for (std::size_t left = in.count("script kinds", 8); left > 0; --left) {
        in.skip(4, "script kind");
        read_id_list(in, "scripts", 4, 0, found);
    }
}

void read_sound_table(Reader& in, References& found) {
    in.skip(4, "id");
    // Each node comes before its children, so a count of those still to come does the work of a recursion.
    for (std::uint64_t pending = 1; pending > 0 && !in.failed(); --pending) {
        in.skip(4, "sound kind");
        read_id_list(in, "sounds", 0, 12, found);
        pending += in.count("child nodes", 12);
    }
}

struct TypeReader {
    std::string_view type;
    void (*read)(Reader&, References&);
};

constexpr std::array<TypeReader, 7> readers{{
    {"surface", read_surface},
    {"surfacetexture", read_surface_texture},
    {"rendersurface", read_render_surface},
    {"particleemitter", read_particle_emitter},
    {"physicsscript", read_physics_script},
    {"physicsscripttable", read_physics_script_table},
    {"soundtable", read_sound_table},
}};

auto reader_of(RecordId id) {
    return std::ranges::find(readers, type_name(DatKind::portal, id), &TypeReader::type);
}

}  // namespace

bool is_presentation_record(RecordId id) {
    return reader_of(id) != readers.end();
}

Result<References> presentation_references(RecordId id, ByteView bytes) {
    References found;
    Reader in(bytes);
    if (const auto reader = reader_of(id); reader != readers.end()) reader->read(in, found);
    if (in.failed()) return in.error(DatKind::portal, id);
    return found;
}

}  // namespace datscope
