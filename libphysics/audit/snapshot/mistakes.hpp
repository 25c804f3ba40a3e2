// The mistakes of a port's first week, each of which changes many frames in one way (docs/model/snapshots.md 2).
#pragma once

#include <functional>
#include <span>
#include <string>

#include "datscope/physics/room.hpp"
#include "libphysics/audit/finding_kinds.hpp"

namespace datscope {

struct Mistake {
    FindingKind kind;
    std::string words;  ///< A sentence, in which "{}" stands for what is affected: "51 objects".
    /// What the client has for a frame that is relative to its streaming centre. `room` is the frame of the object's
    /// room, relative to the same, or null outdoors.
    std::function<Frame(const Frame& frame, const Frame* room)> make;
};

/// Of two that explain as much, the earlier is the likelier.
std::span<const Mistake> all_mistakes();

}  // namespace datscope
