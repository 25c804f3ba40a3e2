#include "libdat/check/record_checker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "datscope/dat/record_type.hpp"
#include "libdat/references/retail_gaps.hpp"
#include "libdat/support/text.hpp"

namespace datscope {
namespace {

/// What it means that a record is absent, in the order of reporting.
enum class Absence : std::uint8_t { client_does_without, as_in_retail, gap, model_or_scene, damage };

Absence absence_of(RecordId record, const Reference& absent) {
    if (absent.dat == DatKind::cell) return Absence::gap;
    switch (absent.role) {
        case Role::degrade_table:
        case Role::cycle_animation:
        case Role::default_animation: return Absence::client_does_without;
        case Role::part:
            return is_known_retail_gap(record, absent.id) ? Absence::as_in_retail : Absence::model_or_scene;
        case Role::scene:
        case Role::static_model:
        case Role::building_model:
        case Role::scenery_model: return Absence::model_or_scene;
        default: return Absence::damage;
    }
}

bool can_serve_as(Role role, RecordType type) {
    switch (role) {
        case Role::part:
        case Role::first_degrade_level: return type == RecordType::gfxobj;
        case Role::cycle_animation:
        case Role::default_animation: return type == RecordType::animation;
        case Role::degrade_table: return type == RecordType::degrade_table;
        default: return true;
    }
}

/// "client_portal.dat lacks its part 0x01004E29, its part 0x01004E2A and 12 more"
std::string describe_absent(std::span<const Reference> absent) {
    constexpr std::size_t most_named = 4;
    const auto named = [](const Reference& one) {
        return fmt::format("its {} {}", name_of(one.role), to_string(one.id));
    };
    std::string text =
        fmt::format("{} lacks {}", file_name_of(absent.front().dat), joined(first_of(absent, most_named), ", ", named));
    if (absent.size() > most_named) text += fmt::format(" and {} more", absent.size() - most_named);
    return text;
}

}  // namespace

bool is_gap(Severity severity, Cause cause) {
    return severity == Severity::warning && cause == Cause::missing_record;
}

void RecordChecker::verify(const Entry& entry) {
    if (entry.id == iteration_record_id) {
        passes(file_.iteration());
    } else {
        passes(file_.verify(entry));
    }
}

void RecordChecker::report(RecordId record, Severity severity, Cause cause, std::string message) {
    note({cause, std::move(message), file_.kind(), record, severity});
}

void RecordChecker::note(Problem problem) {
    if (problem.dat == DatKind::cell && problem.record && problem.severity != Severity::note) {
        auto& landblocks =
            is_gap(problem.severity, problem.cause) ? tally.incomplete_landblocks : tally.damaged_landblocks;
        const LandblockId block = LandblockId::of(*problem.record);
        if (block.on_map() && (landblocks.empty() || landblocks.back() != block)) landblocks.push_back(block);
    }
    tally.problems.add(std::move(problem));
}

bool RecordChecker::note_if_wrong_type(RecordId record, const Reference& named) {
    if (can_serve_as(named.role, type_of(named.dat, named.id))) return false;
    report(record, Severity::note, Cause::missing_record,
           fmt::format("its {} {} is a record of the wrong type ({}), so it counts as absent", name_of(named.role),
                       to_string(named.id), type_name(named.dat, named.id)));
    return true;
}

void RecordChecker::note_unswept(Problem problem) {
    note(looks_like_retail_ ? as_news_about_retail(std::move(problem)) : std::move(problem));
}

void RecordChecker::report_absent(RecordId record) {
    const auto meaning = [&](const Reference& absent) {
        const Absence absence = absence_of(record, absent);
        return absence == Absence::model_or_scene && !looks_like_retail_ ? Absence::damage : absence;
    };
    const auto key = [&](const Reference& absent) { return std::pair(meaning(absent), absent.id); };
    std::ranges::sort(absent_, {}, [&](const Reference& absent) { return std::pair(key(absent), absent.role); });
    absent_.erase(std::ranges::unique(absent_, {}, key).begin(), absent_.end());

    for (auto first = absent_.begin(); first != absent_.end();) {
        const auto last = std::ranges::upper_bound(first, absent_.end(), meaning(*first), {}, meaning);
        const std::string lack = describe_absent({first, last});
        const auto tell = [&](Severity severity, const char* ending) {
            report(record, severity, Cause::missing_record, lack + ending);
        };
        switch (meaning(*first)) {
            case Absence::client_does_without: tell(Severity::note, "; the client does without"); break;
            case Absence::as_in_retail: tell(Severity::note, ", as the retail file does"); break;
            case Absence::gap: tell(Severity::warning, ""); break;
            case Absence::model_or_scene: note_unswept({Cause::missing_record, lack, file_.kind(), record}); break;
            case Absence::damage: tell(Severity::error, ""); break;
        }
        first = last;
    }
    absent_.clear();
}

}  // namespace datscope
