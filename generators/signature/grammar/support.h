#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "generators/signature/grammar/options.h"
#include "model/signature/decl.h"

namespace wrtcheck::generators {

struct Recipe {
  Nominal nominal;
  Field field = Field::None;
};

enum class Alias : std::uint8_t { Scalar, Count, List, Function };

// The generic parameter of each generic support type, and the associated type of `Container`.
inline constexpr std::string_view supportParameter = "Value";
inline constexpr std::string_view supportAssociatedType = "Item";

[[nodiscard]] bool canStore(Nominal nominal, Field field);
[[nodiscard]] bool isGeneric(Nominal nominal);
[[nodiscard]] bool isPlain(Nominal nominal);
[[nodiscard]] ast::NominalKind kindOf(Nominal nominal);

// The declarations that a case leans on. One name means the same declaration in every case, so
// that a batch of cases can share it. Each function declares what it returns.
class Support {
 public:
  [[nodiscard]] ast::Type nominal(Recipe recipe, std::vector<ast::Type> arguments = {});
  [[nodiscard]] ast::Type protocol(ProtocolForm form);
  [[nodiscard]] ast::Type alias(Alias alias, std::vector<ast::Type> arguments = {});
  [[nodiscard]] ast::Type error();
  [[nodiscard]] ast::Expression stub();

  // A type by `recipe` that is not shared, for the caller to fill and declare: first the type, then
  // any extension of it.
  [[nodiscard]] std::vector<ast::Decl> unshared(Recipe recipe, const std::string& name);

  // `type.TangentVector`, as name lookup resolves it.
  [[nodiscard]] ast::Type tangentOf(const ast::Type& type) const;

  [[nodiscard]] std::vector<ast::Decl> take() { return std::move(declarations_); }

 private:
  [[nodiscard]] const ast::Decl* find(std::string_view name) const;
  void declare(ast::Decl decl);
  [[nodiscard]] std::vector<ast::Decl> membersFor(Recipe recipe);
  [[nodiscard]] std::vector<ast::Type> inheritedBy(Nominal nominal);
  [[nodiscard]] ast::Decl extraField(Field field);

  std::vector<ast::Decl> declarations_;
};

}  // namespace wrtcheck::generators
