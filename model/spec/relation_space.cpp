#include "model/spec/relation_space.h"

#include <fmt/format.h>

#include "model/syntax/parser.h"
#include "model/syntax/printer.h"

namespace wrtcheck::spec {

FunctionSpace::FunctionSpace(const Theory& theory, Bounds bounds)
    : DeclarationSpace(theory, bounds, Types::Palette) {
  const Attribute& own = attribute();
  require(imported_ && !repeated_ && returns_.is(Returns::AsChosen) && !own.hasWhere &&
          own.kind == 0 && own.fault == -1 && !own.wrt.front().present);
}

FunctionSpace::Marks FunctionSpace::chooseMarks(const std::string& name, Term hasFirst,
                                                Term hasSecond) {
  return {Mark{hasFirst, chooseClause(name + "0.", hasFirst)},
          Mark{hasSecond, chooseClause(name + "1.", hasSecond)}};
}

ast::Decl& FunctionSpace::functionIn(ast::Case& program) {
  ast::Decl& last = program.modules.front().files.front().declarations.back();
  return membersOf(last) != nullptr ? membersOf(last)->back() : last;
}

RelationSpace::RelationSpace(const Theory& theory, Bounds bounds, Relation relation)
    : FunctionSpace(theory, bounds),
      relation_(relation),
      base_(chooseMarks(
          "base", logic_.truth(true),
          relation == Relation::Siblings ? logic_.truth(true) : flag("base1", logic_.truth(true)))),
      derived_(chooseMarks("derived",
                           flag("derived0", logic_.truth(relation != Relation::Siblings)),
                           flag("derived1", logic_.truth(relation != Relation::Siblings)))),
      apart_(flag("apart", logic_.truth(relation == Relation::Witness))) {
  using Host = Palette::Host;
  require(implies(derived_[1].present, derived_[0].present));
  if (relation == Relation::Override)
    require(host_.is(Host::Class) && member_.is(Member::Instance));
  if (relation == Relation::Witness)
    require(host_.is(Host::Protocol, Host::PlainProtocol) && !member_.is(Member::Initializer));
}

std::vector<Sibling> RelationSpace::setsOf(const Theory& theory, const Marks& marks) const {
  std::vector<Sibling> sets;
  for (const Mark& mark : marks)
    sets.push_back({mark.present, wrtSet(theory, declaration().signature, mark.clause)});
  return sets;
}

Term RelationSpace::partsAreLegal(const Theory& theory) const {
  Terms needs;
  for (const Marks* marks : {&base_, &derived_}) {
    const std::vector<Sibling> sets = setsOf(theory, *marks);
    for (std::size_t i = 0; i < sets.size(); ++i) {
      Attribute marked = attribute();
      marked.wrt = (*marks)[i].clause;
      Checks own = attributeChecks(theory, declaration(), marked, sets[i].wrt);
      if (i > 0 && relation_ != Relation::Siblings)
        append(own, duplicateChecks(theory, sets[i].wrt, {sets[0]}));
      needs.push_back(implies((*marks)[i].present, !anyFails(logic_, own)));
    }
  }
  return logic_.all(needs);
}

Checks RelationSpace::checks(const Theory& theory) const {
  const std::vector<Sibling> base = setsOf(theory, base_);
  std::vector<Sibling> own = setsOf(theory, derived_);
  if (relation_ == Relation::Siblings) return duplicateChecks(theory, base[1].wrt, {base[0]});
  if (relation_ == Relation::Witness) return matchWitness(theory, base, own, own, !apart_).checks;
  // An override gets the benefit of the doubt for an illegal attribute, but not for an absent one.
  for (Sibling& set : own) {
    for (Term& input : set.wrt) input = input && set.legal;
    set.legal = logic_.truth(true);
  }
  return overrideChecks(theory, base, own);
}

std::vector<ast::Attribute> RelationSpace::writtenMarks(const Valuation& values,
                                                        const Marks& marks) {
  std::vector<ast::Attribute> written;
  for (const Mark& mark : marks) {
    if (values.holds(mark.present))
      written.emplace_back(ast::DifferentiableAttribute{.wrt = writtenClause(values, mark.clause)});
  }
  return written;
}

ast::Case RelationSpace::program(const Valuation& values) const {
  ast::Case whole = DeclarationSpace::program(values);
  ast::Decl& base = functionIn(whole);
  base.attributes = writtenMarks(values, base_);
  if (relation_ == Relation::Siblings) return whole;
  ast::Decl derived = base;
  derived.attributes = writtenMarks(values, derived_);
  derived.modifiers.isOverride = relation_ == Relation::Override;
  derived.as<ast::FunctionDecl>()->body =
      ast::Body{{{ast::Expression{ast::Verbatim{"fatalError()"}}}}};
  std::vector<ast::Decl>& declarations = whole.modules.front().files.front().declarations;
  std::string more;
  if (relation_ == Relation::Override) {
    // What is in an extension cannot be overridden.
    more = fmt::format("class Base: Node {{\n{}}}\nclass Derived: Base {{\n{}}}\n",
                       syntax::print(base), syntax::print(derived));
    declarations.pop_back();
  } else {
    more = fmt::format(
        fmt::runtime(values.holds(apart_)
                         ? "struct Model {{\nvar v: Float\n{1}}}\nextension Model: {0} {{}}\n"
                         : "struct Model: {0} {{\nvar v: Float\n{1}}}\n"),
        declarations.back().name, syntax::print(derived));
  }
  return syntax::parse(syntax::print(whole) + more);
}

}  // namespace wrtcheck::spec
