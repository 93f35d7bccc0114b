#pragma once

#include "model/signature/lookup.h"

namespace wrtcheck::generators {

// What can plainly be seen about the types written in one declaration. It errs towards "no", and
// only keeps shrinking within valid Swift: no verdict depends on it.
class Bounds {
 public:
  // `assumed` are the requirements of an attribute, beyond those in force at `place`.
  Bounds(const ast::Lookup& lookup, const ast::DeclRef& place,
         const std::vector<ast::Requirement>& assumed = {});

  // Whether the outermost node of `type` resolves and gets the arguments that it asks for.
  [[nodiscard]] bool admits(const ast::Type& type) const;
  [[nodiscard]] bool holds(const ast::Requirement& requirement) const;

 private:
  [[nodiscard]] bool satisfies(const ast::Type& type, const ast::Type& constraint, int fuel) const;
  [[nodiscard]] bool declares(const ast::Type& type, const ast::Type& constraint, int fuel) const;
  [[nodiscard]] bool isPromised(const ast::Type& type, const ast::Type& constraint, int fuel) const;
  [[nodiscard]] bool hasMember(const ast::Type& base, const std::string& name) const;
  [[nodiscard]] bool acceptsArguments(const ast::Type& type, const ast::DeclRef& declaration) const;

  const ast::Lookup& lookup_;
  const ast::DeclRef& place_;
  std::vector<ast::Requirement> known_;
};

}  // namespace wrtcheck::generators
