// tools/viewer/src/scene_data.ts declares what is written here.
#include "tools/scene/page.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "datscope/physics/geometry.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {
namespace {

constexpr std::string_view scene_slot = "{{scene}}";

std::string_view form_name(MeshForm form) {
    switch (form) {
        case MeshForm::box: return "box";
        case MeshForm::round: return "round";
        case MeshForm::polygons: break;
    }
    return "polygons";
}

void write_facts(JsonWriter& json, const Facts& facts) {
    json.key("facts").begin_array();
    for (const Fact& fact : facts) json.begin_array().value(fact.key).value(fact.value).end_array();
    json.end_array();
}

void write_layers(JsonWriter& json) {
    json.key("layers").begin_object();
    for (std::size_t index = 0; index < layer_count; ++index) {
        const LayerStyle& style = style_of(static_cast<Layer>(index));
        json.key(style.name).begin_object().field("label", style.label);
        json.field("color", fmt::format("#{:06X}", style.color)).field("opacity", style.opacity).end_object();
    }
    json.end_object();
}

/// Polygons are most of a page, and share most of their corners.
void write_mesh(JsonWriter& json, const SceneMesh& mesh) {
    std::vector<Vec3> vertices;
    std::map<std::array<float, 3>, std::size_t> positions;
    json.field("form", form_name(mesh.form)).key("polygons").begin_array();
    for (const ScenePolygon& polygon : mesh.polygons) {
        json.begin_array().value(polygon.id);
        for (const Vec3& corner : polygon.corners) {
            const auto [known, is_new] = positions.try_emplace({corner.x, corner.y, corner.z}, vertices.size());
            if (is_new) vertices.push_back(corner);
            json.value(known->second);
        }
        json.end_array();
    }
    json.end_array().field("vertices", vertices);
    if (!mesh.volume.empty()) json.field("volume", mesh.volume);
}

void write_item(JsonWriter& json, const SceneItem& item, const Vec3& corner) {
    json.field("kind", item.kind).field("id", item.id).field("cell", item.cell).field("corner", corner);
    json.field("origin", item.origin).field("teleloc", item.teleloc).field("cells", item.cells);
    write_facts(json, item.facts);
    json.objects("pieces", item.pieces, [&](const ScenePiece& piece) {
        json.field("mesh", piece.mesh).field("layer", style_of(piece.layer).name).field("origin", piece.frame.origin);
        if (piece.frame.rotation != Quat{}) json.field("rotation", piece.frame.rotation);
        if (piece.scale != Vec3{1, 1, 1}) json.field("scale", piece.scale);
        write_facts(json, piece.facts);
    });
}

void write_note(JsonWriter& json, const SceneNote& note) {
    json.field("group", note.group).field("severity", note.severity).field("title", note.title);
    json.field("text", note.text).field("teleloc", note.teleloc).field("subject", note.subject);
    write_facts(json, note.facts);
    json.objects("marks", note.marks, [&](const SceneMark& mark) {
        json.field("item", mark.item).field("label", mark.label).field("framed", mark.framed);
        if (mark.color) json.field("color", style_of(*mark.color).name);
    });
}

void write_run(JsonWriter& json, const CollisionScene& scene, const SceneRun& run) {
    json.field("name", run.name).field("body", run.body).key("moments").begin_array();
    for (const auto& [seconds, cell, origin] : run.moments) {
        json.begin_array().value(seconds).value(narrow(wide(origin) + wide(scene.corner_of(cell.landblock()))));
        json.value(cell.is_indoor()).end_array();
    }
    json.end_array().objects("events", run.events, [&](const SceneRun::Event& event) {
        json.field("seconds", event.seconds).field("note", event.note);
    });
}

std::string to_json(const CollisionScene& scene) {
    JsonWriter json;
    json.begin_object().field("title", scene.title).field("floor_z", floor_z);
    json.field("landblock", scene.items.empty() ? LandblockId() : scene.items.front().landblock);
    write_layers(json);
    json.objects("meshes", scene.meshes, [&](const SceneMesh& mesh) { write_mesh(json, mesh); });
    json.objects("items", scene.items,
                 [&](const SceneItem& item) { write_item(json, item, scene.corner_of(item.landblock)); });
    json.objects("notes", scene.notes, [&](const SceneNote& note) { write_note(json, note); });
    json.objects("runs", scene.runs, [&](const SceneRun& run) { write_run(json, scene, run); });
    json.field("opening_note", scene.opening_note).field("left_out", scene.left_out).end_object();
    return json.take_text();
}

}  // namespace

std::string to_page(const CollisionScene& scene) {
    const std::string_view around = viewer_template();
    const std::size_t slot = around.find(scene_slot);
    std::string page(around.substr(0, slot));
    // Only a '<' can end a script element or change how it is read, and JSON has that only inside strings.
    for (const char byte : to_json(scene)) {
        if (byte == '<') {
            page += "\\u003C";
        } else {
            page += byte;
        }
    }
    return page.append(around.substr(slot + scene_slot.size()));
}

}  // namespace datscope::tools
