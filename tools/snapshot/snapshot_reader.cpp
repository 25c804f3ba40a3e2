#include "tools/snapshot/snapshot_reader.hpp"

#include <fmt/core.h>

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/geometry/center_frame.hpp"
#include "tools/json/json_input.hpp"

namespace datscope::tools {
namespace {

std::string read_label(JsonValue value) {
    if (!value.is_string() && !value.is_number()) value.expected("a string or a number");
    std::string label = value.is_string() ? std::string(value.string()) : value.json();
    if (label.size() > max_label_length) {
        value.reject(fmt::format("longer than {} bytes", max_label_length), Cause::over_limit);
    }
    return label;
}

/// 0 if the line has none, and its id is no guid of a player, a row or what a server makes as it runs.
std::uint32_t read_guid(JsonValue line, const std::string& label) {
    constexpr std::uint32_t first_player = 0x50000000;
    line.pass_over({"wcid", "name", "open"});
    if (const std::optional<JsonValue> guid = line.find("guid")) return guid->id();
    const std::uint32_t id = parse_id(label, [](std::uint32_t) { return false; }).value_or(0);
    return id >= first_player ? id : 0;
}

Shape read_shape(JsonValue value) {
    Shape shape;
    const std::string type = lower_case(value["type"].string());
    if (type == name_of(ShapeSource::bsp)) {
        shape.type = ShapeSource::bsp;
        shape.gfxobj = RecordId(value["gfxobj"].id());
        shape.frame = value["frame"].frame();
        if (const std::optional<JsonValue> scale = value.find("scale")) shape.scale = scale->number32();
    } else if (type == name_of(ShapeSource::cylsphere)) {
        shape.type = ShapeSource::cylsphere;
        shape.frame.origin = value["base"].vector();
        shape.radius = value["radius"].number32();
        shape.height = value["height"].number32();
    } else if (type == name_of(ShapeSource::sphere)) {
        shape.type = ShapeSource::sphere;
        shape.frame.origin = value["center"].vector();
        shape.radius = value["radius"].number32();
    } else {
        value["type"].expected("bsp, cylsphere or sphere");
    }
    value.pass_over({"index"});  // As a landblock dump numbers them.
    return shape;
}

/// Other text at a file's end is no sign of a crash, and must not excuse the objects that the file lacks.
bool begins_an_object(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first != std::string_view::npos && text[first] == '{';
}

class SnapshotReader {
public:
    SnapshotReader(SnapshotAudit& audit, SnapshotReading& reading) : audit_(audit), reading_(reading) {}

    bool has_read_something() const { return has_read_something_; }

    Result<void> read(const TextLine& line) {
        number_ = line.number;
        bool is_json = false;
        Result<void> outcome = read_json(
            line.text,
            [&](JsonValue root) {
                is_json = true;
                read_value(root);
            },
            &reading_.unknown_keys);
        if (!outcome && !is_json && line.unterminated && begins_an_object(line.text) &&
            outcome.error().cause == Cause::bad_input) {
            outcome.error().cause = Cause::truncated;
        }
        if (!outcome && line.text.find_first_of("{}\"") == std::string_view::npos) ++reading_.lines_of_prose;
        return outcome;
    }

private:
    void read_value(JsonValue line) {
        const std::string type = lower_case(line["type"].string());
        if (type == "center") {
            center_ = line["landblock"].is_null() ? std::nullopt : std::optional(line["landblock"].landblock());
            return;
        }
        if (type == "landblock") {
            read_landblock(line);
        } else if (type == "object" || type == "shape") {
            const Result<void> added = audit_.add(read_object(line, type == "shape"));
            if (!added) line.reject(added.error().message, added.error().cause);
        } else if (type == "cell") {
            const CellId cell(line["cell"].id());
            const LandblockId block = cell.landblock();
            audit_.add(SnapshotCell{cell, number_, center_.value_or(block), local(line["frame"].frame(), block)});
        } else if (type == "pose") {
            audit_.add(read_pose(line));
        } else {
            line.pass_over_the_rest();
            return reading_.unknown_types.add(excerpt(line["type"].string()));
        }
        has_read_something_ = true;
    }

    Frame local(const Frame& frame, LandblockId block) const {
        return {from_center_frame(frame.origin, block, center_.value_or(block)), frame.rotation};
    }

    void read_landblock(JsonValue line) {
        std::vector<ObjectKind> kinds(object_kinds.begin(), object_kinds.end());
        if (const std::optional<JsonValue> listed = line.find("kinds")) {
            kinds.clear();
            for (const JsonValue kind : listed->items()) kinds.push_back(kind.object_kind());
        }
        audit_.add_landblock(line["landblock"].landblock(), kinds);
    }

    SnapshotObject read_object(JsonValue line, bool from_shapes) const {
        SnapshotObject object{.line = number_, .from_shapes = from_shapes};
        if (const std::optional<JsonValue> kind = line.find("kind")) object.kind = kind->object_kind();
        if (object.kind == ObjectKind::server && !audit_.judges_server_lines()) {
            line.pass_over_the_rest();
            return object;
        }

        object.id = read_label(line["id"]);
        if (object.kind == ObjectKind::server) object.guid = read_guid(line, object.id);
        object.landblock = line["landblock"].landblock();
        object.center = center_.value_or(object.landblock);
        if (from_shapes) {
            object.shapes = read_shapes({line["shape"]}, object.landblock);
        } else {
            // So that an object of a landblock dump can serve as a line.
            line.pass_over({"cell", "index", "shape_source", "state", "solid", "registered_by", "leftover",
                            "second_building", "teleloc"});
            object.model = RecordId(line["model"].id());
            object.frame = local(line["frame"].frame(), object.landblock);
            if (const std::optional<JsonValue> scale = line.find("scale")) object.scale = scale->number32();
            if (const std::optional<JsonValue> shapes = line.find("shapes")) {
                object.shapes = read_shapes(shapes->items(), object.landblock);
            }
        }
        if (const std::optional<JsonValue> cells = line.find("cells")) {
            object.cells.emplace();
            for (const JsonValue cell : cells->items()) object.cells->emplace_back(cell.id());
        }
        return object;
    }

    std::vector<Shape> read_shapes(const std::vector<JsonValue>& values, LandblockId block) const {
        std::vector<Shape> shapes;
        shapes.reserve(values.size());
        for (const JsonValue value : values) {
            Shape shape = read_shape(value);
            shape.index = static_cast<std::uint32_t>(shapes.size());
            shape.frame = local(shape.frame, block);
            shapes.push_back(shape);
        }
        return shapes;
    }

    SnapshotPose read_pose(JsonValue line) const {
        SnapshotPose pose{.id = read_label(line["id"]), .line = number_, .landblock = center_};
        pose.time_ms = line["time_ms"].number();
        pose.body = line["body"].frame();
        pose.shadow = line["shadow"].frame();
        if (const std::optional<JsonValue> away = line.find("viewer_distance")) pose.viewer_distance = away->number32();
        if (const std::optional<JsonValue> own = line.find("landblock"); own && !center_) {
            pose.landblock = own->landblock();
        }
        return pose;
    }

    SnapshotAudit& audit_;
    SnapshotReading& reading_;
    std::optional<LandblockId> center_;
    std::uint64_t number_ = 0;
    bool has_read_something_ = false;
};

}  // namespace

Result<SnapshotReading> read_snapshot(TextInput& input, SnapshotAudit& audit) {
    SnapshotReading reading;
    SnapshotReader reader(audit, reading);
    reading.tally = read_each_line(input, [&](const TextLine& line) { return reader.read(line); });
    if (!reader.has_read_something()) {
        return failure(nothing_usable(input, reading.tally,
                                      "a snapshot is one JSON object to a line, of type landblock, object, shape, cell "
                                      "or pose"));
    }
    return reading;
}

}  // namespace datscope::tools
