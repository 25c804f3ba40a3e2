// What every query with a mover begins with: its objects, its houses and its placement.
#pragma once

#include "datscope/physics/query.hpp"

namespace datscope {

/// Lends a resolver to one query. What was added to the resolver before, and its observer, are replaced.
class QuerySetting {
public:
    /// `resolver` is one on `world`.
    QuerySetting(const World& world, Resolver& resolver)
        : world_(world), resolver_(resolver), tests_before_(resolver.tests_made()) {}
    /// Stops the resolver from calling an observer that has gone.
    ~QuerySetting() { resolver_.observe(nullptr); }
    QuerySetting(const QuerySetting&) = delete;
    QuerySetting& operator=(const QuerySetting&) = delete;

    const World& world() const { return world_; }
    Resolver& resolver() const { return resolver_; }

    /// Adds the objects and places the mover, or with `airborne` only finds its cell. `damage` is left to the caller.
    Result<PlaceAnswer> begin(const PlaceQuery& query, const Mover& mover, bool airborne);

    /// Close to a start at which the mover does not.
    std::optional<Position> where_it_fits(const Mover& mover, const Position& start) const;

    /// Fails once the query has cost too much. Ask between calls of the resolver, each of which has its own limit.
    Result<void> check_budget() const;

private:
    Result<void> furnish(const PlaceQuery& query, PlaceAnswer& answer);

    const World& world_;
    Resolver& resolver_;
    std::uint64_t tests_before_;
};

/// Sub-steps, reasons and traced events: what `WalkQuery::max_explained_items` counts.
std::size_t items_of(const Explanation& explanation);

}  // namespace datscope
