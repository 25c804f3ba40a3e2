// `entity:0xCA9B4027`: a placed object, named by the id that OpenAC logs for it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/world.hpp"

namespace datscope::tools {

/// Whether the text starts with "entity:", in any letter case.
bool is_entity_text(std::string_view text);

struct FoundEntity {
    std::uint32_t id = 0;
    const Object* object = nullptr;                 ///< Never null.
    std::shared_ptr<const LandblockObjects> owner;  ///< Keeps `object` alive.
    std::vector<std::string> notes;                 ///< Where another numbering would name another object.
};

/// The object that `entity:ID` names: by today's numbering, or failing that by an older one. `entity:current:ID`,
/// `entity:csharp:ID` and `entity:june:ID` ask for one numbering. Refuses if none names any.
FoundEntity require_entity(const World& world, std::string_view text);

/// To end the complaint about a bare id that found nothing: "; for OpenAC's entity of that id, write
/// entity:0xCA9B4027". Empty if there is no such entity.
std::string entity_suggestion(const World& world, std::uint32_t id);

}  // namespace datscope::tools
