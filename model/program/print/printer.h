#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/program/leaves.h"
#include "model/program/print/print.h"
#include "model/program/types.h"

namespace wrtcheck::program {

using Lines = std::vector<std::string>;  // One may have line breaks in it.

[[nodiscard]] std::string joined(const Lines& parts, std::string_view separator = ", ");
// On one line where that is short.
[[nodiscard]] std::string braced(const std::string& head, const Lines& statements);
// In parentheses, unless there is just one.
[[nodiscard]] std::string tupled(const Lines& parts);

// The state behind print(). Its members are in one file for each kind of thing that they print.
class Printer {
 public:
  Printer(const Program& program, const Style& style);
  [[nodiscard]] Text text();

 private:
  // The greater binds tighter.
  enum class Precedence : std::uint8_t {
    Lowest = 0,
    Sum = 1,
    Product = 2,
    Prefix = 3,
    Postfix = 4
  };
  // Whether Swift knows the type of an expression from where it stands.
  enum class Hint : std::uint8_t { Typed, Untyped };
  struct Printed {
    std::string text;
    Precedence precedence = Precedence::Postfix;
  };
  // The requirements on generic parameters, by where they are written.
  struct Clauses {
    Lines parameters{};
    Lines declaration{};
    Lines extension{};
    Lines attribute{};
  };
  struct OpenLoop {
    bool inSwitch = false;
    bool labelled = false;
  };
  // For each place in the tangent of a parameter, what is added to it.
  using Adjoints = std::map<VariableId, std::vector<std::pair<std::string, std::string>>>;

  // names.cpp
  void nameDeclarations();
  [[nodiscard]] std::string tagged(const std::string& name) const;
  void enter(const Function& function);
  const std::string& declare(VariableId variable);
  template <class Id>
  [[nodiscard]] const std::string& nameOf(Id id) const {
    const auto found = names_.find(id);
    require(found != names_.end(), "a name is declared");
    return found->second;
  }
  [[nodiscard]] std::string type(const Type& type) const;
  [[nodiscard]] std::string longhand(const Type& type) const;
  [[nodiscard]] std::string tangent(const Type& type) const;
  [[nodiscard]] std::string tangentField(const Type& owner, FieldId field) const;
  [[nodiscard]] bool differentiates() const {
    return style_.purpose == Style::Purpose::Differentiate;
  }

  // expressions.cpp
  std::string expression(const Expression& node, Hint hint = Hint::Typed,
                         Precedence least = Precedence::Lowest);
  std::string base(const Expression& node);
  [[nodiscard]] bool isSelfTyped(const Expression& node) const;
  Printed spell(const TupleLiteral& node, const Expression& whole);
  Printed spell(const ArrayLiteral& node, const Expression& whole);
  Printed spell(const Literal& node, const Expression& whole);
  Printed spell(const VariableRef& node, const Expression& whole);
  static Printed spell(const Omitted& node, const Expression& whole);
  static Printed spell(const Nil& node, const Expression& whole);
  Printed spell(const Unary& node, const Expression& whole);
  Printed spell(const Binary& node, const Expression& whole);
  Printed spell(const Ternary& node, const Expression& whole);
  Printed spell(const Fused& node, const Expression& whole);
  Printed spell(const Math& node, const Expression& whole);
  Printed spell(const Reduce& node, const Expression& whole);
  Printed spell(const Element& node, const Expression& whole);
  Printed spell(const Lane& node, const Expression& whole);
  Printed spell(const Member& node, const Expression& whole);
  Printed spell(const Construct& node, const Expression& whole);
  Printed spell(const EnumCase& node, const Expression& whole);
  Printed spell(const Call& node, const Expression& whole);
  Printed spell(const Apply& node, const Expression& whole);
  Printed spell(const Reference& node, const Expression& whole);
  Printed spell(const Closure& node, const Expression& whole);
  Printed spell(const Expression& node);
  Printed infix(const Binary& node, const char* symbol, Precedence precedence);
  Printed arrayMethod(const Expression& whole, const char* name);
  Lines operands(const Expression& node);

  // statements.cpp
  Lines body(const Function& function);
  Lines block(const Block& statements);
  std::string statement(const Statement& node);
  std::string condition(const Expression& node, const std::optional<Variable>& unwrapped);
  std::string line(const Evaluate& node);
  std::string line(const Binding& node);
  std::string line(const Update& node);
  std::string line(const If& node);
  std::string line(const Guard& node);
  std::string line(const Switch& node);
  std::string line(const Loop& node);
  std::string line(const Jump& node);
  std::string line(const Return& node);
  std::string line(const Catch& node);
  std::string line(const Defer& node);
  std::string line(const LocalFunction& node);

  // functions.cpp
  [[nodiscard]] std::string access() const;
  [[nodiscard]] Clauses clausesOf(const std::vector<Generic>& generics, const Type& host) const;
  [[nodiscard]] std::string wrtClause(const Function& function) const;
  [[nodiscard]] std::string attribute(const Function& function) const;
  [[nodiscard]] std::string modifiers(const Function& function) const;
  [[nodiscard]] std::string effect(const Function& function) const;
  enum class Form : std::uint8_t { Definition, Requirement, Derivative };
  std::string parameterList(const Function& function, Form form);
  std::string declaration(const Function& function, Form form = Form::Definition);
  std::string accessors(const std::string& head, const Function& getter);
  [[nodiscard]] std::string extension(const Function& function, const Lines& where,
                                      const std::string& member) const;
  Lines topLevel(const Function& function);
  Lines registration(const Function& function);

  // derivatives.cpp
  enum class Mode : std::uint8_t { Reverse, Forward };
  std::string derivative(const Function& function, Mode mode, const std::string& head,
                         const std::string& where);
  std::string differential(const Function& function, const Expression& term);
  [[nodiscard]] std::string originalName(const Function& function) const;
  std::string pullback(const Function& function);
  void transpose(const Expression& term, const std::string& seed, Adjoints& adjoints);
  [[nodiscard]] std::optional<std::pair<VariableId, std::string>> tangentPlace(
      const Expression& place) const;

  // nominals.cpp
  [[nodiscard]] Lines support() const;
  Lines nominal(const Nominal& nominal);
  std::string conformance(const Conformance& conformance);
  std::string protocol(const Nominal& protocol);
  [[nodiscard]] std::string field(const Nominal& nominal, const Field& field) const;
  [[nodiscard]] std::string memberwiseInit(const Nominal& nominal) const;
  [[nodiscard]] Lines explicitTangent(const Nominal& nominal) const;
  [[nodiscard]] Lines aliasTangent(const Nominal& nominal) const;

  // probe.cpp
  Lines differentiation(const Lines& inputs, const std::string& function);
  std::string driver();
  [[nodiscard]] std::string tangentOf(const Cotangent& seed, double factor) const;
  [[nodiscard]] std::string weighted(const Cotangent& seed, const std::string& value) const;
  [[nodiscard]] std::string asyncType() const;
  Lines numbers(const Lines& inputs, Lines& lines);
  std::string probe();
  std::string differences();

  const Program& program_;
  Style style_;
  std::map<std::variant<VariableId, FunctionId, NominalId, FieldId, GenericId>, std::string> names_;
  std::size_t variables_ = 0;            // Named so far in this declaration.
  const Function* outermost_ = nullptr;  // Null in the probe.
  const Function* innermost_ = nullptr;
  std::vector<OpenLoop> loops_;
  std::set<VariableId> awaited_;
  bool hidesInputs_ = false;
  std::pair<const Expression*, double> shift_{};  // What is added to one literal.
};

}  // namespace wrtcheck::program
