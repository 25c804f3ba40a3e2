// Walkers on several threads, all in the setting of one query.
#pragma once

#include <memory>
#include <mutex>

#include "libphysics/query/reach/walker.hpp"

namespace datscope {

class Crew {
public:
    /// `run` has begun once as `placed` tells. All three must outlive the crew.
    Crew(const World& world, const RunQuery& run, const PlaceAnswer& placed, unsigned jobs);
    ~Crew();

    /// For the calling thread, between batches.
    Walker& lead();
    /// Calls `work` for 0 to `count` - 1, in pieces of that size, on any thread and in any order.
    void for_each(std::size_t count, std::size_t piece_size, const std::function<void(Walker&, std::size_t)>& work);

    /// Of all walkers together.
    std::uint64_t steps_taken() const;
    std::uint64_t tests_made() const;
    /// Whether every call of a resolver has succeeded.
    Result<void> status() const;

private:
    struct Member;
    Member& hire();

    const World& world_;
    const RunQuery& run_;
    const PlaceAnswer& placed_;
    unsigned jobs_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Member>> members_;
    std::vector<Member*> idle_;
};

}  // namespace datscope
