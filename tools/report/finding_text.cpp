#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "datscope/physics/place_text.hpp"
#include "datscope/physics/population.hpp"
#include "libdat/support/text.hpp"
#include "tools/io/text_table.hpp"
#include "tools/json/printable.hpp"
#include "tools/report/finding_format.hpp"
#include "tools/report/shape_differences.hpp"

namespace datscope::tools {
namespace {

constexpr std::size_t cells_shown = 6;
constexpr std::size_t shapes_shown = 3;

/// Those that are not empty.
std::string joined_parts(std::vector<std::string> parts, std::string_view separator) {
    std::erase(parts, "");
    return joined(parts, separator);
}

/// The first few of them, and how many more there are.
template <class Item, class ToText>
std::string first_few(const std::vector<Item>& items, std::size_t shown, std::string_view separator, ToText to_text) {
    std::string text = joined(first_of(items, shown), separator, to_text);
    if (items.size() > shown) text += fmt::format(" and {} more", with_commas(items.size() - shown));
    return text;
}

std::string frame_text(const Frame& frame) {
    const Quat& turn = frame.rotation;
    if (turn == Quat()) return point_text(frame.origin);
    return fmt::format("{} turned ({}, {}, {}, {})", point_text(frame.origin), short_number(turn.w),
                       short_number(turn.x), short_number(turn.y), short_number(turn.z));
}

std::string shape_text(const Shape& shape) {
    if (shape.type == ShapeSource::bsp) {
        const std::string scale = shape.scale == 1 ? "" : " scale " + short_number(shape.scale);
        return fmt::format("bsp {}{} at {}", to_string(shape.gfxobj), scale, frame_text(shape.frame));
    }
    const std::string height = shape.type == ShapeSource::cylsphere ? " height " + short_number(shape.height) : "";
    return fmt::format("{} radius {}{} at {}", name_of(shape.type), short_number(shape.radius), height,
                       point_text(shape.frame.origin));
}

/// A Detail's value. Empty for one that only the JSON has room for.
struct ValueText {
    std::string operator()(std::nullopt_t /*none*/) const { return {}; }
    std::string operator()(bool flag) const { return flag ? "yes" : "no"; }
    std::string operator()(double number) const { return short_number(number); }
    std::string operator()(const std::string& text) const { return excerpt(text); }
    std::string operator()(const Vec3& point) const { return point_text(point); }
    std::string operator()(const Frame& frame) const { return frame_text(frame); }
    std::string operator()(const auto& id_or_count) const { return plain_text(id_or_count); }
    std::string operator()(const std::vector<CellId>& cells) const {
        return cells.empty() ? "none" : first_few(cells, cells_shown, " ", *this);
    }
    std::string operator()(const std::vector<Position>& /*places*/) const { return {}; }
};

std::string details_text(const std::vector<Detail>& details) {
    std::vector<std::string> parts;
    for (const Detail& detail : details) {
        if (detail.words) {
            parts.emplace_back(*detail.words);
            continue;
        }
        const std::string value = std::visit(ValueText(), detail.value);
        std::string name(detail.name);
        std::ranges::replace(name, '_', ' ');
        if (!value.empty()) parts.push_back(name.append(" ").append(value));
    }
    return joined_parts(std::move(parts), ", ");
}

/// Those that the other side has too are only counted, so that a long list cannot hide the difference.
std::string shapes_text(const std::vector<Shape>& shapes, const std::optional<std::vector<Shape>>& other) {
    if (shapes.empty()) return "no shape";
    if (!other || (shapes.size() <= 2 && other->size() <= 2)) return first_few(shapes, shapes_shown, " + ", shape_text);
    const std::vector<Shape> own = compare_shapes(shapes, *other).only_retail;
    const std::string common =
        own.size() < shapes.size() ? counted(shapes.size() - own.size(), "shape") + " in common" : "";
    return joined_parts({common, first_few(own, shapes_shown, " + ", shape_text)}, " + ");
}

std::string side_text(const Side& side, const Side& other) {
    const std::string text = joined_parts(
        {side.frame ? "at " + frame_text(*side.frame) : "", side.scale ? "scale " + short_number(*side.scale) : "",
         side.shapes ? shapes_text(*side.shapes, other.shapes) : "",
         side.cells ? "cells " + ValueText()(*side.cells) : "", details_text(side.details)},
        "; ");
    return text.empty() ? "nothing" : text;
}

}  // namespace

std::string finding_headline(const Finding& finding) {
    std::string text = joined_parts(
        {excerpt(finding.id.value_or("")), std::string(finding.object_kind ? name_of(*finding.object_kind) : ""),
         finding.model ? to_string(finding.model) : ""},
        " ");
    if (const std::optional<InstanceLabel>& instance = finding.instance) {
        const bool has_own_label =
            finding.id && lower_case(*finding.id) != lower_case(to_string(RecordId(instance->guid)));
        text = (has_own_label ? excerpt(*finding.id) + " " : "") +
               instance_text(instance->weenie, instance->wcid, instance->guid);
    }
    if (finding.row && !finding.instance) return row_text(*finding.row);
    std::string where;
    if (finding.landblock) where = to_string(*finding.landblock);
    if (finding.cell) where = to_string(finding.cell);
    if (where != text) text = joined_parts({text, where}, " in ");

    if (finding.count > 1) text += fmt::format(" ({} times)", with_commas(finding.count));
    return joined_parts({text, details_text(finding.details)}, ": ");
}

std::string row_text(const SqlLine& row) {
    return printable_line(row.line == 0 ? std::string(row.file) : fmt::format("{} line {}", row.file, row.line));
}

std::string portable_row_text(const SqlLine& row) {
    return row_text({row.file.substr(row.file.find_last_of("/\\") + 1), row.line});
}

std::string departure_text(const Finding& finding) {
    return finding.like().empty() ? to_string(finding.departures) : "only like " + to_string(finding.like());
}

std::string whole_client_text(const Finding& finding) {
    const auto pose_text = [](const Frame& frame) {
        const auto [w, x, y, z] = frame.rotation;
        // Along no likely axis, so that rounding does not decide the sign.
        const float sign = 0.83F * w + 0.41F * x + 0.29F * y + 0.23F * z < 0 ? -1 : 1;
        return fmt::format("{} turned ({}, {}, {}, {})", point_text(frame.origin), short_number(sign * w),
                           short_number(sign * x), short_number(sign * y), short_number(sign * z));
    };
    const Side& client = finding.client;
    std::vector<std::string> parts;
    if (client.frame) parts.push_back("at " + pose_text(*client.frame));
    if (client.scale) parts.push_back("scale " + short_number(*client.scale));
    std::vector<Shape> shapes = client.shapes.value_or(std::vector<Shape>());
    std::ranges::sort(shapes, {}, [](const Shape& shape) {
        return std::tuple(shape.type, shape.gfxobj,
                          glm::dot(pose_point(pose_of(shape)), DVec3(0.83, 0.41, 0.29)) + shape.radius, shape.height,
                          shape.scale);
    });
    for (const Shape& shape : shapes) {
        parts.push_back(shape.type != ShapeSource::bsp
                            ? shape_text(shape)
                            : fmt::format("bsp {} scale {} at {}", to_string(shape.gfxobj), short_number(shape.scale),
                                          pose_text(shape.frame)));
    }
    if (client.shapes && shapes.empty()) parts.emplace_back("no shape");
    if (client.cells)
        parts.push_back("cells " + (client.cells->empty() ? "none" : joined(ascending_once(*client.cells), " ")));
    for (const Detail& detail : client.details) {
        const auto* whole = std::get_if<std::string>(&detail.value);
        parts.push_back(whole != nullptr ? fmt::format("{} {}", detail.name, *whole) : details_text({detail}));
    }
    return joined_parts(std::move(parts), "; ");
}

std::vector<std::pair<std::string_view, std::string>> finding_sides(const Finding& finding) {
    if (finding.kind == FindingKind::shadow_lag || finding.kind == FindingKind::shadow_stuck) {
        return {{"body", side_text(finding.retail, {})}, {"shadow", side_text(finding.client, {})}};
    }
    if (const std::vector<std::string> differences = shape_differences(finding); !differences.empty()) {
        std::vector<std::pair<std::string_view, std::string>> lines;
        for (const std::string& difference : first_of(differences, shapes_shown))
            lines.emplace_back("in the client", difference);
        if (differences.size() > shapes_shown)
            lines.back().second += fmt::format("; and {} more", differences.size() - shapes_shown);
        if (!finding.client.details.empty()) lines.emplace_back("client", details_text(finding.client.details));
        return lines;
    }
    std::vector<std::pair<std::string_view, std::string>> sides;
    if (!finding.retail.empty() || !finding.client.empty()) {
        sides.emplace_back("retail", side_text(finding.retail, finding.client));
    }
    // What retail itself contains has no other side.
    if (!finding.client.empty() || (!finding.retail.empty() && finding.severity != Severity::note)) {
        sides.emplace_back("client", side_text(finding.client, finding.retail));
    }
    return sides;
}

std::string finding_body(const Finding& finding, std::string_view indent) {
    std::string text = finding.why.empty() ? "" : fmt::format("{}{}\n", indent, finding.why);
    for (const auto& [side, value] : finding_sides(finding)) text += fmt::format("{}{}: {}\n", indent, side, value);
    if (!finding.missing.empty() || !finding.extra.empty()) {
        text +=
            fmt::format("{}missing: {}; extra: {}\n", indent, ValueText()(finding.missing), ValueText()(finding.extra));
    }
    if (finding.place) text += fmt::format("{}{}\n", indent, teleloc(*finding.place));
    for (const Detail& detail : finding.client.details) {
        const auto* places = std::get_if<std::vector<Position>>(&detail.value);
        if (places != nullptr && !places->empty())
            text += fmt::format("{}{}: {}\n", indent, detail.name, teleloc(places->front()));
    }
    return text;
}

}  // namespace datscope::tools
