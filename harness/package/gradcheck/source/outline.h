#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/package/gradcheck/source/type.h"

// The declarations of a user's files, as far as a driver needs them. Every branch of an `#if` is
// kept, with its condition, so that the compiler decides which one counts.
namespace wrtcheck::gradcheck {

using syntax::TokenRange;

struct File {
  // Throws syntax::ParseError.
  File(syntax::Source given, std::string moduleName);
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] syntax::Cursor cursor() const { return {text, tokens}; }
  // In the bytes of `source.text`.
  [[nodiscard]] std::size_t startOf(std::size_t token) const;
  [[nodiscard]] std::size_t endOf(std::size_t token) const;
  [[nodiscard]] std::uint32_t lineOf(std::size_t token) const;
  // What has to hold for the token to be compiled; empty if it always is.
  [[nodiscard]] std::string conditionOf(std::size_t token) const;

  struct Variable {
    TokenRange tokens;
    std::size_t keyword;
  };

  syntax::Source source;
  syntax::SourceText text;
  std::string module;
  std::vector<syntax::Token> tokens;              // Without directives.
  std::map<std::size_t, std::string> conditions;  // Each holds from that token to the next entry.
  std::vector<TokenRange> statements;             // At the top level.
  std::vector<Variable> globals;                  // Those that are stored.
  std::vector<std::size_t> privateTypes;          // Their `private`.
  std::optional<std::size_t> mainAttribute;       // The `@` of `@main`.
};

enum class Visibility : std::uint8_t { File, Module, Everywhere };

// A type, a protocol or an extension.
struct Scope {
  enum class Kind : std::uint8_t { Value, Class, Protocol, Extension };
  Kind kind = Kind::Value;
  std::string path{};  // `Outer.Inner`
  Type extended{};
  std::optional<std::size_t> parent{};
  std::vector<std::string> generics{};  // Of a protocol, its primary associated types.
  std::vector<Requirement> requirements{};
  std::vector<Type> inherited{};
  std::size_t file = 0;
  std::string condition{};
  Visibility visibility = Visibility::Module;
  bool isMainActor = false;
};

struct Alias {
  std::string path;
  std::optional<std::size_t> scope;
  std::vector<std::string> generics;
  std::optional<Type> type;  // None for an associated type.
};

enum class Accessor : std::uint8_t { Get, Set };

// A position among a function's parameters.
using Position = int;
inline constexpr Position selfPosition = -1;
inline constexpr Position newValuePosition = -2;

struct Attribute {
  std::vector<Position> wrt{};  // Empty if it is inferred.
  std::vector<Requirement> requirements{};
  Accessor accessor = Accessor::Get;
  std::string condition{};
};

// `@derivative(of: ...)`
struct Registration : Attribute {
  std::string name{};
  std::optional<std::vector<std::string>> labels{};
  bool namesAccessor = false;
};

struct Parameter {
  std::string label{};
  std::string name{};
  Type type{};
  std::optional<TokenRange> defaultValue{};
  bool isVariadic = false;
  bool isExistential = false;  // Its type has a generic parameter in place of `any P`.
};

struct Function {
  enum class Kind : std::uint8_t { Named, Infix, Prefix, Postfix, Init, Subscript, Property };
  Kind kind = Kind::Named;
  std::string name{};
  std::size_t file = 0;
  std::size_t keyword = 0;
  std::optional<std::size_t> scope{};
  std::vector<std::string> generics{};
  std::vector<Requirement> requirements{};
  std::vector<Parameter> parameters{};
  Type result{};
  TokenRange signature{};  // From the keyword.
  TokenRange resultTokens{};
  std::optional<TokenRange> body{};  // With its braces; of a stored property, its initial value.
  std::vector<Attribute> attributes{};
  std::vector<Registration> registrations{};
  std::vector<std::size_t> privateWords{};
  bool isStatic = false;
  bool isMutating = false;
  bool isThrowing = false;
  bool isAsync = false;
  bool isMainActor = false;
  bool isOverride = false;
  bool isLocal = false;
  bool isStored = false;
  bool hasAccessors = false;
  bool hasSetter = false;
  bool isNoDerivative = false;
};

struct Outline {
  std::deque<File> files;
  std::vector<Scope> scopes;
  std::vector<Alias> aliases;
  std::vector<Function> functions;
};

// Adds a file and its declarations. Throws syntax::ParseError if its tokens or brackets are broken.
void addFile(Outline& outline, syntax::Source source, std::string module);

// Both of two conditions of `#if`.
[[nodiscard]] std::string both(const std::string& first, const std::string& second);

}  // namespace wrtcheck::gradcheck
