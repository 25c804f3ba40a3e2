#include "datscope/dat/parallel.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace datscope {
namespace {

/// Every thread takes the next piece, and whichever finishes the oldest one runs the deliveries that are due.
class OrderedRun {
public:
    OrderedRun(std::size_t count, std::size_t threads, const std::function<Delivery(std::size_t)>& work)
        : count_(count), work_(work), waiting_(threads + spare_pieces) {}

    void take_part() {
        try {
            while (const std::optional<std::size_t> piece = take_piece()) finish(*piece, work_(*piece));
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            if (!error_) error_ = std::current_exception();
            room_made_.notify_all();
        }
    }

    void rethrow_any_error() const {
        if (error_) std::rethrow_exception(error_);
    }

private:
    /// Enough that one slow piece, such as a large dungeon, does not leave the other threads idle. It does not
    /// grow with their number, since a waiting piece can hold megabytes of text.
    static constexpr std::size_t spare_pieces = 24;

    std::optional<std::size_t> take_piece() {
        std::unique_lock lock(mutex_);
        room_made_.wait(lock, [&] { return error_ || taken_ == count_ || taken_ < delivered_ + waiting_.size(); });
        if (error_ || taken_ == count_) return std::nullopt;
        return taken_++;
    }

    void finish(std::size_t piece, Delivery delivery) {
        std::unique_lock lock(mutex_);
        slot(piece) = std::move(delivery);
        if (delivering_) return;
        delivering_ = true;
        while (!error_ && slot(delivered_)) {
            std::optional<Delivery> due;
            due.swap(slot(delivered_));
            lock.unlock();
            if (*due) (*due)();
            due.reset();
            lock.lock();
            ++delivered_;
            room_made_.notify_all();
        }
        delivering_ = false;
    }

    std::optional<Delivery>& slot(std::size_t piece) { return waiting_[piece % waiting_.size()]; }

    std::size_t count_;
    const std::function<Delivery(std::size_t)>& work_;
    std::mutex mutex_;
    std::condition_variable room_made_;
    std::vector<std::optional<Delivery>> waiting_;
    std::size_t taken_ = 0;
    std::size_t delivered_ = 0;
    bool delivering_ = false;
    std::exception_ptr error_;
};

}  // namespace

void run_in_order(std::size_t count, unsigned jobs, const std::function<Delivery(std::size_t)>& work) {
    if (count == 0) return;
    const std::size_t threads = std::clamp<std::size_t>(jobs, 1, count);
    OrderedRun run(count, threads, work);
    {
        std::vector<std::jthread> others;
        others.reserve(threads - 1);
        for (std::size_t i = 1; i < threads; ++i) others.emplace_back([&run] { run.take_part(); });
        run.take_part();
    }
    run.rethrow_any_error();
}

}  // namespace datscope
