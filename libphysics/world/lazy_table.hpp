// Values that are made on first use, once, and then read by any number of threads without a lock.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <optional>
#include <vector>

#include "datscope/dat/ids.hpp"

namespace datscope {

/// For the 65,536 ids that share their upper half, which is all that a record type has.
template <class Value>
class LazyTable {
public:
    /// `make` returns a std::optional<Value>, and must not use this table. Null if it gave nothing.
    template <class Make>
    const Value* get(RecordId id, const Make& make) {
        Slot& slot = slot_of(id);
        if (!slot.ready.load(std::memory_order_acquire)) {
            const std::scoped_lock lock(mutex_);
            if (!slot.ready.load(std::memory_order_relaxed)) {
                if (std::optional<Value> made = make()) slot.value = &values_.emplace_back(std::move(*made));
                slot.ready.store(true, std::memory_order_release);
            }
        }
        return slot.value;
    }

private:
    struct Slot {
        std::atomic<bool> ready = false;
        const Value* value = nullptr;
    };
    using Page = std::array<Slot, 256>;

    Slot& slot_of(RecordId id) {
        std::atomic<Page*>& page = pages_[id.value() >> 8 & 0xFF];
        if (page.load(std::memory_order_acquire) == nullptr) {
            const std::scoped_lock lock(mutex_);
            if (page.load(std::memory_order_relaxed) == nullptr) {
                page.store(owned_pages_.emplace_back(std::make_unique<Page>()).get(), std::memory_order_release);
            }
        }
        return (*page.load(std::memory_order_acquire))[id.value() & 0xFF];
    }

    std::array<std::atomic<Page*>, 256> pages_{};
    std::vector<std::unique_ptr<Page>> owned_pages_;
    /// The values lie side by side, and not scattered among all that they own.
    std::pmr::monotonic_buffer_resource arena_{std::pmr::new_delete_resource()};
    std::pmr::deque<Value> values_{&arena_};
    std::mutex mutex_;
};

}  // namespace datscope
