#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/signature/decl.h"

// Short ways to write nodes of the tree.
namespace wrtcheck::generators {

// `func stub<R>() -> R` gives a value of any type, so that a body can fit every signature.
inline constexpr std::string_view stubName = "stub";

[[nodiscard]] ast::Type named(std::string name, std::vector<ast::Type> arguments = {});
[[nodiscard]] ast::Type variable(std::string name);
[[nodiscard]] ast::Type memberOf(ast::Type base, std::string_view name);
[[nodiscard]] ast::Type applied(ast::Library library, std::vector<ast::Type> arguments);
[[nodiscard]] ast::FunctionType typeOf(const ast::Signature& signature);
[[nodiscard]] ast::Requirement conformance(ast::Type subject, ast::Type constraint);
[[nodiscard]] ast::Requirement sameType(ast::Type subject, ast::Type constraint);

[[nodiscard]] ast::Expression stubCall();
// `{ _, _ in stub() }`
[[nodiscard]] ast::Expression stubClosure(std::size_t parameters);
[[nodiscard]] ast::Expression selfValue();
// `self.init()`
[[nodiscard]] ast::Expression delegation();
[[nodiscard]] ast::Body returning(ast::Expression value);
[[nodiscard]] ast::Body assigningSelf();
// `{ fatalError() }`
[[nodiscard]] ast::Body trapping();

[[nodiscard]] ast::Decl stubDecl();
[[nodiscard]] ast::Decl importDecl();
[[nodiscard]] ast::Decl storedProperty(std::string name, ast::Type type);
[[nodiscard]] ast::Decl nominalDecl(std::string name, ast::NominalKind kind,
                                    std::vector<ast::Type> inherited,
                                    std::vector<ast::Decl> members = {});
[[nodiscard]] ast::Decl extensionDecl(ast::Type extended, std::vector<ast::Decl> members,
                                      std::vector<ast::Type> inherited = {});
[[nodiscard]] ast::Parameter labelled(const std::string& name, ast::Type type);

inline constexpr std::string_view parameterLetters = "xyzwuv";
inline constexpr std::string_view genericLetters = "TUVW";

// One of `letters`, with a number once they run out.
[[nodiscard]] std::string nthName(std::string_view letters, std::size_t position);
// The conventional name of the parameter, or generic parameter, at `position`.
[[nodiscard]] std::string parameterName(std::size_t position);
[[nodiscard]] std::string genericName(std::size_t position);

// Whether a call could infer `parameter` from `signature`, as Swift demands. `T.Element` does not
// reveal `T`.
[[nodiscard]] bool reveals(const ast::Signature& signature, const std::string& parameter);

}  // namespace wrtcheck::generators
