#include "libphysics/query/primitive_cases.hpp"

#include <fmt/core.h>

#include <array>
#include <glm/common.hpp>

#include "libphysics/geometry/shape_distances.hpp"

namespace datscope {
namespace {

constexpr Sphere player_foot{{0, 0, 0.475F}, 0.48F};
constexpr Sphere player_head{{0, 0, 1.35F}, 0.48F};
constexpr float player_step_up = 0.6F;
constexpr float player_step_down = 1.5F;

/// Every primitive reaches 1 m from here, which is as high as the centre of a standing player's foot.
constexpr Vec3 middle{12, 12, player_foot.radius};

struct Mode {
    std::string_view name;
    MoverFlags flags;
    bool on_ground;
};

struct Approach {
    std::string_view name;
    Vec3 outward;
    Vec3 across;
};

/// The move, in metres towards the primitive and across its side.
struct Path {
    std::string_view name;
    double inward;
    double across;
};

struct Depth {
    std::string_view name;
    float gap;
};

constexpr std::array<Mode, 3> modes{
    {{"walking", player_flags, true}, {"airborne", player_flags, false}, {"missile", {.missile = true}, false}}};
constexpr std::array<Approach, 6> sides{{{"east", {1, 0, 0}, {0, 1, 0}},
                                         {"west", {-1, 0, 0}, {0, -1, 0}},
                                         {"north", {0, 1, 0}, {-1, 0, 0}},
                                         {"south", {0, -1, 0}, {1, 0, 0}},
                                         {"above", {0, 0, 1}, {0, 1, 0}},
                                         {"below", {0, 0, -1}, {0, 1, 0}}}};
constexpr std::array<Path, 3> paths{{{"straight", 0.4, 0}, {"slanted", 0.3, 0.3}, {"tangent", 0, 0.4}}};
/// 5 mm is far above both the client's tolerance and the rounding of floats.
constexpr std::array<Depth, 3> depths{{{"outside", 0.005F}, {"inside", -0.005F}, {"deep", -0.2F}}};

/// A primitive as the model of an object at the landblock's corner.
class PrimitiveModel {
public:
    explicit PrimitiveModel(const Primitive& primitive) {
        Setup& setup = model_.setup.emplace();
        if (primitive.sphere) setup.spheres = {*primitive.sphere};
        if (primitive.cylsphere) setup.cylspheres = {*primitive.cylsphere};
        if (!primitive.polygon.empty()) part_.physics = one_leaf_mesh(primitive.polygon);
        model_.parts = {{.mesh = &part_, .pose = Frame()}};
        model_.has_physics_bsp = part_.physics.has_value();
    }
    PrimitiveModel(const PrimitiveModel&) = delete;
    PrimitiveModel& operator=(const PrimitiveModel&) = delete;

    ServerObject object() const {
        return {.guid = 1,
                .model = &model_,
                .position = {Resolver::level_ground_cell},
                .state = physics_state::is_static | (model_.has_physics_bsp ? physics_state::has_physics_bsp : 0)};
    }

    Shape shape() const { return shapes_of(make_server_object(model_, object().position, 1, object().state)).front(); }

private:
    static CollisionMesh one_leaf_mesh(const std::vector<Vec3>& corners) {
        CollisionMesh mesh;
        mesh.corners = corners;
        mesh.faces = {{.plane = *polygon_plane(corners),
                       .corner_count = static_cast<std::uint8_t>(corners.size()),
                       .has_plane = true}};
        mesh.nodes = {{.sphere = {middle, 1.5F}, .polygon_count = 1}};
        mesh.leaf_faces = {0};
        return mesh;
    }

    PartMesh part_;
    Model model_;
};

bool overlaps(const Shape& shape, const Sphere& body, const Vec3& origin) {
    const DVec3 center = wide(origin) + wide(body.center);
    return encloses(shape, center) || nearest_point(shape, center, body.radius).has_value();
}

/// Everything but the name and the answer. Nothing if the mover cannot start that way.
std::optional<PrimitiveCase> set_up(const Shape& shape, const Mode& mode, const Approach& side, const Path& path,
                                    float gap) {
    if (mode.on_ground && side.outward.z != 0) return std::nullopt;
    PrimitiveCase made{.gap = gap};
    made.mover = make_mover(std::array{player_foot, player_head}, player_step_up, player_step_down, mode.flags);

    const DVec3 outward = wide(side.outward);
    const DVec3 touching = nearest_point(shape, wide(middle) + 2.0 * outward, landcell_size)->point;
    const Sphere& leading = side.outward.z < 0 ? player_head : player_foot;
    const DVec3 end = touching + outward * double{leading.radius + gap} - wide(leading.center);
    made.offset = narrow(path.across * wide(side.across) - path.inward * outward + DVec3(0));  // The sum removes -0.

    const Vec3 origin = narrow(glm::round((end - wide(made.offset)) * 1000.0) / 1000.0);
    if (overlaps(shape, player_foot, origin) || overlaps(shape, player_head, origin)) return std::nullopt;
    made.start.position = {Resolver::level_ground_cell, {origin}};
    if (mode.on_ground) {
        made.ground_height = 0;
        made.start.contact = {{{0, 0, 1}, 0}, Resolver::level_ground_cell};
        made.start.on_walkable = true;
    }
    return made;
}

Result<void> answer(const PrimitiveModel& model, PrimitiveCase& asked) {
    constexpr float out_of_reach = -100;
    Resolver resolver = Resolver::on_level_ground(asked.ground_height.value_or(out_of_reach));
    if (Result<void> added = resolver.add(model.object()); !added) return added;
    Explainer explainer;
    resolver.observe(&explainer);
    const Result<MoveResult> result = resolver.move_by(asked.mover, asked.start, asked.offset);
    if (!result) return failure(result.error());
    asked.result = result->kept();
    const Explanation explanation = explainer.take();
    if (const Reason* reason = explanation.decisive_reason()) asked.rule = reason->event.rule;
    return {};
}

Result<void> add_cases(const Primitive& primitive, const Mode& mode, std::vector<PrimitiveCase>& cases) {
    const PrimitiveModel model(primitive);
    for (const Approach& side : sides) {
        for (const Path& path : paths) {
            for (const Depth& depth : depths) {
                std::optional<PrimitiveCase> made = set_up(model.shape(), mode, side, path, depth.gap);
                if (!made) continue;
                made->name = fmt::format("{}/{}/{}/{}/{}", primitive.name, mode.name, side.name, path.name, depth.name);
                made->primitive = primitive.name;
                if (Result<void> answered = answer(model, *made); !answered) return answered;
                cases.push_back(std::move(*made));
            }
        }
    }
    return {};
}

}  // namespace

std::vector<Primitive> primitives() {
    const auto [x, y, z] = middle;
    return {
        {.name = "sphere", .sphere = Sphere{middle, 1}},
        {.name = "cylsphere", .cylsphere = CylSphere{{x, y, z - 1}, 1, 2}},
        {.name = "polygon", .polygon = {{x - 1, y, z - 1}, {x + 1, y, z - 1}, {x + 1, y, z + 1}, {x - 1, y, z + 1}}}};
}

Result<std::vector<PrimitiveCase>> primitive_cases() {
    std::vector<PrimitiveCase> cases;
    for (const Primitive& primitive : primitives()) {
        for (const Mode& mode : modes) {
            if (const Result<void> added = add_cases(primitive, mode, cases); !added) return failure(added.error());
        }
    }
    return cases;
}

}  // namespace datscope
