// Describing a tool's options and running it. CLI11 is behind this header because it is slow to compile and to lint.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace datscope::tools {

class Context;

/// A tool, or one of its subcommands. `names` is as CLI11 has it: "-o,--output" for an option, "PLACE" for a
/// positional argument. The variables must outlive the run, so get them from `action`.
class Command {
public:
    struct State;
    explicit Command(State& state) : state_(&state) {}

    Command subcommand(const std::string& name, const std::string& description);

    /// What the command does. To end with exit status 2 it calls `refuse` or `require`.
    void action(std::function<void(Context&)> run);
    /// The same for one with options of its own, which it returns to be filled in.
    template <class Options>
    Options& action(void (*run)(Context&, const Options&)) {
        const auto options = std::make_shared<Options>();
        action([run, options](Context& context) { run(context, *options); });
        return *options;
    }

    void flag(const std::string& names, bool& value, const std::string& help);
    void option(const std::string& names, const std::string& value_name, std::optional<std::string>& value,
                const std::string& help);
    /// A finite number.
    void option(const std::string& names, const std::string& value_name, std::optional<double>& value,
                const std::string& help);
    /// An option that may be repeated, with one value each time; or all the positional arguments.
    void option(const std::string& names, const std::string& value_name, std::vector<std::string>& values,
                const std::string& help);
    /// An option or positional argument that must be given.
    void required(const std::string& names, const std::string& value_name, std::string& value, const std::string& help);

    // The options that tools share. Their values reach the action through its Context.

    /// --dats, --dat-dir, --demo
    void reads_dats();
    /// --server, --open, --close, --no-creatures
    void reads_server();
    /// Both of those
    void builds_world();
    /// -o, --output, which names a file
    void writes_output(const std::string& value_name = "FILE",
                       const std::string& help = "Write to this file instead of standard output; .zst compresses");
    /// -o, which names a file or a scene
    void writes_output_or_scene();
    /// -o, which names a folder
    void writes_folder(const std::string& help);
    /// --json
    void offers_json();
    /// --strict
    void offers_strict();
    /// The options of a world, -o with scenes, --json, --strict, --worst, --accept and --write-accept
    void reports_findings();
    /// -j, --jobs
    void runs_in_parallel();

    /// Whole command lines that end the help. A test runs each of them, in order, in an empty folder.
    void examples(std::initializer_list<const char*> lines);

private:
    State* state_;
};

/// "1.1.0 (commit 1a2b3c4)". In a file of its own, so that a new commit recompiles nothing else.
std::string version_text();

/// The whole of a tool's `main`. Returns the exit status: 0 nothing wrong, 1 findings or damage, 2 could not run.
int run_tool(const char* name, const char* description, int argc, char** argv, void (*define)(Command&)) noexcept;

}  // namespace datscope::tools
