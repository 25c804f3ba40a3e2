// BSP trees in their three flavours. They are read with a stack of our own, since a damaged one can be any depth.
#include <fmt/core.h>

#include <array>

#include "libdat/records/geometry.hpp"

namespace datscope {
namespace {

struct TagLayout {
    std::string_view name;
    bool positive = false;
    bool negative = false;

    /// The letters are reversed on disk, so that they read in order as a number.
    constexpr std::uint32_t stored() const {
        std::uint32_t word = 0;
        for (const char letter : name) word = word << 8 | static_cast<std::uint8_t>(letter);
        return word;
    }
};

/// In the order of BspTag.
constexpr std::array<TagLayout, 12> tag_layouts{{
    {"BPnn", true, false},
    {"BPIn", true, false},
    {"BpIN", false, true},
    {"BpnN", false, true},
    {"BPIN", true, true},
    {"BPnN", true, true},
    {"PORT", true, true},
    {"BpIn"},
    {"Bpnn"},
    {"BPOL"},
    {"BPFL"},
    {"LEAF"},
}};

constexpr auto stored_tags = [] {
    std::array<std::uint32_t, tag_layouts.size()> words{};
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = tag_layouts[i].stored();
    return words;
}();

BspTag read_tag(Reader& in) {
    const std::uint32_t word = in.u32("BSP tag");
    // From the end, where the most common tag is.
    for (std::size_t i = stored_tags.size(); i-- > 0;) {
        if (stored_tags[i] == word) return static_cast<BspTag>(i);
    }
    if (!in.failed()) in.fail(Cause::unknown_bsp_tag, fmt::format("a BSP node with the tag 0x{:08X}", word));
    return BspTag::LEAF;
}

/// Reads the shape that all flavours share: a tag, and for an inner node a plane and its children. `flavour` is told of
/// each node, numbered in stored order, and reads what is its own: `leaf`, and `close` after an inner node's children.
template <class Flavour>
void read_tree(Reader& in, Flavour& flavour) {
    struct OpenNode {
        std::int32_t number;
        BspTag tag;
        bool positive_due;
        bool negative_due;
    };
    std::vector<OpenNode> open;
    open.reserve(64);
    for (std::int32_t number = 0; !in.failed(); ++number) {
        if (open.size() >= BspTree::max_depth) {
            return in.fail(Cause::bsp_too_deep, "a BSP tree is more than 10,000 levels deep");
        }
        if (!open.empty()) {
            OpenNode& parent = open.back();
            flavour.link(parent.number, parent.positive_due, number);
            (parent.positive_due ? parent.positive_due : parent.negative_due) = false;
        }
        const BspTag tag = read_tag(in);
        if (tag == BspTag::LEAF) {
            flavour.leaf(in);
        } else {
            flavour.open(tag, in.plane("BSP plane"));
            const TagLayout& layout = tag_layouts[static_cast<std::size_t>(tag)];
            open.push_back({number, tag, layout.positive, layout.negative});
        }
        while (!open.empty() && !open.back().positive_due && !open.back().negative_due) {
            flavour.close(in, open.back().number, open.back().tag);
            open.pop_back();
        }
        if (open.empty()) return;
    }
}

/// A physics tree, or a cell tree, which has no spheres and no polygons.
struct KeptTree {
    BspTree& tree;
    bool is_physics;

    BspNode& node(std::int32_t number) { return tree.nodes[static_cast<std::size_t>(number)]; }

    void link(std::int32_t parent, bool positive, std::int32_t child) {
        (positive ? node(parent).positive : node(parent).negative) = child;
    }
    void open(BspTag tag, const Plane& plane) { tree.nodes.push_back({.plane = plane, .tag = tag}); }
    void close(Reader& in, std::int32_t number, BspTag tag) {
        if (is_physics && tag != BspTag::PORT) node(number).sphere = in.sphere("BSP sphere");
    }
    void leaf(Reader& in) {
        BspNode& added = tree.nodes.emplace_back();
        added.leaf_index = in.i32("leaf index");
        if (!is_physics) return;
        added.solid = in.u32("leaf solidity") != 0;
        added.sphere = in.sphere("leaf sphere");
        added.first_polygon = static_cast<std::uint32_t>(tree.polygons.size());
        added.polygon_count = static_cast<std::uint32_t>(in.count("leaf polygon count", 2));
        for (std::uint32_t i = 0; i < added.polygon_count; ++i) tree.polygons.push_back(in.u16("leaf polygon"));
    }
};

struct DrawingTree {
    DrawingTreeSummary summary;

    void link(std::int32_t /*parent*/, bool /*positive*/, std::int32_t /*child*/) {}
    void open(BspTag /*tag*/, const Plane& /*plane*/) { ++summary.node_count; }
    void close(Reader& in, std::int32_t number, BspTag tag) {
        const Sphere sphere = in.sphere("BSP sphere");
        if (number == 0) summary.root_sphere = sphere;
        const std::uint32_t polygons = in.u32("node polygon count");
        const std::uint32_t portals = tag == BspTag::PORT ? in.u32("node portal count") : 0;
        in.skip(2 * in.fitting(polygons, 2, "node polygon count"), "node polygons");
        in.skip(4 * in.fitting(portals, 4, "node portal count"), "node portals");
    }
    void leaf(Reader& in) {
        ++summary.node_count;
        in.skip(4, "leaf index");
    }
};

void read_kept_tree(Reader& in, BspTree& tree, bool is_physics) {
    tree.nodes.clear();
    tree.polygons.clear();
    KeptTree flavour{tree, is_physics};
    read_tree(in, flavour);
}

}  // namespace

std::string_view name_of(BspTag tag) {
    return tag_layouts[static_cast<std::size_t>(tag)].name;
}

void read_physics_bsp(Reader& in, BspTree& tree) {
    read_kept_tree(in, tree, true);
}

void read_cell_bsp(Reader& in, BspTree& tree) {
    read_kept_tree(in, tree, false);
}

DrawingTreeSummary read_drawing_bsp(Reader& in) {
    DrawingTree flavour;
    read_tree(in, flavour);
    return flavour.summary;
}

}  // namespace datscope
