#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "model/signature/attribute.h"
#include "model/signature/type.h"

namespace wrtcheck::syntax {

template <class Items, class Print>
[[nodiscard]] std::string joined(const Items& items, std::string_view separator,
                                 const Print& print) {
  std::string text;
  std::string_view before;
  for (const auto& item : items) {
    text += before;
    text += print(item);
    before = separator;
  }
  return text;
}

// `word` and a space; nothing if it is empty.
[[nodiscard]] std::string spaced(std::string_view word);

// Prints types, and the clauses and attributes that are made of them.
class TypePrinter {
 public:
  // The library type of this name, if any, is hidden and must be written with its module.
  void shadow(const std::string& name);
  // A typealias of this top-level protocol is written bare: `P.A` is an error if `A` uses `Self`.
  void declareProtocol(const std::string& name) { protocols_.insert(name); }
  // Until `leaveGenerics`, which takes the value that `genericDepth` had before.
  void declareGeneric(const std::string& name, bool pack);
  [[nodiscard]] std::size_t genericDepth() const { return generics_.size(); }
  void leaveGenerics(std::size_t depth) { generics_.resize(depth); }

  [[nodiscard]] std::string type(const ast::Type& type);
  // As an element of a list, where a pack needs no parentheses.
  [[nodiscard]] std::string element(const ast::Type& type);
  // Before `.`, `?`, `...` or `&`.
  [[nodiscard]] std::string operand(const ast::Type& type);
  [[nodiscard]] std::string tuple(const std::vector<ast::TupleElement>& elements);
  [[nodiscard]] std::string composition(const std::vector<ast::Type>& constraints);
  [[nodiscard]] std::string parameter(const ast::ParameterType& parameter);
  // These three start with a space, unless they are empty.
  [[nodiscard]] std::string effects(const ast::Effects& effects);
  [[nodiscard]] std::string result(const ast::Type& result, bool sending);
  [[nodiscard]] std::string whereClause(const std::vector<ast::Requirement>& requirements);

  [[nodiscard]] std::string requirements(const std::vector<ast::Requirement>& requirements);
  [[nodiscard]] std::string attribute(const ast::Attribute& attribute);
  [[nodiscard]] std::string originalName(const ast::OriginalName& original);

 private:
  struct Generic {
    std::string name;
    bool pack = false;
  };

  [[nodiscard]] bool needsEach(const ast::Type& type) const;
  std::string arguments(const std::vector<ast::Type>& arguments);
  std::string declared(const ast::DeclaredType& type);
  std::string library(const ast::LibraryType& type);
  std::string function(const ast::FunctionType& type);
  std::string misplaced(const ast::MisplacedAttribute& type);
  std::string differentiable(const ast::DifferentiableAttribute& attribute);
  std::string registration(const ast::RegistrationAttribute& attribute);

  std::set<std::string, std::less<>> shadowed_;
  std::set<std::string, std::less<>> protocols_;
  std::vector<Generic> generics_;
  std::size_t expansions_ = 0;  // How many `repeat`s are open.
};

}  // namespace wrtcheck::syntax
