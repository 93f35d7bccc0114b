#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "generators/signature/rewrites/type_scope.h"

// The words that facts are made of. They are stored in the known list, so they keep their meaning.
namespace wrtcheck::generators {

class Words {
 public:
  void add(std::string_view word) { list_.emplace_back(word); }
  void addIf(bool holds, std::string_view word) {
    if (holds) add(word);
  }
  void add(std::string_view prefix, std::string_view word);
  void add(std::string_view prefix, const Words& words);

  [[nodiscard]] const std::vector<std::string>& list() const { return list_; }

 private:
  std::vector<std::string> list_;
};

// These take canonical types. The kind is one word, such as `tuple`, `class` or `Optional`.
[[nodiscard]] std::string_view kindOfType(const ast::Lookup& lookup, const ast::Type& type);
[[nodiscard]] Words typeWords(const TypeScope& scope, const ast::Type& type);
// Its attributes and effects, without its parameters and its result.
[[nodiscard]] Words functionWords(const ast::FunctionType& type);

// Its modifiers, and the words of its type after `type:`.
[[nodiscard]] Words parameterWords(const TypeScope& scope, const ast::ParameterType& parameter);

// These are canonical too.
[[nodiscard]] Words requirementWords(const ast::Lookup& lookup,
                                     const std::vector<ast::Requirement>& requirements);

// One word, such as `func` or `subscript`.
[[nodiscard]] std::string_view kindOfDeclaration(const ast::Decl& decl);
// Its kind, modifiers, attributes and accessors, and where it stands; none of its types.
[[nodiscard]] Words declarationWords(const TypeScope& scope);
[[nodiscard]] std::string_view accessorWord(ast::AccessorKind kind);

}  // namespace wrtcheck::generators
