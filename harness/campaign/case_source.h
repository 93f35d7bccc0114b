#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "model/ast/case.h"

namespace wrtcheck::harness {

// The numbered cases of a seed. Most come from the grammar at random. Z3's boundary cases and the
// enumerated small signatures are mixed in until each has come once. Thread-safe.
class CaseSource {
 public:
  explicit CaseSource(std::uint64_t seed);
  ~CaseSource();

  [[nodiscard]] ast::Case at(std::uint64_t number) const;

 private:
  struct Lists;

  std::uint64_t seed_;
  std::unique_ptr<Lists> lists_;
};

}  // namespace wrtcheck::harness
