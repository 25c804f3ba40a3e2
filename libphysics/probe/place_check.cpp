#include "libphysics/probe/place_check.hpp"

#include "libphysics/probe/locate.hpp"

namespace datscope {

PlaceChecker::PlaceChecker(const World& world) : cells_(world), resolver_(world) {
    const Model* model = world.model(player_setup_id);
    if (model != nullptr && model->setup) player_ = make_mover(*model->setup);
    resolver_.set_admission([](std::uint32_t /*house*/) { return Admission::admitted; });
}

Result<PlaceCheck> PlaceChecker::check(const Position& given) {
    release_if_large(cells_);
    PlaceCheck check{given, locate(cells_, given.cell, given.frame)};
    if (cells_.find(given.cell).is_present()) {
        const Result<std::optional<Position>> settled = resolver_.locate(player_.value_or(Mover()), given);
        if (!settled) return failure(settled.error());
        if (*settled) check.client_cell = (*settled)->cell;
    }
    if (check.held && player_) {
        Result<PlayerFit> fit = try_player(*check.held);
        if (!fit) return failure(fit.error());
        check.player = std::move(*fit);
    }
    return check;
}

Result<PlayerFit> PlaceChecker::try_player(const Position& position) {
    Explainer explainer;
    resolver_.observe(&explainer);
    const Result<PlaceResult> placed = resolver_.place(*player_, position);
    resolver_.observe(nullptr);
    if (!placed) return failure(placed.error());

    PlayerFit fit{*placed, explainer.take()};
    if (placed->fits()) return fit;
    const Result<std::optional<Position>> nearby = nearby_fit(resolver_, *player_, position);
    if (!nearby) return failure(nearby.error());
    fit.would_fit = *nearby;
    return fit;
}

}  // namespace datscope
