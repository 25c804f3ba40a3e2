#include "tools/report/shape_differences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

std::string shape_name(const Shape& shape) {
    if (shape.type == ShapeSource::bsp) return fmt::format("part {} ({})", shape.index, to_string(shape.gfxobj));
    return fmt::format("{} {}", name_of(shape.type), shape.index);
}

std::string sort_and_size(const Shape& shape) {
    if (shape.type == ShapeSource::bsp) return "the BSP of " + to_string(shape.gfxobj);
    return fmt::format("a {} of radius {}{}", name_of(shape.type), short_number(shape.radius),
                       shape.type == ShapeSource::cylsphere ? " and height " + short_number(shape.height) : "");
}

bool is_same_sort(const Shape& a, const Shape& b) {
    return a.type == b.type && a.gfxobj == b.gfxobj;
}

std::string change_text(const Shape& retail, const Shape& client) {
    if (!is_same_sort(retail, client))
        return fmt::format("{} is replaced by {}", shape_name(retail), sort_and_size(client));
    std::vector<std::string> changes;
    const auto add_size = [&](std::string_view what, float right, float wrong) {
        if (!same_length(right, wrong))
            changes.push_back(fmt::format("has {} {} instead of {}", what, short_number(wrong), short_number(right)));
    };
    if (!same_point(retail.frame.origin, client.frame.origin)) {
        changes.push_back("is moved by " + point_text(narrow(wide(client.frame.origin) - wide(retail.frame.origin))));
    }
    if (retail.type == ShapeSource::bsp && !same_rotation(retail.frame.rotation, client.frame.rotation)) {
        const double degrees = degrees_between(retail.frame.rotation, client.frame.rotation);
        changes.push_back(std::isnan(degrees) ? "has a rotation of no length"
                                              : fmt::format("is turned {:.0f} degrees", std::max(degrees, 1.0)));
    }
    add_size("scale", retail.scale, client.scale);
    add_size("radius", retail.radius, client.radius);
    add_size("height", retail.height, client.height);
    return fmt::format("{} {}", shape_name(retail), joined(changes, " and "));
}

}  // namespace

std::vector<std::string> shape_differences(const Finding& finding) {
    const bool replaces = finding.kind == FindingKind::wrong_shape || finding.kind == FindingKind::different_shape;
    if (!replaces || !finding.retail.shapes || !finding.client.shapes) return {};
    auto [only_retail, only_client] = compare_shapes(*finding.retail.shapes, *finding.client.shapes);

    std::vector<std::string> texts;
    for (const bool of_same_sort : {true, false}) {
        std::erase_if(only_client, [&, &unpaired = only_retail](const Shape& client) {
            const auto nearest = std::ranges::min_element(unpaired, {}, [&](const Shape& retail) {
                return std::pair(!is_same_sort(retail, client),
                                 glm::distance(wide(retail.frame.origin), wide(client.frame.origin)));
            });
            if (nearest == unpaired.end() || (of_same_sort && !is_same_sort(*nearest, client))) return false;
            texts.push_back(change_text(*nearest, client));
            unpaired.erase(nearest);
            return true;
        });
    }
    for (const Shape& shape : only_client)
        texts.push_back(fmt::format("{} is added at {}", sort_and_size(shape), point_text(shape.frame.origin)));
    for (const Shape& shape : only_retail) {
        if (finding.client.has_every_shape) texts.push_back(shape_name(shape) + " is missing");
    }
    return texts;
}

}  // namespace datscope::tools
