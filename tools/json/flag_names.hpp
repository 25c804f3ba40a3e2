// Mover flags, traits and physics states by name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "datscope/dat/problem.hpp"
#include "datscope/physics/inclusion.hpp"
#include "datscope/physics/run.hpp"

namespace datscope::tools {

/// What the "flags" of a run's mover can name.
struct RunFlags {
    MoverFlags mover;
    bool sledding = false;
    bool inelastic = false;
    bool align_path = false;

    static RunFlags of(const RunQuery& query) {
        return {query.mover.flags, query.bounce.sledding, query.bounce.inelastic, query.align_path};
    }
    void apply_to(RunQuery& query) const;
};

// Each sets what the name stands for, as `same_name` compares, or fails with a list of the names that there are.

Result<void> set_by_name(MoverFlags& flags, std::string_view name);
Result<void> set_by_name(RunFlags& flags, std::string_view name);
Result<void> set_by_name(Traits& traits, std::string_view name);
/// The name of a bit of a physics state, or a word of them in hex.
Result<void> set_by_name(std::uint32_t& state, std::string_view name);

std::vector<std::string> names_of(const MoverFlags& flags);
std::vector<std::string> names_of(const RunFlags& flags);
std::vector<std::string> names_of(const Traits& traits);
/// The bits that have no name come last, as one hex word.
std::vector<std::string> names_of_state(std::uint32_t state);

}  // namespace datscope::tools
