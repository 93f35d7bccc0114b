#include "generators/program/mutation/renumber.h"

#include <map>

#include "generators/program/edits/changes.h"

namespace wrtcheck::generators {
namespace {

using namespace program;

class Renumbering {
 public:
  explicit Renumbering(FreshIds& ids) : ids_(ids) {}

  template <class Id>
  void operator()(Id& id) {
    std::uint32_t& number = numbers_[static_cast<std::uint32_t>(id)];
    if (number == 0) number = ids_.next<std::uint32_t>();
    id = Id{number};
  }
  template <class Id>
  void operator()(std::optional<Id>& id) {
    if (id) (*this)(*id);
  }

  void operator()(Type& type) {
    if (type.is(TypeKind::Variable)) {
      GenericId generic = type.generic();
      (*this)(generic);
      type = variableType(generic);
    } else if (type.is(TypeKind::Nominal) || type.is(TypeKind::Associated) ||
               type.is(TypeKind::Existential)) {
      NominalId nominal = type.nominal();
      (*this)(nominal);
      type = Type(type.kind(), nominal, type.parts());
    }
  }

  void operator()(Expression& expression) {
    auto& self = *this;
    match(
        expression, [&](VariableRef& node) { self(node.variable); },
        [&](Member& node) { self(node.field); }, [&](Construct& node) { self(node.nominal); },
        [&](EnumCase& node) { self(node.field); }, [&](Call& node) { self(node.function); },
        [&](Reference& node) { self(node.function); }, [&](Closure& node) { self(node.function); },
        [](auto&) {});
  }

  void operator()(Function& function) {
    auto& self = *this;
    self(function.id);
    self(function.implements);
    for (Generic& each : function.generics) {
      self(each.id);
      self(each.protocol);
    }
    for (Parameter& each : function.parameters) self(each.id);
    walkStatements(function.body, [&](Statement& statement) {
      for (Variable* each : variablesOf(statement)) self(each->id);
      if (auto* local = statement.as<LocalFunction>()) self(local->function);
    });
  }

 private:
  FreshIds& ids_;
  std::map<std::uint32_t, std::uint32_t> numbers_;
};

}  // namespace

void renumber(Program& program, FreshIds& ids) {
  Renumbering change(ids);
  edits::rewriteTypes(program, [&](Type& type) { change(type); });
  walkProgram(program, [&](Expression& each) { change(each); });
  for (Function& function : program.functions) change(function);
  for (Conformance& conformance : program.conformances) change(conformance.protocol);
  for (Nominal& nominal : program.nominals) {
    change(nominal.id);
    change(nominal.generic);
    change(nominal.base);
    for (Field& field : nominal.fields) change(field.id);
  }
  change(program.root);
}

}  // namespace wrtcheck::generators
