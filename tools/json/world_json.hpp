// The pieces of the collision world as JSON, the same in every tool.
#pragma once

#include <functional>

#include "datscope/physics/landblock.hpp"
#include "tools/json/json_writer.hpp"

namespace datscope::tools {

/// {"type":"bsp","gfxobj","frame","scale"}, {"type":"cylsphere","base","radius","height"} or
/// {"type":"sphere","center","radius"}, each with its `index`.
void write_json(JsonWriter& json, const Shape& shape);

/// The keys of an object of a landblock dump, without the braces, so that a caller can add its own.
void write_object_fields(JsonWriter& json, const Object& object);
void write_json(JsonWriter& json, const Object& object);

/// `wcid` and `name`.
void write_weenie_fields(JsonWriter& json, const Weenie& weenie);

/// {"id","sides","plane","vertices":[[x,y,z],..]}
void write_face(JsonWriter& json, const FaceSet& set, const Face& face);
/// An array of those.
void write_json(JsonWriter& json, const FaceSet& set);

/// A physics or cell tree as nested nodes, as `datdump --records` prints it. `polygon_id` gives the id of the polygon
/// at a position of the leaves' lists, and is null for a cell tree.
void write_bsp(JsonWriter& json, std::span<const BspNode> nodes,
               const std::function<std::uint16_t(std::size_t)>& polygon_id);
/// The tree of a prepared mesh, in the same form.
void write_bsp(JsonWriter& json, const CollisionMesh& mesh);

}  // namespace datscope::tools
