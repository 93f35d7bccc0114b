#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "generators/signature/edits/bounds.h"
#include "generators/signature/rewrites/location.h"

namespace wrtcheck::generators {

// The inputs that an attribute lists or implies.
struct WrtSet {
  bool self = false;
  bool newValue = false;
  std::set<std::size_t> parameters{};
  bool operator==(const WrtSet&) const = default;
};

// What can plainly be seen of the types in one declaration, under the `where` clause of one of its
// attributes. It errs towards "has no tangent". Only facts and rewrites depend on it, no verdict.
class TypeScope {
 public:
  TypeScope(const ast::Lookup& lookup, const ast::DeclRef& place,
            const ast::Attribute* attribute = nullptr);

  [[nodiscard]] const ast::Lookup& lookup() const { return lookup_; }
  [[nodiscard]] const ast::DeclRef& place() const { return place_; }
  [[nodiscard]] ast::Type canonical(const ast::Type& type) const;

  // These two take canonical types. A tuple has a tangent if one of its elements has.
  [[nodiscard]] bool conforms(const ast::Type& type) const;
  [[nodiscard]] bool hasTangent(const ast::Type& type) const;

  [[nodiscard]] WrtSet wrtOf(const AtAttribute& attribute) const;

 private:
  [[nodiscard]] WrtSet impliedWrt(bool ofSetter) const;

  const ast::Lookup& lookup_;
  const ast::DeclRef& place_;
  Bounds bounds_;
};

// The elements of a tuple and of the tuples in it; any other type is its own only leaf.
[[nodiscard]] std::vector<ast::Type> leavesOf(const ast::Type& type);
[[nodiscard]] const std::vector<ast::WrtEntry>& wrtClauseOf(const ast::Attribute& attribute);
// Lists the parameters of `decl` by name where they have one.
[[nodiscard]] std::vector<ast::WrtEntry> clauseFor(const WrtSet& wrt, const ast::Decl& decl);
// The type of the value that `decl` returns or holds. For a derivative, that of its original.
[[nodiscard]] const ast::Type* resultOf(const ast::Decl& decl);
// The differential or pullback that a derivative returns, with its label.
[[nodiscard]] const ast::TupleElement* linearMapElement(const ast::Decl& decl);

}  // namespace wrtcheck::generators
