#include "tools/scene/glb.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tools/json/printable.hpp"

// Only tinygltf's header is needed, which is all that some platforms' packages have.
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#include <tiny_gltf.h>

namespace datscope::tools {
namespace {

using tinygltf::Value;

static_assert(std::endian::native == std::endian::little, "glTF's buffers are copied from memory");

/// A quarter turn about x. It mirrors nothing, so polygons keep their winding.
std::array<float, 3> y_up(const Vec3& v) {
    return {v.x, v.z, 0 - v.y};
}

std::vector<double> translation(const Vec3& point, const Vec3& parent = {}) {
    const std::array<float, 3> to = y_up(point);
    const std::array<float, 3> from = y_up(parent);
    return {double{to[0]} - from[0], double{to[1]} - from[1], double{to[2]} - from[2]};
}

/// glTF's colours are linear. Rounding hides the last bits of `pow`, which differ between platforms.
double linear_channel(std::uint32_t color, int shift) {
    const double srgb = (color >> shift & 0xFFU) / 255.0;
    const double linear = srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4);
    return std::round(linear * 1e4) / 1e4;
}

Value text(const std::string& bytes) {
    return Value(printable(bytes));
}

void add_facts(Value::Object& extras, const Facts& facts) {
    for (const Fact& fact : facts) extras[fact.key] = text(fact.value);
}

/// " part 0", " portal 2"
std::string name_ending(const ScenePiece& piece) {
    return piece.facts.empty() ? " polygons" : " " + piece.facts.front().key + " " + piece.facts.front().value;
}

template <class T>
int append(std::vector<T>& list, T element) {
    list.push_back(std::move(element));
    return static_cast<int>(list.size() - 1);
}

class GlbWriter {
public:
    explicit GlbWriter(const CollisionScene& scene) : scene_(&scene) {}

    std::string write() {
        std::map<LandblockId, std::vector<int>> landblocks;
        for (const SceneItem& item : scene_->items) landblocks[item.landblock].push_back(add_item(item));
        tinygltf::Node root;
        root.name = printable(scene_->title);
        if (Value::Object extras = scene_extras(); !extras.empty()) root.extras = Value(std::move(extras));
        for (auto& [id, items] : landblocks) {
            tinygltf::Node node;
            node.name = "landblock " + to_string(id);
            node.translation = translation(scene_->corner_of(id));
            node.extras = Value(Value::Object{{"landblock", text(to_string(id))}});
            node.children = std::move(items);
            root.children.push_back(append(model_.nodes, std::move(node)));
        }
        model_.scenes.emplace_back().nodes = {append(model_.nodes, std::move(root))};
        model_.defaultScene = 0;
        model_.asset.version = "2.0";
        model_.asset.generator = "datscope";

        std::ostringstream bytes;
        tinygltf::TinyGLTF().WriteGltfSceneToStream(&model_, bytes, /*prettyPrint=*/false, /*writeBinary=*/true);
        return std::move(bytes).str();
    }

private:
    Value::Object scene_extras() const {
        Value::Object extras;
        Value::Array left_out;
        for (const std::string& line : scene_->left_out) left_out.push_back(text(line));
        if (!left_out.empty()) extras["left_out"] = Value(std::move(left_out));
        Value::Array notes;
        for (const SceneNote& note : scene_->notes) {
            Value::Object fields;
            add_facts(fields, note.facts);
            add_facts(fields, {{"kind", note.group}, {"title", note.title}, {"text", note.text}});
            if (!note.severity.empty()) fields["severity"] = text(note.severity);
            if (!note.teleloc.empty()) fields["teleloc"] = text(note.teleloc);
            if (note.subject) fields["node"] = Value(item_nodes_.at(*note.subject));
            notes.emplace_back(std::move(fields));
        }
        if (!notes.empty()) extras["notes"] = Value(std::move(notes));
        return extras;
    }

    int add_item(const SceneItem& item) {
        Value::Object extras{{"kind", text(item.kind)}, {"id", text(item.id)}};
        add_facts(extras, item.facts);
        if (item.cell) extras["cell"] = text(to_string(item.cell));
        if (!item.teleloc.empty()) extras["teleloc"] = text(item.teleloc);
        Value::Array cells;
        for (const CellId cell : item.cells) cells.push_back(text(to_string(cell)));
        if (!cells.empty()) extras["cells"] = Value(std::move(cells));

        const std::string name = printable(item.kind + " " + item.id);
        tinygltf::Node node;
        if (item.pieces.size() == 1) {
            node = node_of(item.pieces.front(), {}, std::move(extras));
        } else {
            node.translation = translation(item.origin);
            node.extras = Value(std::move(extras));
            for (const ScenePiece& piece : item.pieces) {
                tinygltf::Node child = node_of(piece, item.origin, {{"id", text(item.id)}});
                child.name = name + name_ending(piece);
                node.children.push_back(append(model_.nodes, std::move(child)));
            }
        }
        node.name = name;
        return item_nodes_.emplace_back(append(model_.nodes, std::move(node)));
    }

    tinygltf::Node node_of(const ScenePiece& piece, const Vec3& parent, Value::Object extras) {
        tinygltf::Node node;
        node.mesh = mesh_of(piece);
        node.translation = translation(piece.frame.origin, parent);
        if (const Quat& turn = piece.frame.rotation; turn != Quat{}) {
            const std::array<float, 3> axis = y_up({turn.x, turn.y, turn.z});
            node.rotation = {axis[0], axis[1], axis[2], turn.w};
        }
        if (piece.scale != Vec3{1, 1, 1}) node.scale = {piece.scale.x, piece.scale.z, piece.scale.y};
        add_facts(extras, piece.facts);
        extras["layer"] = text(std::string(style_of(piece.layer).name));
        node.extras = Value(std::move(extras));
        return node;
    }

    /// A glTF mesh includes its material, so one of ours that is used in two layers gives two, on the same vertices.
    int mesh_of(const ScenePiece& piece) {
        const auto [known, is_new] = meshes_.try_emplace({piece.mesh, piece.layer});
        if (is_new) {
            tinygltf::Mesh mesh;
            mesh.name = scene_->meshes[piece.mesh].name;
            mesh.primitives = {primitive_of(piece.mesh)};
            mesh.primitives.front().material = material_of(piece.layer);
            known->second = append(model_.meshes, std::move(mesh));
        }
        return known->second;
    }

    /// It has no normals, which tells a reader to shade it flat.
    const tinygltf::Primitive& primitive_of(std::uint32_t mesh) {
        const auto [known, is_new] = primitives_.try_emplace(mesh);
        if (!is_new) return known->second;
        std::vector<std::array<float, 3>> positions;
        std::vector<std::uint32_t> indices;
        for (const ScenePolygon& polygon : scene_->meshes[mesh].polygons) {
            const auto first = static_cast<std::uint32_t>(positions.size());
            for (const Vec3& corner : polygon.corners) positions.push_back(y_up(corner));
            for (std::uint32_t i = first + 2; i < positions.size(); ++i)
                indices.insert(indices.end(), {first, i - 1, i});
        }
        tinygltf::Accessor bounded =
            accessor_of(positions, TINYGLTF_TYPE_VEC3, TINYGLTF_COMPONENT_TYPE_FLOAT, TINYGLTF_TARGET_ARRAY_BUFFER);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const auto [least, most] = std::ranges::minmax(positions, {}, [&](const auto& at) { return at[axis]; });
            bounded.minValues.push_back(least[axis]);
            bounded.maxValues.push_back(most[axis]);
        }
        tinygltf::Primitive& primitive = known->second;
        primitive.mode = TINYGLTF_MODE_TRIANGLES;
        primitive.attributes["POSITION"] = append(model_.accessors, std::move(bounded));
        primitive.indices =
            append(model_.accessors, accessor_of(indices, TINYGLTF_TYPE_SCALAR, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                                                 TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER));
        return primitive;
    }

    template <class T>
    tinygltf::Accessor accessor_of(const std::vector<T>& values, int type, int component_type, int target) {
        model_.buffers.resize(1);
        std::vector<unsigned char>& data = model_.buffers.front().data;
        tinygltf::BufferView view;
        view.buffer = 0;
        view.byteOffset = data.size();
        view.byteLength = values.size() * sizeof(T);
        view.target = target;
        const auto* bytes = reinterpret_cast<const unsigned char*>(values.data());
        data.insert(data.end(), bytes, bytes + view.byteLength);

        tinygltf::Accessor accessor;
        accessor.bufferView = append(model_.bufferViews, std::move(view));
        accessor.count = values.size();
        accessor.type = type;
        accessor.componentType = component_type;
        return accessor;
    }

    int material_of(Layer layer) {
        const auto [known, is_new] = materials_.try_emplace(layer);
        if (is_new) {
            const LayerStyle& style = style_of(layer);
            tinygltf::Material material;
            material.name = style.name;
            material.emissiveFactor = {0, 0, 0};
            material.pbrMetallicRoughness.metallicFactor = 0;
            material.pbrMetallicRoughness.baseColorFactor = {linear_channel(style.color, 16),
                                                             linear_channel(style.color, 8),
                                                             linear_channel(style.color, 0), style.opacity};
            if (style.opacity < 1) material.alphaMode = "BLEND";
            // A room's polygons face inwards, so without their backs it can be seen into from outside.
            material.doubleSided = layer != Layer::room;
            known->second = append(model_.materials, std::move(material));
        }
        return known->second;
    }

    const CollisionScene* scene_;
    tinygltf::Model model_;
    std::vector<int> item_nodes_;
    std::map<std::pair<std::uint32_t, Layer>, int> meshes_;
    std::map<std::uint32_t, tinygltf::Primitive> primitives_;
    std::map<Layer, int> materials_;
};

}  // namespace

std::string to_glb(const CollisionScene& scene) {
    return GlbWriter(scene).write();
}

}  // namespace datscope::tools
