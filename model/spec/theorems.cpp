#include "model/spec/theorems.h"

#include <fmt/format.h>

#include "model/spec/declaration_rules.h"
#include "model/spec/differentiation.h"

namespace wrtcheck::spec {
namespace {

using ast::Dialect;

Term anyIndex(const Logic& logic, const std::vector<IndexRun>& runs) {
  Terms each;
  for (const IndexRun& run : runs) each.push_back(run.selected && run.width > 0);
  return logic.any(each);
}

Term sameIndices(const Theory& theory, const Ruling& left, const Ruling& right) {
  const Logic& logic = theory.logic;
  const Term index = logic.integer("some-index");
  const auto agree = [&](auto indices) {
    return hasIndex(logic, indices(theory, left.signature, left.wrt), index) ==
           hasIndex(logic, indices(theory, right.signature, right.wrt), index);
  };
  return agree(parameterIndices) && agree(resultIndices);
}

template <class Domain>
Claim indicesNeverEmpty(const Rulebook& book, const Domain& space) {
  const Ruling ruling = book.judge(space);
  const Logic& logic = book.theory.logic;
  return {ruling.legal,
          anyIndex(logic, parameterIndices(book.theory, ruling.signature, ruling.wrt)) &&
              anyIndex(logic, resultIndices(book.theory, ruling.signature, ruling.wrt))};
}

template <class Domain>
Claim indicesNotEmpty(const Rulebook& book, const Domain& space) {
  const Ruling ruling = book.judge(space);
  const std::vector<Parameter> inputs = ruling.signature.inputs();
  Terms occupied;
  for (std::size_t i = 0; i < inputs.size(); ++i)
    occupied.push_back(implies(ruling.wrt[i], inputs[i].type.leaves > 0));
  for (const FormalResult& result : ruling.signature.results)
    occupied.push_back(implies(result.present, result.type.leaves > 0));
  return {ruling.legal && book.theory.logic.all(occupied),
          indicesNeverEmpty(book, space).conclusion};
}

// The clause that lists `wrt` in order, each entry by name or by index.
std::vector<WrtEntry> writtenOut(const Logic& logic, const Signature& signature, const Terms& wrt) {
  std::vector<WrtEntry> clause;
  Terms left = wrt;
  for (std::size_t entry = 0; entry < wrt.size(); ++entry) {
    const Term byName = logic.boolean(fmt::format("entry{}-by-name", entry));
    WrtEntry next{logic.any(left),
                  ite(left[0], logic.constant(WrtEntry::Kind::Self),
                      ite(byName, logic.constant(WrtEntry::Kind::Name),
                          logic.constant(WrtEntry::Kind::Index))),
                  logic.number(0)};
    for (auto i = std::ssize(left) - 1; i > 0; --i) {
      next.value = ite(left[i], ite(byName, signature.parameters[i - 1].name, logic.number(i - 1)),
                       next.value);
    }
    clause.push_back(next);
    Term taken = logic.truth(false);
    for (Term& each : left) {
      const Term stays = each && taken;
      taken = taken || each;
      each = stays;
    }
  }
  return clause;
}

Claim inferenceCanBeWrittenOut(const Rulebook& book, const DeclarationSpace& space) {
  const Logic& logic = book.theory.logic;
  Attribute attribute = space.attribute();
  const Term implicit = !attribute.wrt.front().present;
  attribute.wrt.clear();
  const Ruling inferred = book.judge(space.declaration(), attribute);
  attribute.wrt = writtenOut(logic, inferred.signature, inferred.wrt);
  const Ruling written = book.judge(space.declaration(), attribute);
  // The results, the indices and the linear maps are functions of the wrt set.
  return {implicit && logic.any(inferred.wrt),
          firstBrokenRule(logic, inferred.checks) == firstBrokenRule(logic, written.checks) &&
              sameSet(logic, inferred.wrt, written.wrt)};
}

// Each input outside the wrt set becomes a plain value of a type without a tangent.
Signature withInertInputs(const Theory& theory, const Ruling& ruling) {
  Signature signature = ruling.signature;
  signature.self.inout = signature.self.inout && ruling.wrt[0];
  for (std::size_t i = 0; i < signature.parameters.size(); ++i) {
    Parameter& parameter = signature.parameters[i];
    parameter.inout = parameter.inout && ruling.wrt[i + 1];
    parameter.type = ite(ruling.wrt[i + 1], parameter.type, structuralFacts(theory));
  }
  return signature;
}

Claim resultsSurvive(const Theory& theory, const Ruling& before, const Ruling& after) {
  return {before.legal,
          after.legal && sameSet(theory.logic, resultInputs(theory, before.signature, before.wrt),
                                 resultInputs(theory, after.signature, after.wrt))};
}

Claim nonWrtParameterIsInert(const Rulebook& book, const DeclarationSpace& space) {
  const Ruling ruling = book.judge(space);
  Declaration changed = space.declaration();
  changed.signature = withInertInputs(book.theory, ruling);
  return resultsSurvive(book.theory, ruling, book.judge(changed, space.attribute()));
}

Claim noDerivativeParameterIsInert(const Rulebook& book, const FunctionTypeSpace& space) {
  const Ruling ruling = book.judge(space);
  FunctionType changed = space.type();
  changed.signature = withInertInputs(book.theory, ruling);
  return resultsSurvive(book.theory, ruling, book.judge(changed));
}

Term reads(const Logic& logic, const LinearMap& map, ast::Slot slot) {
  Terms ways;
  for (const Port& port : map.inputs) {
    if (port.slot == slot) ways.push_back(port.present);
  }
  return logic.any(ways);
}

Term writes(const Logic& logic, const LinearMap& map, ast::Slot slot) {
  Terms ways;
  for (const Port& port : map.inputs) {
    if (port.slot == slot) ways.push_back(port.present && port.inout);
  }
  for (const Port& port : map.outputs) {
    if (port.slot == slot) ways.push_back(port.present);
  }
  return logic.any(ways);
}

template <class Domain>
Claim mapsAreTransposes(const Rulebook& book, const Domain& space) {
  const Logic& logic = book.theory.logic;
  const Ruling ruling = book.judge(space);
  const LinearMap forward = differential(book.theory, ruling.signature, ruling.wrt);
  const LinearMap backward = pullback(book.theory, ruling.signature, ruling.wrt);
  Terms each;
  for (const std::vector<Port>* ports :
       {&forward.inputs, &forward.outputs, &backward.inputs, &backward.outputs}) {
    for (const Port& port : *ports) {
      each.push_back(reads(logic, forward, port.slot) == writes(logic, backward, port.slot) &&
                     writes(logic, forward, port.slot) == reads(logic, backward, port.slot));
    }
  }
  return {ruling.legal, logic.all(each)};
}

// The declaration's type, with `self` as the last parameter and `@noDerivative` outside the wrt
// set.
FunctionType functionTypeOf(const Logic& logic, const Ruling& ruling) {
  const Term yes = logic.truth(true);
  const Term no = logic.truth(false);
  FunctionType type{
      yes, logic.constant(ast::Differentiability::Reverse), no, yes, no, ruling.signature, {}, no};
  type.signature.parameters.push_back(ruling.signature.self);
  type.signature.self.present = no;
  for (std::size_t i = 1; i <= ruling.wrt.size(); ++i)
    type.modifiers.push_back({!ruling.wrt[i % ruling.wrt.size()], no, no});
  return type;
}

Claim alwaysHasFunctionType(const Rulebook& book, const DeclarationSpace& space) {
  const Ruling declaration = book.judge(space);
  const Ruling type = book.judge(functionTypeOf(book.theory.logic, declaration));
  return {declaration.legal, type.legal && sameIndices(book.theory, declaration, type)};
}

Claim hasFunctionType(const Rulebook& book, const DeclarationSpace& space) {
  const Ruling declaration = book.judge(space);
  const Ruling type = book.judge(functionTypeOf(book.theory.logic, declaration));
  Terms excluded;
  for (const Parameter& parameter : declaration.signature.parameters) {
    excluded.push_back(parameter.present && parameter.variadic &&
                       !declaration.wrt[excluded.size() + 1]);
  }
  return {declaration.legal, type.legal == !book.theory.logic.any(excluded) &&
                                 implies(type.legal, sameIndices(book.theory, declaration, type))};
}

template <class Domain>
Claim wrtHasTangents(const Rulebook& book, const Domain& space) {
  const Ruling ruling = book.judge(space);
  Terms each;
  for (const Parameter& input : ruling.signature.inputs())
    each.push_back(implies(ruling.wrt[each.size()], input.type.hasTangent()));
  return {ruling.legal, book.theory.logic.all(each)};
}

}  // namespace

std::vector<Theorem<DeclarationSpace>> declarationTheorems() {
  return {
      {"indices-not-empty",
       "A legal declaration has parameter indices and result indices, unless an empty tuple is a "
       "wrt parameter or a result.",
       indicesNotEmpty,
       {}},
      {"indices-never-empty",
       "A legal declaration has parameter indices and result indices, without exception.",
       indicesNeverEmpty, ast::allDialects()},
      {"wrt-has-tangents",
       "Every wrt parameter of a legal declaration has a tangent.",
       wrtHasTangents,
       {}},
      {"inference-can-be-written-out",
       "Writing out the inferred `wrt:`, by names or by indices, changes neither the verdict nor "
       "the wrt set.",
       inferenceCanBeWrittenOut,
       {}},
      {"non-wrt-is-inert",
       "A parameter outside the wrt set never affects the results: its type and its `inout` can "
       "go.",
       nonWrtParameterIsInert,
       {Dialect::Legacy2020}},
      {"maps-are-transposes",
       "The pullback of a declaration reads what its differential writes, and writes what it "
       "reads.",
       mapsAreTransposes,
       {}},
      {"has-function-type",
       "A legal declaration has a legal function type with the same indices, exactly unless a "
       "variadic parameter is outside its wrt set.",
       hasFunctionType,
       {}},
      {"always-has-function-type",
       "A legal declaration has a legal function type with the same indices, without exception.",
       alwaysHasFunctionType, ast::allDialects()},
  };
}

std::vector<Theorem<FunctionTypeSpace>> functionTypeTheorems() {
  return {
      {"type-indices-not-empty",
       "A legal function type has parameter indices and result indices, unless an empty tuple is a "
       "wrt parameter or a result.",
       indicesNotEmpty,
       {}},
      {"type-wrt-has-tangents",
       "Every parameter of a legal function type has a tangent or `@noDerivative`.",
       wrtHasTangents,
       {}},
      {"noderivative-is-inert",
       "A `@noDerivative` parameter never affects the results: its type and its `inout` can go.",
       noDerivativeParameterIsInert,
       {Dialect::Legacy2020}},
      {"type-maps-are-transposes",
       "The pullback of a function type reads what its differential writes, and writes what it "
       "reads.",
       mapsAreTransposes,
       {}},
  };
}

Claim typeInvariantStep(const Theory& theory, unsigned width) {
  const Logic& logic = theory.logic;
  Terms premises;
  Terms formed{
      invariant(structuralFacts(theory)),
      invariant(typeParameterFacts(theory, logic.boolean("bound"), logic.boolean("attribute"),
                                   logic.boolean("derivative")))};
  std::vector<TypeFacts> parts;
  std::vector<ConformanceClause> clauses;
  for (unsigned i = 0; i <= width; ++i) {
    formed.push_back(invariant(tupleFacts(theory, parts)));
    formed.push_back(invariant(nominalFacts(theory, clauses, parts)));
    parts.push_back(freeFacts(logic, fmt::format("part{}.", i)));
    premises.push_back(invariant(parts.back()));
    clauses.push_back({logic.boolean(fmt::format("clause{}.names", i)),
                       logic.boolean(fmt::format("clause{}.satisfied", i))});
  }
  return {logic.all(premises), logic.all(formed)};
}

}  // namespace wrtcheck::spec
