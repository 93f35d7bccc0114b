#pragma once

#include <string_view>
#include <vector>

#include "generators/pattern.h"
#include "generators/program/rewrites/editor.h"

namespace wrtcheck::generators::rewrites {

struct Rule {
  std::string_view name;
  std::string_view description;  // As advice to a user.
  Pattern where;                 // It is tried only at places with these facts.
  // Throws Invalid, as require() does, where it cannot keep the meaning. It need not check that the
  // result is valid.
  void (*change)(Editor& editor, const Cursor& at);
};

// The rewrites of one file, with the facts that only its triggers need.
struct Topic {
  std::vector<Rule> rules{};
  void (*addFacts)(const Cursor& at, Facts& facts) = nullptr;
};

[[nodiscard]] const std::vector<Topic>& topics();

}  // namespace wrtcheck::generators::rewrites
