#include "tools/report/report.hpp"

#include <fmt/core.h>

#include "tools/io/refusal.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/printable.hpp"
#include "tools/scene/glb.hpp"
#include "tools/scene/page.hpp"

namespace datscope::tools {
namespace {

/// The glTF library takes about 10 kB for each node while it writes. The largest dungeons have some 25,000.
void require_room_in_glb(const CollisionScene& scene) {
    constexpr std::size_t max_nodes = 60'000;
    std::size_t nodes = 0;
    for (const SceneItem& item : scene.items) nodes += item.pieces.size() == 1 ? 1 : item.pieces.size() + 1;
    if (nodes <= max_nodes) return;
    refuse(
        fmt::format("over_limit: a .glb holds at most {} nodes, and this scene has {}; ask about less, or write X.html",
                    with_commas(max_nodes), with_commas(nodes)));
}

}  // namespace

void ReportHost::hold_to(const Coverage& coverage) {
    if (!is_strict() || coverage.is_whole()) return;
    say("--strict: not all of the input was judged");
    found_something();
}

Report::Report(ReportHost& host, std::string_view name) : host_(host), form_(host.report_form()) {
    if (is_scene(form_)) scene_.emplace(host.world(), host.scene_title());
    json_.begin_object().field("schema", fmt::format("datscope.{}/1", name));
}

void Report::tell(const Statement& statement) {
    if (form_ == ReportForm::text && statement.text) {
        // A user's own words may be in it.
        if (std::string text = statement.text(); !text.empty()) host_.out().write(printable(text));
    } else if (form_ == ReportForm::json && statement.json) {
        statement.json(json_);
        send_long_json();
    } else if (scene_ && statement.scene) {
        statement.scene(*scene_);
        require(scene_->status());
    }
}

void Report::begin_list(std::string_view key) {
    json_.key(key).begin_array();
}

void Report::end_list() {
    json_.end_array();
}

void Report::send_long_json() {
    constexpr std::size_t piece_size = std::size_t{64} << 10;
    if (json_.text().size() < piece_size) return;
    host_.out().write_json(json_.text());
    json_.clear_text();
}

void Report::finish(const Statement& last) {
    tell(last);
    if (form_ == ReportForm::json) host_.out().write_json(json_.end_object().end_line().text());
    if (scene_) write_scene();
}

void Report::write_scene() {
    const CollisionScene scene = require(std::move(*scene_).finish());
    if (form_ == ReportForm::glb) require_room_in_glb(scene);
    host_.out().write(form_ == ReportForm::page ? to_page(scene) : to_glb(scene));
    if (scene.left_out.empty()) return;
    const std::size_t others = scene.left_out.size() - 1;
    host_.say(
        fmt::format("not drawn: {}{}", scene.left_out.front(),
                    others == 0 ? "" : fmt::format(" (and {} more, which the scene lists)", with_commas(others))));
}

}  // namespace datscope::tools
