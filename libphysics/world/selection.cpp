#include "libphysics/world/selection.hpp"

#include <algorithm>

namespace datscope {

bool Selection::includes(CellId cell) const {
    return cells.empty() || std::ranges::binary_search(cells, cell);
}

bool Selection::includes_model(RecordId model) const {
    return models.empty() || std::ranges::binary_search(models, model_record(model));
}

bool Selection::includes(const Object& object) const {
    const auto is_selected_cell = [this](CellId cell) { return includes(cell); };
    const auto is_selected_part = [this](const ModelPart& part) {
        return includes_model(part.named) || includes_model(part.mesh->id);
    };
    return (includes(object.home) || std::ranges::any_of(object.cells, is_selected_cell)) &&
           (includes_model(object.model_id) || std::ranges::any_of(object.model->parts, is_selected_part));
}

bool Selection::includes(const DroppedObject& object) const {
    return includes(object.cell) && includes_model(object.model_id);
}

}  // namespace datscope
