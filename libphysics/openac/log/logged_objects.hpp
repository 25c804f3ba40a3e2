// What a log shows of the placed objects that a client has registered, and the findings on that.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "libphysics/audit/cause_check.hpp"
#include "libphysics/audit/finding.hpp"
#include "libphysics/openac/log/entity_finder.hpp"
#include "libphysics/openac/log/log_lines.hpp"
#include "libphysics/world/cell_locator.hpp"

namespace datscope {

/// One [entity-source] line. A log can have millions, so it is small.
struct ListedShape {
    std::uint32_t entity = 0;
    std::uint16_t number = 0;
    ShapeSource type = ShapeSource::none;
    RecordId gfxobj;
    RecordId model;
    std::uint32_t line = 0;

    friend auto operator<=>(const ListedShape&, const ListedShape&) = default;
};

/// A shape that a mover was tested against or hit.
struct SeenShape {
    Shape shape;            ///< In its object's landblock.
    bool measured = false;  ///< Otherwise only its type and GfxObj are known, and a type of `none` is any.

    bool could_be(const Shape& other) const;
};

/// What the tests and hits show of one entity.
struct Sightings {
    static constexpr std::size_t max_strays = 16;

    std::optional<std::size_t> object;  ///< As LoggedEntity::object.
    std::uint64_t line = 0;             ///< Of the first stray.
    std::vector<bool> confirmed;        ///< For each of retail's shapes, whether it was measured and is right.
    std::vector<SeenShape> strays;      ///< Those that are none of retail's.

    void add(std::uint64_t line_number, const SeenShape& seen, std::span<const Shape> retail);
};

/// All that a log shows of one landblock's objects.
struct LoggedLandblock {
    std::vector<ListedShape> listed;
    std::map<std::uint32_t, Sightings> sightings;

    /// A landblock prints again on every load, so repeats are dropped from time to time.
    void add(const ListedShape& shape);
    /// Sorts `listed`, and leaves of equal lines only the first.
    void drop_repeats();
};

/// How far the lack of an [entity-source] line proves the lack of an object.
struct ListingTrust {
    bool complete = false;    ///< The user vouches that no line was left out.
    bool cut_off = false;     ///< The log's end is known to be lost.
    bool lines_lost = false;  ///< A line that cannot be read may have been one of them.
    /// The log ends while this entity is being listed, so it and its landblock may have had more lines.
    std::optional<std::uint32_t> last_entity;
};

/// Reports the objects with wrong shapes, those that only the client has, and those that it lacks. Gives the number
/// of entities that were judged.
std::size_t judge_logged_objects(CellLocator& cells, LandblockId landblock, LoggedLandblock& logged,
                                 const ListingTrust& trust, const FindingSink& report);

/// Shows `causes` the objects that the log has right.
void weigh_logged_objects(CellLocator& cells, LandblockId landblock, const LoggedLandblock& logged,
                          const ListingTrust& trust, CauseCheck& causes);

/// "0xCA9B4027"
std::string entity_label(std::uint32_t id);

}  // namespace datscope
