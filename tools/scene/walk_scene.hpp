// A mover, its path and what stopped it, as the items and notes of a scene.
#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>

#include "datscope/physics/script.hpp"
#include "tools/scene/world_scene.hpp"

namespace datscope::tools {

/// Whatever is added brings the landblocks that it is in.
class WalkScene : public WorldScene {
public:
    using WorldScene::WorldScene;

    /// The mover's spheres at that position.
    ItemIndex add_mover(std::string id, const Mover& mover, const Position& position, Layer layer = Layer::mover);
    /// Nothing for fewer than two positions.
    std::optional<ItemIndex> add_path(std::string id, std::span<const Position> path, Layer layer = Layer::path);

    /// Points out in the note what the explanation blames.
    void mark_obstacles(SceneNote& note, const Explanation& explanation);
    /// The same for a placement that failed, with a place where it would not.
    void mark_misfit(SceneNote& note, const Mover& mover, const Explanation& explanation,
                     const std::optional<Position>& would_fit);

    /// A whole walk, with a note for its start, for each stretch in which one thing was in the way, and for its end.
    /// The answer is one with explanations.
    void add_walk(const WalkQuery& query, const WalkAnswer& answer);

    /// What a query adds to the world and takes away, and a note in that group for its start.
    void add_setting(const std::string& group, const PlaceQuery& query, const PlaceAnswer& answer);
    /// The path of a run, with a note in that group for each event and for its end.
    void add_story(const std::string& group, const ScriptAnswer& run);

    /// For `add_run`. `after` gives the position at the end of that frame.
    static SceneRun run_of(std::string name, const Mover& mover, const Position& start,
                           std::span<const RunFrame> frames, const std::function<Position(std::size_t)>& after);

    /// A note that selects the mover at that position. The caller adds it.
    SceneNote note_on_mover(std::string group, std::string title, const Mover& mover, const Position& position);

private:
    void add_steps(const WalkAnswer& answer);
    std::optional<ItemIndex> add_obstacle(const Obstacle& obstacle, Layer layer);

    std::map<std::pair<std::string, Layer>, ItemIndex> obstacles_;
};

}  // namespace datscope::tools
