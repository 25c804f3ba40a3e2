// Stage 2 of a landblock: its objects, each with its cells.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "libphysics/world/object_making.hpp"
#include "libphysics/world/registrar.hpp"

namespace datscope {

struct SceneryCandidate;

/// How much of each object is worked out.
enum class ObjectDetail : std::uint8_t {
    place,  ///< Its model and its frame. Scenery is not yet scaled.
    cells,  ///< Also its cells, and its scale if it has shapes.
    kept,   ///< Also its parts, and the landblock keeps it.
};

/// For one thread. It makes one object after another in the same storage.
class ObjectMaker {
public:
    /// It may pose the object, which lasts only until the next call. Null is the outline of a building, and of a
    /// server's object: those come whole.
    using Visitor = std::function<void(Object& object, const ModelOutline* outline)>;

    ObjectMaker(CellLocator& cells, ObjectDetail detail) : cells_(cells), detail_(detail), registrar_(cells) {}

    CellLocator& cells() { return cells_; }

    /// Shows each object to `visit`, in the order of `LandblockObjects::objects`. That is empty unless they are kept.
    LandblockObjects make(LandblockId id, const Visitor& visit = {});

private:
    const World& world() const { return cells_.world(); }
    const LandblockStructure& block() const { return *built_.structure; }
    bool is_affordable() const;
    void report(Cause cause, Severity severity, std::string message);
    void note_absence(RecordId record, const Weenie& weenie, std::string_view consequence);

    void add_listed(ObjectKind kind, std::span<const PlacedModel> list, const Room* room);
    bool add_scenery(const SceneryCandidate& candidate);
    void add_server_objects();
    void list(const ModelOutline* outline);
    void deliver(const ModelOutline* outline);

    CellLocator& cells_;
    ObjectDetail detail_;
    Registrar registrar_;
    Object object_;
    // Of the present landblock.
    const Visitor* visit_ = nullptr;
    LandblockObjects built_;
    std::size_t count_ = 0;
    std::size_t pieces_ = 0;
    std::size_t portal_tests_ = 0;
};

}  // namespace datscope
