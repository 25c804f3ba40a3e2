// Walks a player from a pasted @loc line, through the installed headers alone:
//
//     walker examples/hamlet "Your location is: 0x7F7F0007 [0.1 154.3 98] 1 0 0 0" 0,0.4,0 0,0.4,0
#include <cstdio>
#include <cstdlib>
#include <datscope/physics/place_text.hpp>
#include <datscope/physics/query.hpp>
#include <string>

using namespace datscope;

[[noreturn]] static void stop(const std::string& message) {
    std::fprintf(stderr, "walker: %s\n", message.c_str());
    std::exit(2);
}

template <class T>
static T checked(Result<T> result) {
    if (!result) stop(to_string(result.error()));
    return std::move(*result);
}

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): only running out of memory throws
    if (argc < 4) stop("give a folder of DATs, a pasted @loc line in quotes, and one X,Y,Z offset for each move");
    const World world(checked(DatPair::open(argv[1])));
    const PastedPlace place = checked(read_place(world, argv[2]));
    for (const std::string& note : place.notes) std::fprintf(stderr, "walker: note: %s\n", note.c_str());

    WalkQuery query{{.start = place.position, .explain = Explain::reasons}};
    for (int i = 3; i < argc; ++i) query.offsets.push_back(checked(parse_vector(argv[i])));
    const QueryResult<WalkAnswer> result = QueryRunner(world).run(query);
    for (const Problem& fault : result ? result->damage : result.error().damage)
        std::fprintf(stderr, "walker: %s\n", to_string(fault).c_str());
    if (!result) stop(to_string(result.error()));
    const WalkAnswer& answer = *result;
    if (!answer.start.fits()) stop("the player does not fit there: " + std::string(describe(*answer.start.misfit)));

    for (std::size_t i = 0; i < answer.steps.size(); ++i) {
        std::printf("%s\n", teleloc(answer.steps[i].state.position).c_str());
        if (const Reason* why = answer.explanations[i].decisive_reason())
            std::printf("  %s\n", describe(why->event).c_str());
    }
    return answer.damage.empty() ? 0 : 1;
}
