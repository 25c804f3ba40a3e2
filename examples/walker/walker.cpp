// Lists the solid objects of one landblock of the sample world, then walks a player into a post there.
#include <cstdio>
#include <cstdlib>
#include <datscope/physics/resolver.hpp>
#include <string>

using namespace datscope;

[[noreturn]] static void stop(const std::string& message) {
    std::fprintf(stderr, "walker: %s\n", message.c_str());
    std::exit(2);
}

template <class T>
static T checked(Result<T> result) {
    if (!result) stop(to_string(result.error()));
    return std::move(*result);
}

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only running out of memory throws
    if (argc != 2) stop("name the folder of the sample world, examples/hamlet");
    const World world(checked(DatPair::open(argv[1])));
    const Position start{CellId(0x7F7F0007), {{0.1F, 154.3F, 98}}};

    const auto landblock = world.objects(start.cell.landblock());
    for (const Object& object : landblock->objects) {
        if (!object.is_solid()) continue;
        const std::string source(name_of(object.source));
        std::printf("0x%08X in 0x%08X blocks by %s\n", object.model_id.value(), object.home.value(), source.c_str());
    }

    const Model* body = world.model(player_setup_id);
    if (body == nullptr || !body->setup) stop("these files have no player model");
    const Mover player = make_mover(*body->setup);
    Resolver resolver(world);
    const PlaceResult placed = checked(resolver.place(player, start));
    if (!placed.fits()) stop("the player does not fit at the start");

    MoverState state = placed.state;
    for (int step = 0; step < 4; ++step) {
        const MoveResult moved = checked(resolver.move_by(player, state, {0, 0.4F, 0}));
        state = moved.state;
        std::printf("y = %.2f%s\n", state.position.frame.origin.y, moved.collision_normal ? ", blocked" : "");
    }
}
