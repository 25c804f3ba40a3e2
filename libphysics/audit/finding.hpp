// What every audit reports (docs/model/snapshots.md 2 and 3).
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "datscope/physics/object.hpp"
#include "datscope/physics/room.hpp"
#include "libphysics/audit/comparison.hpp"
#include "libphysics/audit/departures/rules.hpp"
#include "libphysics/audit/finding_kinds.hpp"

namespace datscope {

/// A value that only some kinds of finding have: a shift, a duration, a line number.
struct Detail {
    using Value = std::variant<std::nullopt_t, bool, std::int64_t, double, std::string, Vec3, Frame, RecordId, CellId,
                               LandblockId, std::vector<CellId>, std::vector<Position>>;

    std::string_view name;  ///< A literal in snake_case, which becomes a key of the report.
    Value value = std::nullopt;
    /// What text for people has in place of the name and value. Empty leaves it to the JSON.
    std::optional<std::string_view> words{};
};

/// What retail has, or what the client has. Only what the finding is about is filled in, relative to its landblock.
struct Side {
    std::optional<Frame> frame;
    std::optional<float> scale;
    std::optional<std::vector<Shape>> shapes;
    std::optional<std::vector<CellId>> cells;
    std::vector<Detail> details;
    bool has_every_shape = true;  ///< A log measures only those that a mover was tested against.

    bool empty() const { return !frame && !scale && !shapes && !cells && details.empty(); }
};

/// One of a server's instances.
struct InstanceLabel {
    std::uint32_t guid = 0;
    std::uint32_t wcid = 0;
    const Weenie* weenie = nullptr;  ///< Null if there is none of that number.
};

/// A line of a server's SQL.
struct SqlLine {
    std::string_view file;  ///< It lasts as long as the Population.
    std::uint32_t line = 0;
};

struct Finding {
    FindingKind kind{};
    Severity severity = info_of(kind).severity;

    // What it is about. Whatever does not apply stays empty.
    std::optional<std::string> id;  ///< The client's own label, which may be any text.
    std::optional<LandblockId> landblock;
    RecordId model;
    std::optional<ObjectKind> object_kind;
    CellId cell;                    ///< The object's home, or the cell that the finding is about.
    std::optional<Vec3> origin;     ///< Relative to `landblock`.
    std::optional<Position> place;  ///< Where to go and look.

    std::string message{info_of(kind).meaning};  ///< One sentence on what a player would notice.
    Side retail;
    Side client;
    std::vector<CellId> missing;  ///< Cells that list it in retail and not in the client, ascending.
    std::vector<CellId> extra;    ///< The reverse.

    RuleSet departures;  ///< The known ones that explain it, and that the rest of the input agrees with.
    /// Each of these would explain it, the likeliest first, whatever the rest of the input says. See CauseCheck.
    std::vector<RuleSet> suspects;

    /// Ranks the findings of one kind, the worst highest: metres, cells or milliseconds, as suits the kind.
    double size = 0;
    /// How many objects or lines it stands for.
    std::uint64_t count = 1;
    std::vector<Detail> details;

    std::optional<InstanceLabel> instance;
    std::optional<SqlLine> row;
    std::string why;  ///< The particulars behind `message`, as a clause. Empty if it has none.

    /// Departures that it is only like: they would explain it, but not the rest of the input.
    RuleSet like() const { return departures.empty() && !suspects.empty() ? suspects.front() : RuleSet(); }
};

using FindingSink = std::function<void(Finding)>;

/// A finding with the object's landblock, model, kind, home, origin and place filled in.
Finding finding_about(const Object& object, FindingKind kind);
/// Likewise with the room's id, landblock, origin and a place in it.
Finding finding_about(const Room& room, FindingKind kind);

/// The number of the input's line that shows a finding.
Detail line_detail(std::uint64_t line);

}  // namespace datscope
