#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "model/signature/case.h"

namespace wrtcheck::harness {

// The inputs of a fuzzer, each the choices of the grammar for one case.
using Corpus = std::vector<std::string>;

// The numbered cases of a seed. Most come from the grammar at random. Z3's boundary cases and the
// enumerated small signatures are mixed in until each has come once. A corpus takes the place of
// all these. Thread-safe.
class CaseSource {
 public:
  explicit CaseSource(std::uint64_t seed, Corpus corpus = {});
  ~CaseSource();

  [[nodiscard]] ast::Case at(std::uint64_t number) const;

 private:
  struct Lists;

  std::uint64_t seed_;
  Corpus corpus_;
  std::unique_ptr<Lists> lists_;
};

}  // namespace wrtcheck::harness
