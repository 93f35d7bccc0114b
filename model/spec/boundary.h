#pragma once

#include <cstdint>
#include <vector>

#include "model/signature/case.h"
#include "model/signature/rule.h"

namespace wrtcheck::spec {

// Two cases on either side of one rule, found by Z3.
struct Boundary {
  ast::Rule rule;
  ast::Case breaking;   // Breaks this rule, and no other that it can keep.
  ast::Case neighbour;  // Legal, and as few changes away as possible.
};

// Up to `perRule` different pairs for each rule of the shipped dialect on declarations and function
// types. The seed picks among the solutions.
[[nodiscard]] std::vector<Boundary> findBoundaries(std::uint64_t seed, unsigned perRule);

}  // namespace wrtcheck::spec
