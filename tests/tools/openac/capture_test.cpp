#include "tools/openac/capture.hpp"

#include "tests/support/catch.hpp"

namespace datscope {
namespace {
namespace TEST_FILE {

using namespace datscope::tools;

TEST_CASE("a captured move and its ground are taken out of the client's frame, each into its own landblock") {
    // The start is in landblock 0x1010, and the end and the ground are in 0x1110. The centre is 0x1211.
    const CaptureRecord record = parse_capture_record(R"({
        "input":{"currentPos":[-192.25,-180,5],"targetPos":[-191.75,-180,5],"cellId":269484089,"sphereRadius":0.5,
                 "sphereHeight":2,"stepUpHeight":0.6,"stepDownHeight":1.5,"isOnGround":true,"moverFlags":768},
        "bodyBefore":{"contactPlaneValid":true,"contactPlane":{"normal":[0.6,0,0.8],"d":111.2},
                      "contactPlaneCellId":286261249,"velocity":[9,0,0],"state":4},
        "result":{"position":[-191.75,-180,5],"cellId":286261249,"isOnGround":true}})")
                                     .value();
    const RecordedMove move = localise(record, LandblockId(0x1211));

    CHECK((move.start.position.frame.origin == Vec3{191.75F, 12, 5}));
    CHECK((move.target == Vec3{192.25F, 12, 5}));
    CHECK((move.client.state.position.frame.origin == Vec3{0.25F, 12, 5}));
    CHECK(move.start.contact->plane.d == Approx(-4).margin(0.001));
    CHECK(move.start.on_walkable);
    CHECK((move.start.velocity == Vec3{}));
    CHECK((move.mover.head == Sphere{{0, 0, 1.5F}, 0.5F}));
    CHECK((move.mover.flags == MoverFlags{.player = true, .edge_slide = true, .ethereal = true}));
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope
