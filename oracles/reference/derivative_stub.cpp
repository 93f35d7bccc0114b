#include "oracles/reference/derivative_stub.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "oracles/reference/declaration.h"
#include "oracles/reference/derivative_check.h"
#include "oracles/reference/derivative_type.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/stub_name.h"

namespace wrtcheck::reference {
namespace {

using ast::AccessorKind;
using ast::Slot;
using ast::Type;

// `X!` may only be the whole type of a parameter or result.
Type withoutImplicitUnwrapping(const Type& type) {
  const auto* library = type.as<ast::LibraryType>();
  const bool implicit = library != nullptr && library->sugar == ast::Sugar::ImplicitlyUnwrapped;
  return implicit ? ast::optionalOf(library->arguments.front()) : type;
}

// As an extension names it.
Type withoutArguments(const Type& type) {
  const auto* declared = type.as<ast::DeclaredType>();
  if (declared == nullptr) {
    const auto* library = type.as<ast::LibraryType>();
    return library != nullptr ? Type(library->name) : type;
  }
  ast::DeclaredType bare{declared->name};
  if (declared->parent) bare.parent = withoutArguments(*declared->parent);
  return bare;
}

ast::SelfAccess selfAccessFor(ast::Ownership ownership) {
  switch (ownership) {
    case ast::Ownership::Inout:
      return ast::SelfAccess::Mutating;
    case ast::Ownership::Borrowing:
      return ast::SelfAccess::Borrowing;
    case ast::Ownership::Consuming:
      return ast::SelfAccess::Consuming;
    default:
      return ast::SelfAccess::Default;
  }
}

// Those without which the stub could not use the original's types, or would not match it.
std::vector<ast::Attribute> inheritedAttributes(const ast::Decl& original) {
  std::vector<ast::Attribute> kept;
  for (const ast::Attribute& attribute : original.attributes) {
    const auto* other = std::get_if<ast::OtherAttribute>(&attribute);
    if (attribute == ast::Attribute(ast::PlainAttribute::MainActor) ||
        attribute == ast::Attribute(ast::PlainAttribute::AlwaysEmitIntoClient) ||
        (other != nullptr && other->text.starts_with("@available"))) {
      kept.push_back(attribute);
    }
  }
  return kept;
}

class StubBuilder {
 public:
  StubBuilder(const ast::Lookup& lookup, const ast::Site& site,
              const ast::Differentiation& differentiation, StubKind kind)
      : lookup_(lookup),
        place_(site.place),
        attribute_(*std::get<ast::AttributeSite>(site.node).attribute),
        differentiation_(differentiation),
        kind_(kind),
        environment_(environmentOf(lookup_, place_, attribute_)),
        written_(writtenFunction(lookup_, place_, differentiation.accessor)),
        reduced_(reducedFunction(environment_, place_, differentiation.accessor)) {
    written_.result = withoutImplicitUnwrapping(written_.result);
    if (differentiation.accessor == AccessorKind::Set) {
      // A closure has to be spelled out to say that it escapes.
      Type& value = written_.parameters.front().type.type;
      if (reduced_.typeOf(parameterSlot(0)).as<ast::FunctionType>() != nullptr) {
        value = reduced_.typeOf(parameterSlot(0));
      }
    }
  }

  [[nodiscard]] Stub build(bool registered) const {
    std::optional<std::string> obstacle = placementObstacle();
    if (!obstacle) obstacle = isTranspose() ? transposeObstacle() : derivativeObstacle();
    if (!obstacle && registered) obstacle = "it has one already";
    if (obstacle) return NoStub{std::move(*obstacle)};
    ast::Decl function = declare(isTranspose() ? transpose() : derivative());
    return place_.owner() != nullptr ? inExtension(std::move(function)) : function;
  }

  [[nodiscard]] bool isRegistered(const std::vector<ast::Site>& sites) const {
    const Registration wanted{&place_.decl(), differentiation_.accessor, differentiation_.wrt,
                              linearMapKind()};
    return !isTranspose() && std::any_of(sites.begin(), sites.end(), [&](const ast::Site& site) {
      const auto* other = site.as<ast::RegistrationSite>();
      return other != nullptr &&
             other->attribute->kind == ast::RegistrationAttribute::Kind::Derivative &&
             std::find(other->candidates.begin(), other->candidates.end(), place_) !=
                 other->candidates.end() &&
             checkDerivative(lookup_, site.place, *other, ast::Dialect::Shipped).registration ==
                 wanted;
    });
  }

 private:
  [[nodiscard]] bool isTranspose() const { return kind_ == StubKind::Transpose; }

  [[nodiscard]] LinearMapKind linearMapKind() const {
    return kind_ == StubKind::Pullback ? LinearMapKind::Pullback : LinearMapKind::Differential;
  }

  [[nodiscard]] std::optional<std::string> placementObstacle() const {
    // Only a compiler that takes it for a curried method lets that pass.
    if (reduced_.result.as<ast::FunctionType>() != nullptr) return "it returns a function";
    for (std::size_t depth = 0; depth + 1 < place_.path.size(); ++depth) {
      const ast::Decl& outer = *place_.path[depth];
      if (membersOf(outer) == nullptr) return "it is local to a function";
      if (depth > 0 && outer.modifiers.access == ast::Access::Private) {
        return "no extension can name the private type '" + outer.name + "'";
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> derivativeObstacle() const {
    if (isRequirement(place_)) return "it is a protocol requirement";
    if (isStored(place_.decl())) return "it is a stored property";
    if (differentiation_.accessor == AccessorKind::Set && isClassMember(lookup_, place_)) {
      return "it is a setter in a class";
    }
    // A near miss may take more than the wrt set.
    const auto& inputs = differentiation_.differential.inputs;
    if (kind_ == StubKind::Differential && std::ranges::count_if(inputs, [&](const auto& each) {
                                             return reduced_.input(each.slot).variadic;
                                           }) > 1) {
      return "no function type has two variadic parameters";
    }
    if (std::ranges::any_of(inputs, [&](const auto& each) {
          return reduced_.isInout(each.slot) && reduced_.typeOf(each.slot).isVoid();
        })) {
      return "no rule says whether an 'inout Void' has a tangent";
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> transposeObstacle() const {
    if (!isLinearizable(environment_, reduced_.result)) {
      return "its result is not a single value that is its own tangent";
    }
    for (const Slot slot : differentiation_.wrt) {
      if (reduced_.isInout(slot)) return "it changes a wrt parameter in place";
      if (reduced_.input(slot).variadic) return "a wrt parameter is variadic";
      if (!isLinearizable(environment_, reduced_.typeOf(slot))) {
        return "a wrt parameter is not a single value that is its own tangent";
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Function derivative() const {
    Function function = written_;
    function.result = derivativeResult(
        written_.result, linearMapType(environment_, reduced_, differentiation_, linearMapKind()),
        linearMapKind());
    return function;
  }

  [[nodiscard]] Function transpose() const {
    Function original = written_;
    for (Input& parameter : original.parameters) {
      parameter.type.type = withoutImplicitUnwrapping(parameter.type.type);
    }
    Function function = transposeOf(original, differentiation_.wrt);
    // Its parameters have new neighbours, and one that follows a variadic one needs a label.
    const auto isVariadic = [](const Input& each) { return each.type.variadic; };
    if (std::ranges::none_of(function.parameters, isVariadic)) return function;
    for (Input& each : function.parameters) {
      if (each.label.empty()) each.label = "other";
    }
    return function;
  }

  [[nodiscard]] ast::WrtEntry entryFor(Slot slot) const {
    if (slot == selfSlot) return ast::WrtSelf{};
    const std::string& name = written_.parameters[slot.position].name;
    if (isTranspose() || name.empty()) return ast::WrtIndex{slot.position};
    return ast::WrtName{name};
  }

  [[nodiscard]] ast::RegistrationAttribute registration() const {
    using Kind = ast::RegistrationAttribute::Kind;
    const ast::Decl& original = place_.decl();
    ast::RegistrationAttribute attribute{isTranspose() ? Kind::Transpose : Kind::Derivative,
                                         {original.name}};
    const ast::Signature* signature = signatureOf(original);
    if (signature != nullptr && !signature->parameters.empty() && !isOperator(original.name)) {
      auto& labels = attribute.original.labels.emplace();
      for (const ast::Parameter& each : signature->parameters) labels.push_back(each.label);
    }
    if (differentiation_.accessor == AccessorKind::Set) {
      attribute.original.accessor = AccessorKind::Set;
    }
    for (const Slot slot : differentiation_.wrt) attribute.wrt.push_back(entryFor(slot));
    return attribute;
  }

  [[nodiscard]] ast::Signature signatureFor(const Function& function) const {
    ast::Signature signature{.result = function.result};
    if (const ast::Signature* original = signatureOf(place_.decl())) {
      signature.generics = original->generics;
      signature.effects = original->effects;
    }
    if (differentiation_.accessor) {
      const ast::Accessor* accessor = findAccessor(place_.decl(), *differentiation_.accessor);
      if (accessor != nullptr) signature.effects = accessor->effects;
    }
    ast::Generics& generics = signature.generics;
    generics.parameters.insert(generics.parameters.end(), function.opaqueParameters.begin(),
                               function.opaqueParameters.end());
    generics.where.insert(generics.where.end(), attribute_.where.begin(), attribute_.where.end());
    for (const Input& input : function.parameters) {
      signature.parameters.push_back({input.label, input.name, input.type});
    }
    return signature;
  }

  [[nodiscard]] ast::Decl declare(const Function& function) const {
    const ast::Body body{{ast::Statement{ast::Expression{ast::Verbatim{"fatalError()"}}}}};
    ast::Decl decl{stubName(lookup_, place_, differentiation_, kind_),
                   ast::FunctionDecl{signatureFor(function), body},
                   inheritedAttributes(place_.decl())};
    decl.attributes.emplace_back(registration());
    const ast::Access access = formalAccess(place_, differentiation_.accessor);
    if (access != ast::Access::Internal) decl.modifiers.access = access;
    if (function.self) {
      decl.modifiers.selfAccess = selfAccessFor(function.self->ownership);
    } else if (place_.owner() != nullptr) {
      // Only what can be overridden can be `open`.
      decl.modifiers.membership =
          access == ast::Access::Open ? ast::Membership::Class : ast::Membership::Static;
    }
    return decl;
  }

  [[nodiscard]] ast::Decl inExtension(ast::Decl function) const {
    ast::ExtensionDecl extension{withoutArguments(lookup_.declaredType(place_.parent()))};
    if (const auto* original = place_.owner()->as<ast::ExtensionDecl>()) {
      extension.extended = original->extended;
      extension.where = original->where;
    }
    extension.members.push_back(std::move(function));
    return {"", std::move(extension), inheritedAttributes(*place_.owner())};
  }

  const ast::Lookup& lookup_;
  const ast::DeclRef& place_;
  const ast::DifferentiableAttribute& attribute_;
  const ast::Differentiation& differentiation_;
  StubKind kind_;
  Environment environment_;
  Function written_;
  Function reduced_;
};

}  // namespace

Stub derivativeStub(const ast::Subject& subject, const ast::Site& site,
                    const ast::Differentiation& differentiation, StubKind kind) {
  try {
    const StubBuilder builder(subject.lookup, site, differentiation, kind);
    return builder.build(builder.isRegistered(subject.sites));
  } catch (const Undecidable& undecidable) {
    return NoStub{undecidable.what()};
  }
}

Stub pullbackStub(const ast::Lookup& lookup, const ast::Site& site,
                  const ast::Differentiation& differentiation, bool registered) {
  try {
    return StubBuilder(lookup, site, differentiation, StubKind::Pullback).build(registered);
  } catch (const Undecidable& undecidable) {
    return NoStub{undecidable.what()};
  }
}

ast::Decl& stubFunction(ast::Decl& stub) {
  std::vector<ast::Decl>* members = membersOf(stub);
  return members != nullptr ? members->front() : stub;
}

}  // namespace wrtcheck::reference
