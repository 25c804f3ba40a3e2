// SQL that mends rows of landblock_instance, for a database and for --server alike.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "datscope/physics/population.hpp"

namespace datscope::tools {

class Repairs {
public:
    explicit Repairs(const Population& population) : population_(population) {}

    /// Of one of the population's instances. With neither value it does nothing.
    void add(std::uint32_t guid, std::optional<CellId> cell, std::optional<Quat> rotation);

    std::size_t size() const { return rows_.size(); }
    std::string sql() const;

private:
    std::string sql_of(const InstanceRow& mended) const;

    const Population& population_;
    std::map<std::uint32_t, InstanceRow> rows_;
};

}  // namespace datscope::tools
