// What a server puts into the world: its weenies, and their instances by landblock (docs/model/server.md 3 and 4).
//
//     const World world(dats, {std::make_shared<Population>(std::move(rows))});
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "datscope/physics/inclusion.hpp"
#include "datscope/physics/object.hpp"
#include "datscope/physics/rest_pose.hpp"
#include "datscope/physics/server_rows.hpp"

namespace datscope {

namespace weenie_type {
inline constexpr std::int32_t corpse = 14;
inline constexpr std::int32_t door = 19;
inline constexpr std::int32_t chest = 20;
inline constexpr std::int32_t hook = 56;  ///< On which the owner of a house hangs things.
inline constexpr std::int32_t storage = 57;
}  // namespace weenie_type

/// What a weenie does with the instances that are linked to one of its own.
enum class Generator : std::uint8_t {
    none,         ///< They are spawned with it.
    certain,      ///< It spawns each at once, where its row says.
    conditional,  ///< That depends on chance, time or an event, or they appear elsewhere.
};

/// A template of objects, as far as collision goes.
struct Weenie {
    std::uint32_t wcid = 0;
    std::int32_t type = 0;
    std::string name;  ///< Its class name if it has no other. Any bytes.
    RecordId setup;
    float scale = 1;
    PoseRequest pose;
    std::uint32_t state = 0;  ///< As it is spawned, but for `has_physics_bsp`, which takes the Setup.
    Traits traits;
    bool server_only = false;  ///< No client is told of it, so no cell lists it.
    Generator generator = Generator::none;

    bool is_door() const { return type == weenie_type::door; }
    bool starts_open() const { return is_door() && pose.command == motion_command::on; }
};

/// Immutable, so any number of threads and Worlds may share one. Each look-up gives null or nothing if there is none.
class Population {
public:
    explicit Population(ServerRows rows);
    Population(const Population&) = delete;
    Population& operator=(const Population&) = delete;

    const Weenie* weenie(std::uint32_t wcid) const;
    const InstanceRow* instance(std::uint32_t guid) const;
    /// Those whose cell id is of that landblock, in ascending guid.
    std::span<const InstanceRow> instances_in(LandblockId block) const;
    /// Those of other landblocks whose origins lie over this one, in the order of their landblocks.
    std::span<const InstanceRow* const> instances_over(LandblockId block) const;
    /// In ascending guid of the child, which need not exist.
    std::span<const LinkRow> links_from(std::uint32_t parent) const;

    /// The Setups and MotionTables that the weenies of those in a landblock name.
    std::set<RecordId> records_named_in(LandblockId block) const;

    /// Those with an instance, ascending.
    std::vector<LandblockId> landblocks() const;
    const std::string& file_of(const RowSource& source) const { return files_.at(source.file); }

private:
    std::vector<std::string> files_;
    std::vector<Weenie> weenies_;
    std::vector<InstanceRow> instances_;
    std::vector<const InstanceRow*> by_guid_;
    std::map<LandblockId, std::vector<const InstanceRow*>> overhanging_;
    std::vector<LinkRow> links_;
};

/// A population, and what has become of it since the server started.
struct ServerSetting {
    std::shared_ptr<const Population> population;
    std::optional<bool> doors_open;           ///< Of all doors. Without it, each is as it starts.
    std::map<std::uint32_t, bool> door_open;  ///< By guid. It comes before `doors_open`.
    bool creatures = true;                    ///< Most have walked away within minutes.

    /// False for what is no door.
    bool is_open(std::uint32_t guid, const Weenie& weenie) const;
};

/// What the inclusion predicate asks of one of a World's objects.
inline Target target_of(const Object& object) {
    if (object.weenie == nullptr) return {object.state};
    return {object.state, object.weenie->traits, object.guid()};
}

/// "Door (weenie 412, 0x7A9B4001)". `weenie` is null if there is none of that number.
std::string instance_text(const Weenie* weenie, std::uint32_t wcid, std::uint32_t guid);

}  // namespace datscope
