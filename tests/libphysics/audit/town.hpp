// A level landblock with two models, for the tests of the notes on what retail itself does.
#pragma once

#include <string>

#include "tests/libphysics/audit/audited_world.hpp"

namespace datscope::testing {

inline constexpr LandblockId block(0x1010);
inline constexpr CylSphere post{{0, 0, 0}, 0.5F, 5};

struct Town {
    WorldBuilder made;
    RecordId crate = made.box({-1, -1, 0}, {1, 1, 2}).id;
    RecordId bush = made.drawn_box({-1, -1, 0}, {1, 1, 2}).id;

    Town() { made.land(block); }

    /// The kinds of all notes, with spaces between them.
    std::string notes() const {
        std::string kinds;
        for (const Finding& note : AuditedWorld(made).findings)
            kinds.append(kinds.empty() ? "" : " ").append(name_of(note.kind));
        return kinds;
    }

    std::string notes_with(RecordId model) {
        made.place(block, model, at(36, 36));
        return notes();
    }

    /// A house of one room, whose door is in its south wall at y = 56.
    CellId cottage() {
        const CellId room = made.room(block, {56, 56, 0}, {64, 62, 3});
        made.exit(room, {59, 56, 0}, {61, 56, 2.5F});
        made.house({room});
        return room;
    }
};

}  // namespace datscope::testing
