#pragma once

#include <string>
#include <string_view>

#include "oracles/reference/symbols/forms.h"
#include "oracles/reference/symbols/symbols.h"
#include "oracles/reference/symbols/vocabulary.h"

namespace wrtcheck::symbols {

// Prints one tree as Swift 6.3 does, oddities included. Private to this library.
class Printer {
 public:
  Printer(std::string& out, Sugar sugar) : out_(out), start_(out.size()), sugar_(sugar) {}

  void print(const Node& node);

 private:
  enum class TypeStyle : std::uint8_t { none, colon, function };
  // How a declaration is shown.
  struct Entity {
    const Node* node = nullptr;  // Null for what is not a declaration.
    TypeStyle style = TypeStyle::none;
    bool named = false;
    std::string_view role = {};       // Such as "getter" or "closure #".
    const Node* number = nullptr;     // Follows the role.
    const Node* arguments = nullptr;  // Of a generic function.
  };

  // printer.cpp
  void put(std::string_view text) { out_ += text; }
  void put(std::uint64_t value) { out_ += std::to_string(value); }
  void put(const Node& node) { print(node); }
  template <class... Parts>
  bool write(const Parts&... parts) {
    (put(parts), ...);
    return true;
  }
  void join(Children nodes, std::string_view separator);
  void form(const Node& node, std::string_view text);
  bool printName(const Node& node);
  bool printAutoDiff(const Node& node);
  bool printOtherSymbol(const Node& node);
  void derivative(const Node& node);
  void witness(const Node& node);
  void subsetThunk(const Node& node);
  void indexSubset(std::string_view bits);
  void suffix(std::string_view text);
  void keyPathThunk(const Node& node, std::string_view title);
  void specialization(const Node& node, std::string_view title);

  // print_entities.cpp
  static Entity describe(const Node& node);
  const Node* entity(const Entity& entity, bool asPrefix);
  const Node* prefix(const Node& context);
  void entityName(const Entity& entity, bool phrase);
  void entityType(const Entity& entity, bool phrase);

  // print_types.cpp
  bool printType(const Node& node);
  bool printGenerics(const Node& node);
  bool printSil(const Node& node);
  void parenthesized(const Node& type);
  void boundGeneric(const Node& node);
  void functionType(const Node& node, const Node* labels);
  void parameters(const Node& type, const Node* labels);
  void silFunctionType(const Node& node);
  void parameterName(std::uint64_t depth, std::uint64_t position);
  void signature(const Node& node);

  std::string& out_;
  std::size_t start_;
  Sugar sugar_;
};

[[nodiscard]] bool needsSpaceBefore(const Node& type);

}  // namespace wrtcheck::symbols
