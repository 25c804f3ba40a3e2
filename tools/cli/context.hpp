// What a command has to work with while it runs.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/world.hpp"
#include "libphysics/world/survey.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/refusal.hpp"

namespace datscope::tools {

/// The values of the options that tools share.
struct SharedOptions {
    std::optional<std::string> dats;
    bool demo = false;
    std::optional<std::string> output;
    bool output_is_folder = false;
    bool json = false;
    unsigned jobs = 0;  ///< 0 is one for each core.
};

/// The DATs and the output are opened when they are first asked for.
class Context {
public:
    Context(std::string tool, std::vector<std::string> arguments, SharedOptions options);
    ~Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// What followed the tool's name.
    const std::vector<std::string>& arguments() const { return arguments_; }

    /// From --dats, --demo, the environment or the usual folders. Refuses if there is none.
    std::filesystem::path dat_folder() const;
    const DatPair& dats() { return world().dats(); }
    const World& world();

    /// The file of -o, which is committed when the action returns; standard output without -o, or if -o is a DIR.
    Output& out();
    /// The value of -o; nothing without it, or for "-".
    std::optional<std::filesystem::path> output_path() const;
    /// The ending of -o in lower case, before any .zst: ".json", ".html". Empty without one.
    std::string output_extension() const;
    /// For a command that writes into a folder: -o, made if need be. Refuses without -o.
    std::filesystem::path output_folder() const;
    /// --json, or an -o name that ends in .json or .jsonl.
    bool wants_json() const;

    unsigned jobs() const;
    /// --jobs, and a progress line under that label if standard error is a terminal.
    SurveyOptions survey_options(std::string label) const;

    /// One line on standard error, now. It does not change the exit status.
    void say(std::string_view message) const;
    /// Makes the exit status 1.
    void found_something() { found_something_ = true; }

    /// Runs the action, commits the output, tells the problems that the world has met, and gives the exit status.
    int run(const std::function<void(Context&)>& action);

private:
    /// Refuses if a directory is among them, since no answer can then be trusted.
    std::vector<Problem> problems_met() const;

    std::string tool_;
    std::vector<std::string> arguments_;
    SharedOptions options_;
    std::unique_ptr<World> world_;
    std::unique_ptr<Output> output_;
    bool found_something_ = false;
};

}  // namespace datscope::tools
