// What a command has to work with while it runs.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "datscope/physics/survey.hpp"
#include "datscope/physics/world.hpp"
#include "tools/cli/server_options.hpp"
#include "tools/io/file_roles.hpp"
#include "tools/io/files.hpp"
#include "tools/io/refusal.hpp"
#include "tools/io/text_input.hpp"
#include "tools/openac/entity_text.hpp"
#include "tools/report/finding_report.hpp"

namespace datscope::tools {

/// What -o may name.
enum class OutputKind : std::uint8_t { file, file_or_scene, folder };

/// The values of the options that tools share.
struct SharedOptions {
    std::optional<std::string> dats;
    bool demo = false;
    std::optional<std::string> output;
    OutputKind output_kind = OutputKind::file;
    bool json = false;
    unsigned jobs = 0;  ///< 0 is one for each core.
    bool strict = false;
    FindingOptions findings;
    ServerOptions server;
};

/// A path in quotes, for a command that we print.
/// No quoting holds in every shell, so a name that one of them would act on is left for the user to fill in.
std::string path_argument(const std::string& given, const char* stand_in);

/// The DATs and the output are opened when they are first asked for.
class Context final : public ReportHost {
public:
    Context(std::string tool, std::vector<std::string> arguments, SharedOptions options);
    ~Context() override;
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    /// The tool's name and what followed it, without the options that name folders or cores, which change no answer.
    /// Other paths of options are cut to their last names.
    std::vector<std::string> portable_command() const;
    /// That command. A scene is made to be passed on, so it names no folder of the user's machine.
    std::string scene_title() const override;

    /// From --dats, --demo, the environment or the usual folders. Refuses if there is none.
    const std::filesystem::path& dat_folder();
    bool uses_demo() const { return options_.demo && !options_.dats; }
    /// What a command that we print needs to have the same world: "--demo", "--dats" and a folder, the server's
    /// options, or nothing.
    std::string dats_option() const;
    /// The run ends, with a line that names the file, if one of the two is written to while it lasts.
    /// A folder that holds only one of them gets the other from `lender`, with a note.
    Result<DatPair> open_dats(const std::filesystem::path& folder,
                              const std::optional<std::filesystem::path>& lender = {});
    /// The `lender` for the DATs of `world`. Before that is asked for.
    void borrow_from(const std::filesystem::path& folder) { lender_ = folder; }
    /// `run` does so at its end. A command that answers as it goes must do so after each wait.
    void require_dats_unchanged() const;
    const DatPair& dats() { return world().dats(); }
    const World& world() override;
    /// Makes `world` that of these DATs, for a command that has no --dats. Only once.
    const World& make_world(DatPair dats);
    /// From then on nothing may ask for them.
    void do_without_dats() { has_world_ = false; }
    /// Keeps the problems of that cause off standard error.
    void has_findings_for(Cause cause) { told_as_findings_ = cause; }
    /// Keeps those problems off standard error and out of the exit status.
    void discount(const std::vector<Problem>& problems);
    bool has_world() const override { return has_world_; }
    bool names_dats() const { return options_.demo || options_.dats; }

    /// What --server gives. Its complaints go to standard error, unless the first to ask will report them.
    const LoadedServer& server(bool reports_complaints = false);
    /// For a player who opens each door: they are open unless --close says otherwise. Before the server is asked for.
    void open_doors_by_default() { opens_doors_ = true; }
    bool names_server() const { return !options_.server.paths.empty(); }

    /// The file that the command reads, or standard input for "-". Refuses one that it also writes.
    TextInput input(const std::string& name);
    FileRoles& files() { return files_; }

    /// The object that `entity:ID` names. Says when another numbering would name another.
    FoundEntity entity(std::string_view text);

    /// The file of -o, which is committed when the action returns; standard output without -o, or if -o is a folder.
    Output& out() override;
    /// The value of -o; nothing without it, or for "-".
    std::optional<std::filesystem::path> output_path() const;
    /// The ending of -o in lower case, before any .zst: ".json", ".html". Empty without one.
    std::string output_extension() const;
    /// For a command that writes into a folder: -o, made if need be. Refuses without -o.
    std::filesystem::path output_folder() const;
    /// --json, or an -o name that ends in .json or .jsonl.
    bool wants_json() const;
    /// Refuses .html in a build without the viewer, so ask before doing the work.
    ReportForm report_form() const override;
    /// Under --accept and its companions.
    FindingReport finding_report(std::string_view name) { return {*this, options_.findings, name}; }

    unsigned jobs() const;
    /// --jobs, and a progress line under that label if standard error is a terminal.
    SurveyOptions survey_options(std::string label) const;

    void say(std::string_view message) const override;
    void found_something() override { found_something_ = true; }
    bool is_strict() const override { return options_.strict; }

    /// Runs the action, commits the output, tells the problems that the world has met, and gives the exit status.
    int run(const std::function<void(Context&)>& action);

private:
    /// Refuses if a directory is among them, since no answer can then be trusted.
    std::vector<Problem> problems_met() const;

    void check_outputs();

    std::string tool_;
    std::vector<std::string> arguments_;
    SharedOptions options_;
    FileRoles files_;
    std::optional<std::filesystem::path> dat_folder_;
    std::optional<std::filesystem::path> lender_;
    std::vector<std::pair<DatFile, os::FileStamp>> opened_dats_;
    std::optional<LoadedServer> server_;
    std::unique_ptr<World> world_;
    std::optional<Cause> told_as_findings_;
    std::set<std::string> discounted_;
    bool has_world_ = true;
    bool opens_doors_ = false;
    std::unique_ptr<Output> output_;
    bool found_something_ = false;
};

}  // namespace datscope::tools
