#pragma once

#include <string>

#include "model/signature/case.h"
#include "model/syntax/type_printer.h"

namespace wrtcheck::syntax {

// Prints code that is to stand in a given case, whose declarations decide how a type must be
// spelled: `Swift.Float`, if it has a `Float` of its own.
class CasePrinter {
 public:
  explicit CasePrinter(const ast::Case& program);

  [[nodiscard]] std::string print(const ast::Decl& decl) const;
  [[nodiscard]] std::string print(const ast::SourceFile& file) const;

 private:
  TypePrinter types_;
};

}  // namespace wrtcheck::syntax
