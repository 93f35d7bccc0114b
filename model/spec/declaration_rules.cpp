#include "model/spec/declaration_rules.h"

#include "model/spec/differentiation.h"

// Source, unless another is named: DifferentiableAttributeTypeCheckRequest in
// lib/Sema/TypeCheckAttr.cpp.
namespace wrtcheck::spec {
namespace {

using ast::Rule;
using enum ast::Diagnostic;
using DeclKind = Declaration::Kind;
using DeclOwner = Declaration::Owner;

Term hasClause(const Theory& theory, const std::vector<WrtEntry>& clause) {
  return clause.empty() ? theory.logic.truth(false) : clause.front().present;
}

Term isSelfEntry(const WrtEntry& entry) {
  return entry.present && entry.kind.is(WrtEntry::Kind::Self);
}
Term isParameterEntry(const WrtEntry& entry) {
  return entry.present && !entry.kind.is(WrtEntry::Kind::Self);
}

// The position of the parameter that an entry means; -1 for an unknown name.
Term positionOf(const Theory& theory, const Signature& signature, const WrtEntry& entry) {
  Term named = theory.logic.number(-1);
  for (auto i = std::ssize(signature.parameters) - 1; i >= 0; --i) {
    const Parameter& parameter = signature.parameters[i];
    named = ite(parameter.present && parameter.name == entry.value, theory.logic.number(i), named);
  }
  return ite(entry.kind.is(WrtEntry::Kind::Index), entry.value, named);
}

// Source: TypeChecker::inferDifferentiabilityParameters. The proposal leaves `inout` parameters
// out; it is silent on `mutating self`, which stays in so that setters need no clause.
Terms inferredSet(const Theory& theory, const Signature& signature) {
  const Term skipsInout = theory.is(ast::Dialect::Proposal2023);
  Terms set{signature.self.present && signature.self.type.conforms};
  for (const Parameter& parameter : signature.parameters) {
    set.push_back(parameter.present && parameter.type.conforms && !(skipsInout && parameter.inout));
  }
  return set;
}

Terms listedSet(const Theory& theory, const Signature& signature,
                const std::vector<WrtEntry>& clause) {
  std::vector<Terms> mentions(1 + signature.parameters.size());
  for (const WrtEntry& entry : clause) {
    mentions[0].push_back(isSelfEntry(entry));
    const Term position =
        ite(isParameterEntry(entry), positionOf(theory, signature, entry), theory.logic.number(-1));
    for (std::size_t i = 1; i < mentions.size(); ++i)
      mentions[i].push_back(position == static_cast<int>(i - 1));
  }
  Terms set;
  for (const Parameter& input : signature.inputs())
    set.push_back(input.present && theory.logic.any(mentions[set.size()]));
  return set;
}

// Source: computeDifferentiabilityParameters, which finishes with one entry before the next.
Checks clauseChecks(const Theory& theory, const Signature& signature,
                    const std::vector<WrtEntry>& clause) {
  Checks checks;
  Term previous = theory.logic.number(-1);
  for (const WrtEntry& entry : clause) {
    const Term self = isSelfEntry(entry);
    const Term parameter = isParameterEntry(entry);
    const Term position = positionOf(theory, signature, entry);
    const Term known = parameter && position > -1;
    append(checks,
           {
               {{Rule::WrtSelfInstance, diff_params_clause_self_instance_method_only},
                self && !signature.self.present},
               {{Rule::WrtSelfFirst, diff_params_clause_self_must_be_first},
                self && theory.logic.truth(&entry != &clause.front())},
               {{Rule::WrtUnknownName, diff_params_clause_param_name_unknown}, parameter && !known},
               {{Rule::WrtIndexRange, diff_params_clause_param_index_out_of_range},
                known && signature.declaredCount <= position},
               {{Rule::WrtOrder, diff_params_clause_params_not_original_order},
                known && position <= previous},
           });
    previous = ite(known, position, previous);
  }
  return checks;
}

// Source: resolveDifferentiableAttrDifferentiabilityParameters.
Checks tangentChecks(const Theory& theory, const Signature& signature, const Terms& wrt) {
  const Logic& logic = theory.logic;
  const std::vector<Parameter> inputs = signature.inputs();
  const Terms isResult = resultInputs(theory, signature, wrt);
  Terms badResults;
  Terms badParameters;
  for (const FormalResult& result : signature.results)
    badResults.push_back(result.present && !result.type.hasTangent());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Term lacksTangent = !inputs[i].type.hasTangent();
    badResults.push_back(isResult[i] && lacksTangent);
    badParameters.push_back(wrt[i] && lacksTangent);
  }
  const Term count = semanticResultCount(theory, signature, wrt);
  return {
      {{Rule::ResultVoid, autodiff_attr_original_void_result}, count == 0},
      {{Rule::ResultMultiple, autodiff_attr_original_multiple_semantic_results},
       theory.is(ast::Dialect::Legacy2020) && count > 1},
      {{Rule::ResultNotDifferentiable, autodiff_attr_result_not_differentiable},
       logic.any(badResults)},
      {{Rule::WrtNotDifferentiable, diff_params_clause_param_not_differentiable},
       logic.any(badParameters)},
  };
}

Checks contextChecks(const Theory& theory, const Declaration& declaration,
                     const Attribute& attribute) {
  const Term inClass = declaration.owner.is(DeclOwner::Class, DeclOwner::FinalClass);
  const Term initializer = declaration.kind.is(DeclKind::Initializer);
  return {
      {{Rule::SignatureInvalid}, declaration.signatureInvalid},
      {{Rule::ResultOpaque, autodiff_attr_opaque_result_type_unsupported},
       declaration.returnsOpaque},
      {{Rule::ClassInit, differentiable_attr_nonfinal_class_init_unsupported},
       initializer && declaration.owner.is(DeclOwner::Class)},
      {{Rule::ClassDynamicSelf, differentiable_attr_class_member_dynamic_self_result_unsupported},
       inClass && !initializer && declaration.returnsSelf},
      {{Rule::WhereRequirement, differentiable_attr_protocol_req_where_clause},
       attribute.hasWhere && refusesWhere(theory, declaration)},
      {{Rule::WhereNongeneric, differentiable_attr_where_clause_for_nongeneric_original},
       attribute.hasWhere && !declaration.generic},
      {{Rule::WhereLayout, differentiable_attr_layout_req_unsupported}, attribute.whereAddsLayout},
  };
}

}  // namespace

Terms wrtSet(const Theory& theory, const Signature& signature,
             const std::vector<WrtEntry>& clause) {
  Terms set = inferredSet(theory, signature);
  if (clause.empty()) return set;
  const Terms listed = listedSet(theory, signature, clause);
  for (std::size_t i = 0; i < set.size(); ++i)
    set[i] = ite(hasClause(theory, clause), listed[i], set[i]);
  return set;
}

Term refusesWhere(const Theory& theory, const Declaration& declaration) {
  return declaration.owner.is(DeclOwner::Protocol) &&
         !(declaration.kind.is(DeclKind::Accessor) && theory.has(Quirk::StorageWhere));
}

Term isKnownKind(Term kind) {
  return !kind.is(ast::Differentiability::Forward, ast::Differentiability::Unknown);
}

// Source: Parser::parseDifferentiableAttributeArguments and
// parseDifferentiableTypeAttributeArgument.
Checks kindChecks(const Theory& theory, Term written, Term kind, Term parenthesized) {
  using enum ast::Differentiability;
  const Term refusedAsMissing =
      written && kind.is(Unspecified) && !parenthesized && theory.has(Quirk::KindRequired);
  return {
      {{Rule::AttrKind, attr_differentiable_kind_not_supported}, written && kind.is(Forward)},
      {{Rule::AttrKind, attr_differentiable_unknown_kind}, written && kind.is(Unknown)},
      {{Rule::AttrKind, bridged_error}, refusedAsMissing},
  };
}

Checks placementChecks(const Theory& theory, const Declaration& declaration,
                       const Attribute& attribute) {
  using enum ast::AttributeFault;
  Checks checks = kindChecks(theory, theory.logic.truth(true), attribute.kind,
                             hasClause(theory, attribute.wrt) || attribute.hasWhere);
  const Term global =
      declaration.kind.is(DeclKind::Accessor) && declaration.owner.is(DeclOwner::Module);
  append(checks,
         {
             {{Rule::AttrSyntax, diff_params_clause_expected_parameter},
              attribute.fault.is(NotAParameter)},
             {{Rule::AttrSyntax, attr_differentiable_expected_label},
              attribute.fault.is(UnexpectedLabel)},
             {{Rule::AttrSyntax, unexpected_separator}, attribute.fault.is(CommaBeforeWhere)},
             {{Rule::AttrSyntax, expected_type}, attribute.fault.is(EmptyWhere)},
             {{Rule::AttrSyntax, differentiable_attr_empty_where_clause},
              attribute.fault.is(EmptyWhere),
              true},
             {{Rule::NeedsImport, attr_used_without_required_module}, !declaration.imported},
             {{Rule::AttrPlacement, invalid_decl_attribute},
              global || declaration.kind.is(DeclKind::OtherAccessor, DeclKind::NotAFunction)},
         });
  return checks;
}

Checks wrtChecks(const Theory& theory, const Signature& signature,
                 const std::vector<WrtEntry>& clause, const Terms& wrt) {
  const Parameter& self = signature.self;
  Checks checks{{{Rule::NoParameters, diff_function_no_parameters},
                 signature.declaredCount == 0 && !(self.present && self.type.conforms)}};
  append(checks, clauseChecks(theory, signature, clause));
  checks.push_back({{Rule::WrtEmpty, diff_params_clause_no_inferred_parameters},
                    !hasClause(theory, clause) && !theory.logic.any(wrt)});
  append(checks, tangentChecks(theory, signature, wrt));
  return inForce(theory, std::move(checks));
}

Checks attributeChecks(const Theory& theory, const Declaration& declaration,
                       const Attribute& attribute, const Terms& wrt) {
  Checks checks = placementChecks(theory, declaration, attribute);
  append(checks, contextChecks(theory, declaration, attribute));
  append(checks, wrtChecks(theory, declaration.signature, attribute.wrt, wrt));
  return inForce(theory, std::move(checks));
}

Term sameSet(const Logic& logic, const Terms& left, const Terms& right) {
  if (left.size() != right.size()) return logic.truth(false);
  Terms each;
  for (std::size_t i = 0; i < left.size(); ++i) each.push_back(left[i] == right[i]);
  return logic.all(each);
}

Checks duplicateChecks(const Theory& theory, const Terms& wrt,
                       const std::vector<Sibling>& earlier) {
  Terms clashes;
  for (const Sibling& sibling : earlier)
    clashes.push_back(sibling.legal && sameSet(theory.logic, sibling.wrt, wrt));
  return inForce(
      theory, {{{Rule::AttrDuplicate, differentiable_attr_duplicate}, theory.logic.any(clashes)}});
}

Terms suggestedSet(const Theory& theory, const Signature& signature,
                   const std::vector<WrtEntry>& clause, const Checks& checks) {
  const Logic& logic = theory.logic;
  const Term returnsVoid =
      signature.results.empty() ? logic.truth(true) : !signature.results.front().present;
  const Term offered = theory.is(ast::Dialect::Proposal2023) && returnsVoid &&
                       !hasClause(theory, clause) &&
                       firstBrokenRule(logic, checks).is(Rule::WrtEmpty, Rule::ResultVoid);
  Terms set{logic.truth(false)};
  for (const Parameter& parameter : signature.parameters) {
    set.push_back(offered && parameter.present && parameter.inout && parameter.type.conforms);
  }
  return set;
}

}  // namespace wrtcheck::spec
