#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

#include "model/program/tree.h"
#include "model/syntax/parser.h"

// Turns a user's declaration into programs of our own tree, so that a wrong gradient in it can be
// attributed like any other.
namespace wrtcheck::lift {

// The message says what in the user's code the tree has nothing for.
class CannotLift : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Request {
  std::vector<syntax::Source> sources{};  // Of all modules that the declaration may use.
  std::string file{};                     // The name of one of them.
  std::size_t line = 0;                   // Any line of the declaration, or of its `@derivative`.
  std::string name{};                     // Its base name, such as "step" or "init".
  program::Settings settings{};
  syntax::ParseOptions conditions{};  // For `#if`.
};

// Valid programs with exact answers, which differentiate the declaration along different paths
// through it. There is at least one, and those that run the most code come first.
//
// They keep its control flow, calls, types and flow of data, but not its numbers: constants become
// small, loops short, and an operation that would round becomes one that does not. So they say
// nothing about the user's gradient until a compiler gets one of them wrong.
[[nodiscard]] std::vector<program::Program> lift(const Request& request);

}  // namespace wrtcheck::lift
