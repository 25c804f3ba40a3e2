#include "tools/report/report.hpp"

#include <filesystem>
#include <random>

#include "tests/support/catch.hpp"
#include "tests/support/world_builder.hpp"
#include "tools/io/text_input.hpp"

namespace datscope::testing {
namespace {
namespace TEST_FILE {

using namespace tools;

/// Writes one form of a report into a file of its own.
class FileHost final : public ReportHost {
public:
    explicit FileHost(ReportForm form) : form_(form) {}
    ~FileHost() override { std::filesystem::remove(path_); }

    ReportForm report_form() const override { return form_; }
    Output& out() override { return out_; }
    const World& world() override { return world_; }
    std::string scene_title() const override { return "a title"; }
    void say(std::string_view message) const override { FAIL(message); }
    void found_something() override { FAIL("only a command or its findings decide that"); }

    bool is_strict() const override { return false; }

    std::string written() {
        out_.commit();
        return read_text_file(path_.string(), 1 << 20).value();
    }

private:
    ReportForm form_;
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("report-" + std::to_string(std::random_device()()));
    Output out_{path_};
    World world_{WorldBuilder().dats()};
};

/// Tells a list of two numbers and a last statement. Returns a letter for each form that was asked for.
std::string tell_numbers(ReportHost& host) {
    std::string asked;
    Report report(host, "numbers");
    report.begin_list("numbers");
    for (const int number : {1, 2}) {
        const auto text = [&] {
            asked += 't';
            return std::to_string(number) + "\n";
        };
        const auto write = [&](JsonWriter& json) {
            asked += 'j';
            json.value(number);
        };
        report.tell({text, write, [&](WalkScene&) { asked += 's'; }});
    }
    report.end_list();
    report.finish({[] { return "a user's \xFF\n"; }, [](JsonWriter& json) { json.field("sum", 3); }});
    return asked;
}

TEST_CASE("a report works out only its own form") {
    FileHost text(ReportForm::text), json(ReportForm::json), scene(ReportForm::glb);
    CHECK(tell_numbers(text) == "tt");
    CHECK(tell_numbers(json) == "jj");
    CHECK(tell_numbers(scene) == "ss");
    CHECK(text.written() == "1\n2\na user's \xEF\xBF\xBD\n");
    CHECK(json.written() == R"({"schema":"datscope.numbers/1","numbers":[1,2],"sum":3})"
                            "\n");
    CHECK(scene.written().starts_with("glTF"));
}

TEST_CASE("a report that is given up early has written nothing") {
    FileHost host(ReportForm::json);
    Report report(host, "numbers");
    report.tell({.json = [](JsonWriter& json) { json.field("sum", 3); }});
    CHECK(host.written().empty());
}

}  // namespace TEST_FILE
}  // namespace
}  // namespace datscope::testing
