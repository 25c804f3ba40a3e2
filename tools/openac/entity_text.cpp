#include "tools/openac/entity_text.hpp"

#include <fmt/core.h>

#include "datscope/dat/id_text.hpp"
#include "libdat/support/text.hpp"
#include "libphysics/openac/entity_ids.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_table.hpp"

namespace datscope::tools {
namespace {

constexpr std::string_view entity_word = "entity";

/// Takes "WORD:" off the front of the text, if it is there.
bool take_prefix(std::string_view& text, std::string_view word) {
    if (text.size() <= word.size() || text[word.size()] != ':') return false;
    if (lower_case(text.substr(0, word.size())) != word) return false;
    text.remove_prefix(word.size() + 1);
    return true;
}

/// What an id means under one numbering.
struct Reading {
    EntityNumbering numbering;
    Entity entity;
    std::shared_ptr<const LandblockObjects> owner;
};

std::optional<Reading> read_as(const World& world, std::uint32_t id, EntityNumbering numbering) {
    for (const LandblockId landblock : entity_landblocks(id, numbering)) {
        const EntityTable table(world, landblock, numbering);
        if (const Entity* entity = table.find(id)) return Reading{numbering, *entity, table.objects()};
    }
    return std::nullopt;
}

std::vector<Reading> readings_of(const World& world, std::uint32_t id, std::span<const EntityNumbering> numberings) {
    std::vector<Reading> readings;
    for (const EntityNumbering numbering : numberings) {
        if (std::optional<Reading> reading = read_as(world, id, numbering)) readings.push_back(std::move(*reading));
    }
    return readings;
}

std::string describe(const Entity& entity) {
    return fmt::format("{} {} at {} in {}", name_of(entity.kind), to_string(entity.model_id),
                       point_text(entity.position.frame.origin), to_string(entity.position.cell.landblock()));
}

}  // namespace

bool is_entity_text(std::string_view text) {
    return take_prefix(text, entity_word);
}

FoundEntity require_entity(const World& world, std::string_view text) {
    std::string_view digits = text;
    take_prefix(digits, entity_word);
    std::span<const EntityNumbering> numberings = entity_numberings;
    for (const EntityNumbering& numbering : entity_numberings) {
        if (take_prefix(digits, name_of(numbering))) numberings = std::span(&numbering, 1);
    }

    const auto exists = [&](std::uint32_t id) { return !readings_of(world, id, numberings).empty(); };
    const std::uint32_t id = require(parse_id(digits, exists));
    if (entity_kind(id) == ObjectKind::server) {
        refuse(
            fmt::format("{}: the id of a placed object starts with 0x4, 0x8 or 0xC; the server's objects are not in "
                        "the DATs",
                        text));
    }
    const std::vector<Reading> readings = readings_of(world, id, numberings);
    if (readings.empty()) refuse(fmt::format("{}: OpenAC gives that id to no object of these DATs", text));

    const Reading& taken = readings.front();
    if (taken.entity.object == nullptr) {
        refuse(fmt::format("{} is {}, which retail does not create", text, describe(taken.entity)));
    }
    FoundEntity found{id, taken.entity.object, taken.owner};
    for (const Reading& other : readings) {
        if (describe(other.entity) == describe(taken.entity)) continue;
        found.notes.push_back(
            fmt::format("{} is taken as {}; for what an older OpenAC means by it, {}, write entity:{}:0x{:08X}", text,
                        describe(taken.entity), describe(other.entity), name_of(other.numbering), id));
    }
    return found;
}

std::string entity_suggestion(const World& world, std::uint32_t id) {
    if (readings_of(world, id, entity_numberings).empty()) return {};
    return fmt::format("; for OpenAC's entity of that id, write entity:0x{:08X}", id);
}

}  // namespace datscope::tools
