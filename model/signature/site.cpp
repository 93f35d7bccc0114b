#include "model/signature/site.h"

#include <algorithm>
#include <utility>

#include "model/signature/candidates.h"
#include "model/signature/conversion.h"
#include "model/signature/overloaded.h"

namespace wrtcheck::ast {
namespace {

// Walks the tree in the order in which it is written.
class SiteFinder {
 public:
  explicit SiteFinder(const Lookup& lookup) : lookup_(lookup), candidates_(lookup) {}

  std::vector<Site> run() {
    for (const Module& module : lookup_.program().modules) {
      for (const SourceFile& file : module.files) {
        for (const Decl& decl : file.declarations) declaration({&file, {&decl}});
      }
    }
    return std::move(sites_);
  }

 private:
  void declaration(const DeclRef& place) {
    const Decl& decl = place.decl();
    attributes(place, decl.attributes, nullptr);
    if (const Signature* signature = signatureOf(decl)) function(place, *signature);
    if (const auto* variable = decl.as<VariableDecl>()) storage(place, *variable);
    if (const auto* alias = decl.as<TypeAliasDecl>()) type(place, {alias->underlying});
    if (const auto* code = decl.as<Verbatim>()) verbatim(place, *code);
    if (const auto* element = decl.as<EnumCaseDecl>()) {
      for (const TupleElement& payload : element->payload) type(place, {payload.type});
    }
    if (const auto* extension = decl.as<ExtensionDecl>()) requirements(place, extension->where);
    if (const Generics* generics = genericsOf(decl)) requirements(place, generics->where);
    if (const Body* code = bodyOf(decl)) {
      const auto* function = decl.as<FunctionDecl>();
      body(place, *code, function != nullptr ? &function->signature.result : nullptr);
    }
    if (const auto* list = accessorsOf(decl)) accessors(place, *list);
    if (const auto* members = membersOf(decl)) {
      for (WitnessSite& site : candidates_.witnesses(place))
        sites_.push_back({place, decl.origin, std::move(site)});
      for (const Decl& member : *members) declaration(place.child(member));
    }
  }

  void attributes(const DeclRef& place, const std::vector<Attribute>& list,
                  const Accessor* accessor) {
    for (const Attribute& attribute : list) {
      if (const auto* marker = std::get_if<DifferentiableAttribute>(&attribute)) {
        sites_.push_back({place, marker->origin, AttributeSite{marker, accessor}});
      } else if (const auto* registration = std::get_if<RegistrationAttribute>(&attribute)) {
        sites_.push_back(
            {place, registration->origin, candidates_.originals(place, *registration)});
      }
    }
  }

  void function(const DeclRef& place, const Signature& signature) {
    if (auto site = candidates_.overridden(place))
      sites_.push_back({place, place.decl().origin, std::move(*site)});
    if (auto site = candidates_.overloads(place))
      sites_.push_back({place, place.decl().origin, std::move(*site)});
    for (const Parameter& parameter : signature.parameters) {
      type(place, {parameter.type.type, true, parameter.type.autoclosure});
      if (!parameter.defaultValue) continue;
      if (!parameter.type.autoclosure) {
        conversion(place, *parameter.defaultValue, parameter.type.type,
                   ConversionSite::Use::DefaultArgument);
      }
      expression(place, *parameter.defaultValue);
    }
    type(place, {signature.result, true});
  }

  void storage(const DeclRef& place, const VariableDecl& variable) {
    if (variable.type) type(place, {*variable.type});
    if (!variable.initializer) return;
    if (variable.type)
      conversion(place, *variable.initializer, *variable.type, ConversionSite::Use::Initializer);
    expression(place, *variable.initializer);
  }

  void accessors(const DeclRef& place, const std::vector<Accessor>& list) {
    const auto* variable = place.decl().as<VariableDecl>();
    const Type* value = variable == nullptr ? &signatureOf(place.decl())->result
                        : variable->type    ? &*variable->type
                                            : nullptr;
    for (const Accessor& accessor : list) {
      attributes(place, accessor.attributes, &accessor);
      if (accessor.body)
        body(place, *accessor.body, accessor.kind == AccessorKind::Get ? value : nullptr);
    }
  }

  void body(const DeclRef& place, const Body& code, const Type* result) {
    const bool returnsOnly = code.statements.size() == 1 && result != nullptr && !result->isVoid();
    const auto value = [&](const Expression& returned) {
      if (returnsOnly) conversion(place, returned, *result, ConversionSite::Use::Return);
      expression(place, returned);
    };
    for (const Statement& statement : code.statements) {
      std::visit(Overloaded{[&](const Expression& lone) { value(lone); },
                            [&](const ReturnStatement& exit) {
                              if (exit.value) value(*exit.value);
                            },
                            [&](const Assignment& assignment) {
                              expression(place, assignment.target);
                              expression(place, assignment.value);
                            },
                            [&](const Decl& local) { declaration(place.child(local)); }},
                 statement.node);
    }
  }

  void conversion(const DeclRef& place, const Expression& value, const Type& to,
                  ConversionSite::Use use) {
    if (auto site = findConversion(lookup_, place, value, to, use))
      sites_.push_back({place, value.origin, std::move(*site)});
  }

  void expression(const DeclRef& place, const Expression& value) {
    if (const auto* code = std::get_if<Verbatim>(&value.node)) verbatim(place, *code);
    if (const auto* closure = std::get_if<ClosureExpression>(&value.node))
      verbatim(place, closure->code);
    if (const auto* call = std::get_if<CallExpression>(&value.node)) {
      for (const Expression& argument : call->arguments) expression(place, argument);
    }
  }

  void verbatim(const DeclRef& place, const Verbatim& code) {
    const auto first = static_cast<std::ptrdiff_t>(sites_.size());
    for (const Type& written : code.types) type(place, {written});
    for (const Decl& local : code.declarations) declaration(place.child(local));
    std::stable_sort(sites_.begin() + first, sites_.end(), [](const Site& left, const Site& right) {
      return std::pair(left.origin.line, left.origin.column) <
             std::pair(right.origin.line, right.origin.column);
    });
  }

  void requirements(const DeclRef& place, const std::vector<Requirement>& list) {
    for (const Requirement& requirement : list) type(place, {requirement.constraint});
  }

  void type(const DeclRef& place, const TypeSite& site) {
    if (const auto* misplaced = site.type.as<MisplacedAttribute>())
      sites_.push_back({place, misplaced->origin, site});
    const auto* function = site.type.as<FunctionType>();
    if (function == nullptr) {
      for (const Type& child : children(site.type)) type(place, {child, site.inSignature});
      return;
    }
    if (function->differentiability ||
        std::any_of(function->parameters.begin(), function->parameters.end(),
                    [](const ParameterType& each) { return each.noDerivative; })) {
      sites_.push_back({place, function->origin, site});
    }
    for (const ParameterType& parameter : function->parameters) {
      type(place, {parameter.type, site.inSignature, parameter.autoclosure});
    }
    type(place, {function->result, site.inSignature});
  }

  const Lookup& lookup_;
  CandidateFinder candidates_;
  std::vector<Site> sites_;
};

}  // namespace

std::vector<Site> findSites(const Lookup& lookup) { return SiteFinder(lookup).run(); }

}  // namespace wrtcheck::ast
