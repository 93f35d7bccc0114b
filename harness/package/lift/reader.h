#pragma once

#include <string>
#include <vector>

#include "harness/package/lift/source.h"
#include "model/syntax/cursor.h"

namespace wrtcheck::lift::source {

// The state behind readPackage(), for one file. It relies on the compiler having accepted the code,
// and throws syntax::ParseError where it is lost.
class Reader {
 public:
  Reader(syntax::Cursor& cursor, std::string file, Package& package)
      : in_(cursor), file_(std::move(file)), package_(package) {}

  void declarations(const std::string& owner, std::size_t end);

 private:
  // read_declarations.cpp
  void declaration(const std::string& owner);
  Attributes attributes();
  void attribute(Attributes& found);
  void typeDeclaration(const std::string& owner, const Attributes& attributes);
  void enumCases(TypeDeclaration& declared);
  void variables(const std::string& owner, const Attributes& attributes);
  Routine routine(const Attributes& attributes);
  void add(Routine routine, const std::string& owner, std::size_t first);
  std::vector<Input> inputs(Routine::Kind kind);
  std::vector<GenericName> genericNames();
  void whereClause(std::vector<GenericName>& generics);
  void accessors(Routine& getter);
  Body body();
  bool effects();
  TypeName type();
  TypeName simpleType();
  std::vector<TypeName> typeArguments();
  std::vector<std::string> bounds();

  // read_statements.cpp
  Lines block();
  Lines lines();
  void statement(Lines& found);
  void bindings(Lines& found);
  Line conditional();
  Line selection();
  Line forIn();
  Line scoped();
  Conditions conditions();
  TermPtr beforeBlock();

  // read_expressions.cpp
  TermPtr expression(int least = 0);
  TermPtr prefixed();
  TermPtr postfixed(TermPtr term);
  TermPtr primary();
  TermPtr number();
  TermPtr named();
  TermPtr closure();
  Arguments arguments(std::string_view close);
  [[nodiscard]] std::size_t operatorLength() const;
  std::string takeOperator(std::size_t length);

  syntax::Cursor& in_;
  std::string file_;
  Package& package_;
  bool allowsTrailing_ = true;  // Whether a brace may start a trailing closure.
  std::vector<std::string> copied_;
};

}  // namespace wrtcheck::lift::source
