#pragma once

#include <filesystem>
#include <stdexcept>

#include "oracles/swift/coverage/blocks.h"

namespace wrtcheck::swift {

// Coverage cannot be measured here. The message says why.
class NoCoverage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Executable {
  CodeMap map{};
  std::vector<std::uint64_t> addresses{};  // Of each block, before it is loaded.
};

// Finds the differentiation code of a swift-frontend by its symbols. Throws NoCoverage.
[[nodiscard]] Executable readExecutable(const std::filesystem::path& frontend);

}  // namespace wrtcheck::swift
