#pragma once

#include <span>

#include "core/scene/queries.hpp"

namespace carom {

/// How one kind of table is judged.
struct TableRules {
  /// A usual mistake, and the table that it gives.
  struct Mistake {
    std::string name;
    std::string table;
  };

  std::string_view name;               ///< as `--table` has it
  std::vector<std::string_view> keys;  ///< the columns that say which row it is
  std::vector<std::string_view> judged;
  /// Of a scene's end: Carom's own first, and then any others that are as right.
  std::vector<std::string> (*right_tables)(const Scene& end);
  std::vector<Mistake> (*mistakes)(const Scene& start, const Scene& end);
  /// For a cell whose right value is `expected`.
  double (*tolerance)(const Scene& scene, std::string_view column, double expected);
};

std::vector<TableRules> table_rules();

}  // namespace carom
