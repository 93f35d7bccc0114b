#include "model/signature/case.h"

#include <utility>

namespace wrtcheck::ast {

Case singleFile(std::vector<Decl> declarations) {
  Case program;
  program.modules.push_back({std::string(defaultModuleName)});
  program.modules.back().files.push_back({std::string(defaultFileName), std::move(declarations)});
  return program;
}

}  // namespace wrtcheck::ast
