#include "datscope/physics/survey.hpp"

#include <algorithm>

namespace datscope {

void survey(std::span<const LandblockId> landblocks, const SurveyOptions& options,
            const std::function<Delivery(std::span<const LandblockId>)>& work) {
    // Long enough that threads seldom meet, and short enough that waiting results stay small.
    constexpr std::size_t run_length = 6;
    run_in_order((landblocks.size() + run_length - 1) / run_length, options.jobs, [&](std::size_t run) -> Delivery {
        const std::size_t start = run * run_length;
        const std::size_t end = std::min(start + run_length, landblocks.size());
        return [&, end, delivery = work(landblocks.subspan(start, end - start))] {
            if (delivery) delivery();
            if (options.progress) options.progress(end, landblocks.size());
        };
    });
}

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
