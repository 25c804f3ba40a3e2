#include "tools/json/world_json.hpp"

#include "datscope/physics/population.hpp"
#include "datscope/physics/registration.hpp"

namespace datscope::tools {
namespace {

using PolygonId = std::function<std::uint16_t(std::size_t)>;

void write_node_fields(JsonWriter& json, const BspNode& node, const PolygonId& polygon_id) {
    json.field("tag", node.tag);
    if (!node.is_leaf()) {
        json.field("plane", node.plane);
        if (polygon_id) json.field("sphere", node.tag == BspTag::PORT ? std::nullopt : std::optional(node.sphere));
        return;
    }
    json.field("index", node.leaf_index);
    if (!polygon_id) return;
    json.field("solid", node.solid).field("sphere", node.sphere).key("polygons").begin_array();
    for (std::size_t i = 0; i < node.polygon_count; ++i) json.value(polygon_id(node.first_polygon + i));
    json.end_array();
}

}  // namespace

void write_json(JsonWriter& json, const Shape& shape) {
    json.begin_object().field("type", shape.type).field("index", shape.index);
    if (shape.type == ShapeSource::bsp) {
        json.field("gfxobj", Hex{shape.gfxobj.value()}).field("frame", shape.frame).field("scale", shape.scale);
    } else if (shape.type == ShapeSource::cylsphere) {
        json.field("base", shape.frame.origin).field("radius", shape.radius).field("height", shape.height);
    } else {
        json.field("center", shape.frame.origin).field("radius", shape.radius);
    }
    json.end_object();
}

void write_object_fields(JsonWriter& json, const Object& object) {
    json.field("kind", object.kind)
        .field("index", object.index)
        .field("model", object.model_id)
        .field("cell", object.home)
        .field("frame", object.frame.frame())
        .field("scale", object.scale)
        .field("state", Hex{object.state})
        .field("solid", object.is_solid())
        .field("shape_source", object.source)
        .field("shapes", shapes_of(object))
        .field("registered_by", registration_volume(object))
        .field("cells", object.cells);
    if (object.leftover) json.field("leftover", true);
    if (object.second_building) json.field("second_building", true);
    if (object.weenie == nullptr) return;
    write_weenie_fields(json.field("guid", Hex{object.guid()}), *object.weenie);
    if (object.is_open()) json.field("open", object.is_open());
}

void write_weenie_fields(JsonWriter& json, const Weenie& weenie) {
    json.field("wcid", weenie.wcid).field("name", weenie.name);
}

void write_json(JsonWriter& json, const Object& object) {
    write_object_fields(json.begin_object(), object);
    json.end_object();
}

void write_face(JsonWriter& json, const FaceSet& set, const Face& face) {
    json.begin_object()
        .field("id", face.id)
        .field("sides", face.sides)
        .field("plane", face.has_plane ? std::optional(face.plane) : std::nullopt)
        .field("vertices", set.corners_of(face))
        .end_object();
}

void write_json(JsonWriter& json, const FaceSet& set) {
    json.begin_array();
    for (const Face& face : set.faces) write_face(json, set, face);
    json.end_array();
}

void write_bsp(JsonWriter& json, std::span<const BspNode> nodes, const PolygonId& polygon_id) {
    // A stack of our own, since a tree can be 10,000 deep.
    struct Step {
        const char* key;  ///< Null for the root.
        std::int32_t node;
    };
    constexpr std::int32_t end_of_node = -2;
    std::vector<Step> due{{nullptr, nodes.empty() ? BspNode::no_child : 0}};
    while (!due.empty()) {
        const Step step = due.back();
        due.pop_back();
        if (step.key != nullptr) json.key(step.key);
        if (step.node == end_of_node) {
            json.end_object();
        } else if (step.node == BspNode::no_child) {
            json.null();
        } else {
            const BspNode& node = nodes[static_cast<std::size_t>(step.node)];
            write_node_fields(json.begin_object(), node, polygon_id);
            due.push_back({nullptr, end_of_node});
            if (node.is_leaf()) continue;
            due.push_back({"negative", node.negative});
            due.push_back({"positive", node.positive});
        }
    }
}

void write_bsp(JsonWriter& json, const CollisionMesh& mesh) {
    write_bsp(json, mesh.nodes, [&mesh](std::size_t at) { return mesh.faces[mesh.leaf_faces[at]].id; });
}

}  // namespace datscope::tools
