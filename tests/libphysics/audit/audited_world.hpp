// The shape and registration audits of a built world, for the tests in this folder.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "libphysics/audit/registration/registration_audit.hpp"
#include "libphysics/audit/shapes/shape_audit.hpp"
#include "tests/support/world_builder.hpp"

namespace datscope::testing {

class AuditedWorld {
public:
    explicit AuditedWorld(const WorldBuilder& made, const RegistrationQuestion& question = {}) : world(made.dats()) {
        const Selection everything{*world.landblocks()};
        const FindingSink sink = [this](Finding finding) { findings.push_back(std::move(finding)); };
        shapes = audit_shapes(world, everything, question.rules, {}, sink);
        note_models(shapes, sink);
        registration = audit_registration(world, everything, question, {}, sink);
    }

    std::vector<Finding> of_kind(std::string_view kind) const {
        return where([&](const Finding& finding) { return name_of(finding.kind) == kind; });
    }

    /// What the rules change.
    std::vector<Finding> warnings() const {
        return where([](const Finding& finding) { return finding.severity == Severity::warning; });
    }

    const World world;
    ShapeCensus shapes;
    RegistrationCensus registration;
    std::vector<Finding> findings;

private:
    template <class Wanted>
    std::vector<Finding> where(const Wanted& wanted) const {
        std::vector<Finding> found;
        std::ranges::copy_if(findings, std::back_inserter(found), wanted);
        return found;
    }
};

/// Throws if the finding has no such detail.
template <class Value>
Value detail_of(const Finding& finding, std::string_view name) {
    const auto position = std::ranges::find(finding.details, name, &Detail::name) - finding.details.begin();
    return std::get<Value>(finding.details.at(static_cast<std::size_t>(position)).value);
}

}  // namespace datscope::testing
