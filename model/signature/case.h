#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/signature/decl.h"

namespace wrtcheck::ast {

struct SourceFile {
  std::string name;
  std::vector<Decl> declarations{};
  bool operator==(const SourceFile&) const = default;
};

struct Module {
  std::string name;
  std::vector<SourceFile> files{};
  bool operator==(const Module&) const = default;
};

// One test: a whole Swift program. A module may import those before it.
struct Case {
  std::vector<Module> modules{};
  bool operator==(const Case&) const = default;
};

inline constexpr std::string_view defaultModuleName = "m";
inline constexpr std::string_view defaultFileName = "case.swift";
inline constexpr std::string_view differentiationModule = "_Differentiation";

// A case of one module and one file, both with the default name.
[[nodiscard]] Case singleFile(std::vector<Decl> declarations);

}  // namespace wrtcheck::ast
