#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/package/gradcheck/source/outline.h"

namespace wrtcheck::gradcheck {

enum class Answer : std::uint8_t { No, Maybe, Yes };

// The types of generic parameters and of `Self`.
using Bindings = std::map<std::string, Type>;

// Adds what we know of the standard library, as the first file of an empty outline.
void addStandardLibrary(Outline& outline);
inline constexpr std::size_t standardLibraryFile = 0;

// Answers questions about types well enough to write a call. A wrong guess is a compiler error in
// one probe.
class TypeTable {
 public:
  // Gives each extension the path of the type that it extends.
  explicit TypeTable(Outline& outline);

  // `type`, which is written in `scope`, as it can be written at the top of a file.
  [[nodiscard]] Type concrete(const Type& type, std::optional<std::size_t> scope,
                              const Bindings& bindings) const;
  // A concrete type, after following its aliases.
  [[nodiscard]] Type expanded(const Type& type, int depth = 0) const;
  [[nodiscard]] Answer conforms(const Type& type, const Type& bound, int depth = 0) const;
  // Whether the type or protocol at `path` ever conforms to, or inherits from, `ancestor`.
  [[nodiscard]] bool descends(const std::string& path, const std::string& ancestor,
                              int depth = 0) const;
  // The declaration of a type; null if it is in a module that we have not read.
  [[nodiscard]] const Scope* declarationOf(const std::string& path) const;
  [[nodiscard]] const Scope* declarationOf(const Type& type) const;

  // A few choices for the generic parameters of `function` that meet its requirements and
  // `further` ones: Double, Float, and the types that conform to the user's own protocols.
  [[nodiscard]] std::vector<Bindings> instantiations(const Function& function,
                                                     const std::vector<Requirement>& further) const;

 private:
  class Search;

  [[nodiscard]] Type typeAt(const std::string& path, const Bindings& bindings) const;
  [[nodiscard]] Bindings bindingsOf(const Type& type) const;
  [[nodiscard]] Answer holds(const Requirement& requirement, std::optional<std::size_t> scope,
                             const Bindings& bindings, int depth = 0) const;
  [[nodiscard]] Type lookUp(Type type, std::optional<std::size_t> scope,
                            const Bindings& bindings) const;
  [[nodiscard]] bool declares(const std::string& path) const;

  const Outline& outline_;
  std::multimap<std::string, std::size_t> scopes_;  // By path.
  std::map<std::string, const Alias*> aliases_;
  std::set<std::string> memberNames_;
};

}  // namespace wrtcheck::gradcheck
