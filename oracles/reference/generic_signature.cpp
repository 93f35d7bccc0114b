#include "oracles/reference/generic_signature.h"

#include <algorithm>
#include <tuple>

#include "oracles/reference/conformance.h"
#include "oracles/reference/function.h"
#include "oracles/reference/standard_library.h"

namespace wrtcheck::reference {
namespace {

using ast::Library;
using ast::Requirement;
using ast::Type;

bool isGeneric(const Type& type) {
  return contains(type,
                  [](const Type& part) { return part.as<ast::GenericParameterType>() != nullptr; });
}

// Source: InferRequirementsWalker.
class RequirementInference {
 public:
  RequirementInference(Environment& environment, const ast::DeclRef& place)
      : environment_(environment), lookup_(environment.lookup()), place_(place) {}

  void walk(const Type& written) {
    const Type canonical = lookup_.canonical(written, place_);
    // A generic typealias has requirements of its own, which its expansion does not show.
    std::ignore = contains(written, [&](const Type& part) {
      const ast::DeclRef* declaration = lookup_.declaration(part);
      if (declaration != nullptr && declaration->decl().as<ast::TypeAliasDecl>() != nullptr) {
        fromDeclaration(*declaration, mapChildren(part, [&](const Type& child) {
          return lookup_.canonical(child, place_);
        }));
      }
      return false;
    });
    walkCanonical(canonical);
  }

  void walk(const std::vector<Requirement>& written) {
    for (const Requirement& requirement : written) {
      walk(requirement.subject);
      walk(requirement.constraint);
    }
  }

 private:
  void walkCanonical(const Type& type) {
    if (isTypeParameter(type) || !isGeneric(type)) return;
    for (const Type& child : children(type)) walkCanonical(child);
    if (const auto* function = type.as<ast::FunctionType>()) fromFunction(*function);
    if (const ast::DeclRef* declaration = lookup_.declaration(type)) {
      fromDeclaration(*declaration, type);
    }
    if (const auto* library = type.as<ast::LibraryType>()) {
      for (const Requirement& each : argumentRequirements(*library)) environment_.infer(each);
    }
    if (const auto* member = type.as<ast::MemberType>()) {
      if (member->name == ast::tangentVector || member->name == differentiableView) {
        environment_.infer(conformance(member->base, Library::Differentiable));
      }
    }
    if (const auto* unknown = type.as<ast::UnknownType>()) {
      // It may demand anything of its arguments.
      for (const Type& argument : unknown->arguments) {
        if (!isTypeParameter(argument)) continue;
        environment_.infer(conformance(argument, ast::UnknownType{unknown->spelling}));
      }
    }
  }

  void fromDeclaration(const ast::DeclRef& declaration, const Type& type) {
    const auto arguments = lookup_.substitutions(type);
    if (arguments.empty() || lookup_.nominalKind(type) == ast::NominalKind::Protocol) return;
    for (const Requirement& each : lookup_.requirements(declaration)) {
      const Requirement applied{each.kind, substitute(each.subject, arguments),
                                substitute(each.constraint, arguments)};
      if (isGeneric(applied.subject) || isGeneric(applied.constraint)) environment_.infer(applied);
    }
  }

  void fromFunction(const ast::FunctionType& function) {
    if (!function.differentiability) return;
    const auto constrain = [&](const Type& type) {
      if (!isGeneric(type)) return;
      environment_.infer(conformance(type, Library::Differentiable));
      if (function.differentiability == ast::Differentiability::Linear &&
          environment_.satisfies(conformance(type, Library::Differentiable))) {
        environment_.infer(sameType(type, tangentMember(type)));
      }
    };
    for (const ast::ParameterType& parameter : function.parameters) {
      if (!parameter.noDerivative || parameter.variadic) constrain(parameter.type);
    }
    constrain(function.result);
  }

  Environment& environment_;
  const ast::Lookup& lookup_;
  const ast::DeclRef& place_;
};

bool takesOpaqueParameter(const ast::Signature& signature) {
  return std::any_of(signature.parameters.begin(), signature.parameters.end(),
                     [](const ast::Parameter& parameter) {
                       return contains(parameter.type.type, [](const Type& part) {
                         return part.as<ast::OpaqueType>() != nullptr;
                       });
                     });
}

void inferFromSignature(Environment& environment, const ast::DeclRef& place) {
  const ast::Signature& signature = *signatureOf(place.decl());
  // A declaration that adds nothing generic has its context's signature as it is.
  if (signature.generics == ast::Generics{} && !takesOpaqueParameter(signature)) return;
  const Function function = writtenFunction(environment.lookup(), place);
  std::vector<Requirement> opaque;
  for (const ast::GenericParameter& parameter : function.opaqueParameters) {
    for (const Type& constraint : parameter.constraints) {
      opaque.push_back(conformance(ast::GenericParameterType{parameter.name}, constraint));
    }
  }
  environment.assume(environment.lookup().canonical(opaque, place));
  RequirementInference inference(environment, place);
  for (const Input& parameter : function.parameters) inference.walk(parameter.type.type);
  inference.walk(signature.result);
}

void inferFromContext(Environment& environment, const ast::DeclRef& context) {
  const ast::Decl& decl = context.decl();
  if (signatureOf(decl) != nullptr) inferFromSignature(environment, context);
  RequirementInference inference(environment, context);
  if (const ast::Generics* generics = genericsOf(decl)) inference.walk(generics->where);
  if (const auto* extension = decl.as<ast::ExtensionDecl>()) {
    inference.walk(extension->where);
    // An extension of a synthesized tangent lies inside the conformance that made it, and one of a
    // library's type has the requirements that no declaration here states.
    const Type extended = environment.lookup().declaredType(context);
    if (extended.as<ast::MemberType>() != nullptr || extended.as<ast::LibraryType>() != nullptr)
      inference.walk(extended);
  }
}

void rejectShadowing(std::vector<std::string> parameters) {
  std::sort(parameters.begin(), parameters.end());
  const auto twice = std::adjacent_find(parameters.begin(), parameters.end());
  if (twice != parameters.end()) {
    throw Undecidable("the generic parameter '" + *twice + "' hides another");
  }
}

}  // namespace

Environment environmentOf(const ast::Lookup& lookup, const ast::DeclRef& place) {
  rejectShadowing(lookup.genericParameters(place));
  Environment environment(lookup);
  environment.assume(lookup.requirements(place));
  ast::DeclRef context{place.file};
  for (const ast::Decl* decl : place.path) {
    context.path.push_back(decl);
    inferFromContext(environment, context);
  }
  return environment;
}

Environment environmentOf(const ast::Lookup& lookup, const ast::DeclRef& place,
                          const ast::DifferentiableAttribute& attribute) {
  Environment environment = environmentOf(lookup, place);
  environment.assume(lookup.canonical(attribute.where, place));
  RequirementInference(environment, place).walk(attribute.where);
  return environment;
}

std::vector<std::string> allGenericParameters(const ast::Lookup& lookup,
                                              const ast::DeclRef& place) {
  std::vector<std::string> names = lookup.genericParameters(place);
  const ast::Signature* signature = signatureOf(place.decl());
  if (signature != nullptr && takesOpaqueParameter(*signature)) {
    for (const ast::GenericParameter& parameter : writtenFunction(lookup, place).opaqueParameters) {
      names.push_back(parameter.name);
    }
  }
  return names;
}

}  // namespace wrtcheck::reference
