#include "tools/report/finding_format.hpp"

namespace datscope::tools {
namespace {

/// Of the ball that marks a place of which no shape is known, in metres.
constexpr float marker_radius = 0.25F;
/// Of the missing cells, and of the extra ones. The rest are only coloured.
constexpr std::size_t cells_labelled = 4;

bool is_missing_in_client(FindingKind kind) {
    return kind == FindingKind::missing_object || kind == FindingKind::missing_shape ||
           kind == FindingKind::solid_only_in_retail;
}

/// Draws one finding that is about some landblock.
class FindingPicture {
public:
    FindingPicture(WorldScene& scene, const Finding& finding, LandblockId block)
        : scene_(&scene), finding_(&finding), block_(block), objects_(scene.world().objects(block)) {}

    void draw(SceneNote& note) {
        scene_->add_landblock(block_);
        const std::optional<ItemIndex> retail = add_retail();
        const std::optional<ItemIndex> client = add_client();
        note.subject = retail ? retail : client;
        if (client) {
            const bool is_shadow =
                finding_->kind == FindingKind::shadow_lag || finding_->kind == FindingKind::shadow_stuck;
            if (retail) note.marks.push_back({*retail, is_shadow ? "body" : "retail"});
            note.marks.push_back({*client, is_shadow ? "shadow" : "client", Layer::client});
        }
        if (retail && !client && is_missing_in_client(finding_->kind))
            note.marks.push_back({*retail, "missing in the client"});
        mark_cells(note, finding_->missing, "missing from ", Layer::blocker);
        mark_cells(note, finding_->extra, "extra in ", Layer::client);
        for (const Detail& detail : finding_->details) {
            if (detail.name == "unlisted_cells")
                mark_cells(note, std::get<std::vector<CellId>>(detail.value), "not listed in ", Layer::blocker);
        }
    }

private:
    const Object* retail_object() const {
        const std::optional<Vec3> origin = finding_->retail.frame ? finding_->retail.frame->origin : finding_->origin;
        const Object* found = nullptr;
        for (const Object& object : objects_->objects) {
            if (finding_->instance && object.weenie != nullptr && object.guid() == finding_->instance->guid)
                return &object;
            if (finding_->instance) continue;
            if (object.model_id != finding_->model || !origin || !same_point(object.frame.origin(), *origin)) continue;
            if (found == nullptr || (object.home == finding_->cell && object.kind == finding_->object_kind))
                found = &object;
        }
        return found;
    }

    /// Null unless the finding is about a room itself.
    const Room* room() const { return finding_->model ? nullptr : objects_->structure->room(finding_->cell); }

    std::optional<ItemIndex> add_retail() {
        if (const Object* object = retail_object()) return scene_->add_object(*object);
        if (const auto cell = finding_->model || finding_->instance ? std::nullopt : scene_->add_cell(finding_->cell))
            return cell;
        if (finding_->retail.frame) return add_marker("retail", *finding_->retail.frame, Layer::mover);
        if (finding_->client.frame || finding_->client.shapes || !finding_->origin) return std::nullopt;
        return add_marker("place", {*finding_->origin}, Layer::mover);
    }

    /// The client's shapes that retail lacks, since the rest would only hide retail's. If it merely lacks some, all.
    std::vector<Shape> telling_shapes() const {
        const std::vector<Shape>& all = *finding_->client.shapes;
        if (!finding_->retail.shapes) return all;
        const ShapeDifference difference = compare_shapes(*finding_->retail.shapes, all);
        return difference.only_client.empty() ? all : difference.only_client;
    }

    /// From the client's shapes if it gave them, or else from retail's at the client's frame.
    std::optional<ItemIndex> add_client() {
        const Side& client = finding_->client;
        if (client.shapes && !client.shapes->empty()) {
            const ItemIndex item =
                add_item("client", client.frame.value_or(Frame{client.shapes->front().frame.origin}));
            for (Shape shape : telling_shapes()) {
                const PartMesh* part =
                    shape.type == ShapeSource::bsp ? scene_->world().part_mesh(shape.gfxobj) : nullptr;
                shape.mesh = part != nullptr && part->physics ? &*part->physics : nullptr;
                scene_->add_shape(item, Layer::client, shape);
            }
            return item;
        }
        if (!client.frame || client.shapes) return std::nullopt;

        const Model* model = finding_->model ? scene_->world().model(finding_->model) : nullptr;
        if (room() == nullptr && (model == nullptr || model->dropped))
            return add_marker("client", *client.frame, Layer::client);
        const ItemIndex item = add_item("client", *client.frame);
        if (room() != nullptr) {
            scene_->add_room_faces(item, Layer::client, *room()->shape, *client.frame);
        } else {
            const Object* retail = retail_object();
            Object ghost =
                make_object(*model, finding_->model, finding_->object_kind.value_or(ObjectKind::static_object),
                            {CellId(block_, 1), *client.frame});
            scale_in_place(ghost, client.scale.value_or(retail != nullptr ? retail->scale : 1));
            scene_->add_object_pieces(item, Layer::client, ghost);
        }
        return item;
    }

    /// Its frame can be anywhere, so it takes its cell and its @teleloc line from the finding's place.
    ItemIndex add_item(std::string kind, const Frame& frame) {
        const std::string id =
            finding_->id.value_or(finding_->model ? to_string(finding_->model) : to_string(finding_->cell));
        Facts facts{{"finding", std::string(name_of(finding_->kind))}};
        if (finding_->model) facts.push_back({"model", to_string(finding_->model)});
        const ItemIndex index = scene_->add_item(std::move(kind), id, {CellId(block_, 1), frame}, std::move(facts));
        SceneItem& item = scene_->item(index);
        item.cell = finding_->place ? finding_->place->cell : CellId();
        item.teleloc = finding_->place ? scene_->teleloc_of(*finding_->place) : "";
        item.cells = finding_->client.cells.value_or(std::vector<CellId>());
        return index;
    }

    ItemIndex add_marker(std::string kind, const Frame& frame, Layer layer) {
        const ItemIndex item = add_item(std::move(kind), frame);
        scene_->item(item).facts.push_back({"note", "the ball only marks the place"});
        scene_->add_sphere(item, layer, {frame.origin, marker_radius});
        return item;
    }

    void mark_cells(SceneNote& note, const std::vector<CellId>& cells, const char* words, Layer color) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const std::string label = i < cells_labelled ? words + to_string(cells[i]) : "";
            const std::optional<ItemIndex> item = scene_->add_cell(cells[i]);
            if (item) note.marks.push_back({*item, label, color, /*framed=*/false});
        }
    }

    WorldScene* scene_;
    const Finding* finding_;
    LandblockId block_;
    std::shared_ptr<const LandblockObjects> objects_;
};

}  // namespace

void add_finding(WorldScene& scene, const Finding& finding, const std::string* accepted_as) {
    SceneNote note{
        .group = std::string(name_of(finding.kind)),
        .severity = std::string(accepted_as != nullptr ? "accepted" : name_of(finding.severity)),
        .title = finding.row && !finding.instance ? portable_row_text(*finding.row) : finding_headline(finding),
        .text = finding.message};
    for (auto& [heading, text] : finding_sides(finding)) note.facts.push_back({std::string(heading), std::move(text)});
    // That of a taken key names the path of the earlier row, and a scene names no folder of the user's machine.
    if (!finding.why.empty() && finding.kind != FindingKind::duplicate_key) note.facts.push_back({"why", finding.why});
    if (finding.row) note.facts.push_back({"row", portable_row_text(*finding.row)});
    if (std::string departure = departure_text(finding); !departure.empty())
        note.facts.push_back({"departure", std::move(departure)});
    if (finding.departures.is_estimate()) note.facts.push_back({"estimate", "it rests on an inferred value"});
    if (accepted_as != nullptr) note.facts.push_back({"accepted_as", *accepted_as});
    if (finding.place) note.teleloc = scene.teleloc_of(*finding.place);
    if (finding.landblock) {
        FindingPicture(scene, finding, *finding.landblock).draw(note);
    } else if (finding.place) {
        // One that stands for all the objects of a model is shown at the first of them.
        Finding example = finding;
        example.cell = finding.place->cell;
        example.origin = finding.place->frame.origin;
        FindingPicture(scene, example, example.cell.landblock()).draw(note);
    }
    scene.add_note(std::move(note));
}

}  // namespace datscope::tools
