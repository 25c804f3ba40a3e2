#include "datscope/dat/check.hpp"

#include <algorithm>
#include <iterator>

namespace datscope {

void ProblemList::add(Problem problem) {
    ProblemGroup& group = groups_[{problem.severity, problem.dat.value(), problem.cause}];
    ++group.count;
    if (group.listed.size() < max_listed_per_kind) group.listed.push_back(std::move(problem));
}

void ProblemList::add(ProblemList&& later) {
    for (auto& [kind, more] : later.groups_) {
        ProblemGroup& group = groups_[kind];
        group.count += more.count;
        const std::size_t taken = std::min(more.listed.size(), max_listed_per_kind - group.listed.size());
        std::copy_n(std::make_move_iterator(more.listed.begin()), taken, std::back_inserter(group.listed));
    }
}

}  // namespace datscope
