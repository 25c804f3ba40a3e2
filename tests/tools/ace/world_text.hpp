// The world that one text of SQL gives, without a file, for the tests and the fuzzer.
#pragma once

#include <fmt/core.h>

#include <memory>
#include <string>
#include <utility>

#include "tools/ace/world_database.hpp"
#include "tools/ace/world_parser.hpp"
#include "tools/io/byte_source.hpp"

namespace datscope::testing {

class TextInPieces final : public tools::ByteSource {
public:
    TextInPieces(std::string_view text, std::size_t piece_size) : rest_(text), piece_size_(piece_size) {}

    Result<std::string_view> next_piece() override {
        const std::string_view piece = rest_.substr(0, piece_size_);
        rest_.remove_prefix(piece.size());
        return piece;
    }

private:
    std::string_view rest_;
    std::size_t piece_size_;
};

/// Its file is named "a.sql".
inline Result<tools::WorldReading> world_of_text(std::string_view text, std::size_t piece_size = 4096,
                                                 const tools::WorldSqlLimits& limits = {}) {
    tools::WorldParser parser(tools::TextInput::from_source(std::make_unique<TextInPieces>(text, piece_size), "a.sql"),
                              0, limits);
    tools::WorldDatabase database({"a.sql"}, limits);
    for (Result<bool> goes_on = true; *goes_on;) {
        tools::WorldEdits edits;
        goes_on = parser.read_statement(edits);
        if (!goes_on) return failure(goes_on.error());
        for (tools::WorldEdit& edit : edits.list) {
            if (const Result<void> applied = database.apply(std::move(edit)); !applied) return failure(applied.error());
        }
    }
    return std::move(database).finish();
}

/// Such as "7 gate 19 name=Gate i93=24 g=-1/4".
inline std::string described(const WeenieRows& weenie) {
    std::string text = fmt::format("{} {} {}", weenie.wcid, weenie.class_name, weenie.type);
    if (weenie.name) text += " name=" + *weenie.name;
    for (const auto& [letter, list] :
         {std::pair{'i', &weenie.ints}, {'b', &weenie.bools}, {'f', &weenie.floats}, {'d', &weenie.data_ids}}) {
        for (const PropertyRow& row : *list) text += fmt::format(" {}{}={}", letter, row.type, row.value);
    }
    if (const auto& first = weenie.first_generator)
        text += fmt::format(" g={}/{}", first->probability, first->where_create);
    return text;
}

inline std::string described(const InstanceRow& row) {
    const auto& [origin, turn] = row.frame;
    return fmt::format("{} of {} in {:08X} [{} {} {}] {} {} {} {}{} at {}:{}", row.guid, row.wcid, row.cell.value(),
                       origin.x, origin.y, origin.z, turn.w, turn.x, turn.y, turn.z, row.is_link_child ? " child" : "",
                       row.source.file, row.source.line);
}

/// Such as "damaged 3: ...", with its line.
inline std::string described(const tools::SqlComplaint& complaint) {
    using Kind = tools::SqlComplaint::Kind;
    const char* kind = complaint.kind == Kind::damaged       ? "damaged"
                       : complaint.kind == Kind::unsupported ? "unsupported"
                                                             : "duplicate_key";
    return fmt::format("{} {}: {}", kind, complaint.source.line, complaint.message);
}

/// All of it, or why there is none.
inline std::string described(const Result<tools::WorldReading>& world) {
    if (!world) return world.error().message;
    std::string text;
    for (const auto& [table, count] : world->row_counts) text += fmt::format("{} {}\n", table, count);
    for (const WeenieRows& row : world->rows.weenies) text += described(row) + '\n';
    for (const InstanceRow& row : world->rows.instances) text += described(row) + '\n';
    for (const LinkRow& row : world->rows.links)
        text += fmt::format("{}>{} at {}:{}\n", row.parent, row.child, row.source.file, row.source.line);
    for (const tools::SqlComplaint& complaint : world->complaints)
        text += fmt::format("file {}: {}\n", complaint.source.file, described(complaint));
    return text;
}

}  // namespace datscope::testing
