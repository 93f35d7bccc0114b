#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "oracles/swift/entity.h"

namespace wrtcheck::swift {

// A `sil_differentiability_witness`.
struct Witness {
  Entity entity;
  std::string declaration;  // As its comment names it: `S.f(x:)`, `C.__allocating_init(x:)`.
  std::vector<std::uint32_t> parameters{};
  std::vector<std::uint32_t> results{};
  std::string symbol{};
  // SIL types, without the `$`. Only `-emit-sil` fills in the derivatives that it generates.
  std::string type{};
  std::string jvpType{};
  std::string vjpType{};
};

// The witnesses that a module defines, in the stdout of `-emit-silgen` or `-emit-sil`.
[[nodiscard]] std::vector<Witness> readWitnesses(std::string_view sil);

}  // namespace wrtcheck::swift
