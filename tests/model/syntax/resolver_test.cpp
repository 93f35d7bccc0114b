#include <gtest/gtest.h>

#include "model/syntax/parser.h"
#include "model/syntax/printer.h"

namespace wrtcheck::syntax {
namespace {

using ast::DeclaredType;
using ast::Library;
using ast::MemberType;
using ast::Type;
using ast::UnknownType;

// The type of the variable `x`, wherever it is in `decl`.
std::optional<Type> typeOfX(const ast::Decl& decl) {
  if (decl.name == "x") return decl.as<ast::VariableDecl>()->type;
  if (const auto* members = ast::membersOf(decl)) {
    for (const ast::Decl& member : *members) {
      if (auto type = typeOfX(member)) return type;
    }
  }
  const ast::Body* body = ast::bodyOf(decl);
  if (body == nullptr || body->statements.empty()) return std::nullopt;
  return typeOfX(std::get<ast::Decl>(body->statements.front().node));
}

std::optional<Type> typeOfX(const ast::Case& program) {
  for (const ast::Decl& decl : program.modules.at(0).files.at(0).declarations) {
    if (auto type = typeOfX(decl)) return type;
  }
  return std::nullopt;
}

TEST(Resolver, FindsWhatSwiftFinds) {
  const Type s = DeclaredType{"S"};
  const Type t = ast::GenericParameterType{"T"};
  const Type inner = DeclaredType{"I", {}, s};
  const std::vector<std::pair<std::string, Type>> rows{
      {"let x: Float", Library::Float},
      {"let x: Float; struct Float {}", DeclaredType{"Float"}},
      {"let x: Swift.Float; struct Float {}", Library::Float},
      {"func f<Float>() { let x: Float }", ast::GenericParameterType{"Float"}},
      {"let x: Tensor<Float>", UnknownType{"Tensor", {Library::Float}}},
      {"let x: Foundation.Date", UnknownType{"Foundation.Date"}},
      {"let x: Array = [1]", UnknownType{"Array"}},
      {"let x: Error", ast::ExistentialType{{Library::Error}}},
      {"struct S { let x: I }; extension S { struct I {} }", inner},
      {"extension S.I { let x: J }; extension S.I { enum J {} }; extension S { struct I {} }; "
       "struct S {}",
       DeclaredType{"J", {}, inner}},
      {"struct S { struct I {}; struct Float {} }; extension S.I { let x: Float }", Library::Float},
      {"struct S<T> { struct I {} }; extension S.I { let x: T }", t},
      {"struct S<T> { struct I { let x: T } }", t},
      {"struct S { struct I {} }; typealias A = S; extension A { let x: I }", inner},
      {"struct S { struct I {} }; typealias A = S; let x: A.I", inner},
      {"class S { struct I {} }; class B: S {}; class C: B { let x: I }", inner},
      {"extension Array { let x: Element }", ast::GenericParameterType{"Element"}},
      {"extension Optional.TangentVector { let x: Wrapped }", ast::GenericParameterType{"Wrapped"}},
      {"func f<T>() { let x: T.A.B }", MemberType{MemberType{t, "A"}, "B"}},
      {"protocol P { associatedtype A }; protocol Q: P { let x: A }",
       MemberType{ast::SelfType{}, "A"}},
      {"protocol P { typealias A = Self }; struct S: P { let x: A }",
       DeclaredType{"A", {}, DeclaredType{"P"}}},
      {"protocol P { typealias A = Float }; func f<T: P>() { let x: T.A }", UnknownType{"T.A"}},
      {"struct S: Differentiable { let x: TangentVector }", MemberType{s, "TangentVector"}},
      {"struct S: Differentiable { struct I { let x: TangentVector } }",
       MemberType{s, "TangentVector"}},
      {"struct S: Differentiable { let x: TangentVector; struct TangentVector {} }",
       DeclaredType{"TangentVector", {}, s}},
      {"struct S {}; func f() { let x: S; struct S {} }", UnknownType{"S"}},
      {"struct S { struct I {}; func f<S>() { let x: I } }", UnknownType{"I"}},
      {"let x: S; private struct S {}; private struct S {}", UnknownType{"S"}},
      {"class S: S.I { let x: I }; typealias A = A; extension A { struct I {} }", UnknownType{"I"}},
  };
  for (const auto& row : rows) {
    const ast::Case program = parse(row.first);
    EXPECT_TRUE(typeOfX(program) == row.second) << row.first << "\n" << print(program);
    EXPECT_TRUE(parse(print(program)) == program) << row.first;
  }
}

TEST(Resolver, TreatsFilesAsOneModule) {
  const ast::Case program = parse({{"a.swift", "let x: S"}, {"b.swift", "struct S {}"}});
  EXPECT_TRUE(typeOfX(program) == Type(DeclaredType{"S"}));
}

}  // namespace
}  // namespace wrtcheck::syntax
