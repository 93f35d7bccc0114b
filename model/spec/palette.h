#pragma once

#include <cstdint>
#include <vector>

#include "model/signature/case.h"
#include "model/spec/solver.h"
#include "model/spec/type_rules.h"

namespace wrtcheck::spec {

// The types that Z3 builds programs from: at least one for each combination of facts that matters,
// the plainest first. Their facts are Z3's own answers about their declarations.
class Palette {
 public:
  struct Entry {
    ast::Type type;
    TypeFacts facts;
    Term ownTangent;
  };

  // What a function can be a member of. `Module` makes it a free function.
  enum class Host : std::uint8_t {
    Module,
    Struct,
    PlainStruct,
    Class,
    FinalClass,
    Protocol,
    PlainProtocol
  };
  static constexpr int hostCount = static_cast<int>(Host::PlainProtocol) + 1;

  explicit Palette(const Theory& theory);

  [[nodiscard]] const std::vector<Entry>& types() const { return types_; }
  // `Self` in each host, in the order of the enumerators.
  [[nodiscard]] const std::vector<Entry>& selves() const { return selves_; }
  // The generic parameters that some of the types mention.
  [[nodiscard]] const std::vector<ast::GenericParameter>& genericParameters() const {
    return generics_;
  }

  // A whole case: the import if wanted, what `subject` needs, and `subject` inside its host.
  [[nodiscard]] ast::Case program(ast::Decl subject, Host host, bool imported) const;

 private:
  std::vector<ast::Decl> support_;
  std::vector<Entry> types_;
  std::vector<Entry> selves_;
  std::vector<ast::GenericParameter> generics_;
};

[[nodiscard]] bool mentions(const ast::Type& type, const ast::GenericParameter& parameter);

}  // namespace wrtcheck::spec
