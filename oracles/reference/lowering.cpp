#include "oracles/reference/lowering.h"

#include <utility>

#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/differentiation.h"
#include "oracles/reference/generic_signature.h"
#include "oracles/reference/layout.h"
#include "oracles/reference/tangent.h"

// Source: getAutoDiffDerivativeFunctionType and the two functions that it calls for linear maps.
namespace wrtcheck::reference {
namespace {

using ast::Ownership;
using ast::Slot;
using ast::Type;

void appendLeaves(const Type& type, std::vector<Type>& leaves) {
  if (type.as<ast::TupleType>() == nullptr) return leaves.push_back(type);
  for (const Type& element : children(type)) appendLeaves(element, leaves);
}

ast::Effects effectsOf(const ast::Decl& decl, std::optional<ast::AccessorKind> kind) {
  if (!kind) return signatureOf(decl)->effects;
  const ast::Accessor* accessor = findAccessor(decl, *kind);
  return accessor != nullptr ? accessor->effects : ast::Effects{};
}

class DerivativeLowering {
 public:
  DerivativeLowering(const ast::Lookup& lookup, const ast::Site& site,
                     const ast::Differentiation& differentiation)
      : place_(site.place),
        wrt_(differentiation.wrt),
        declared_(environmentOf(lookup, place_)),
        constrained_(
            environmentOf(lookup, place_, *std::get<ast::AttributeSite>(site.node).attribute)),
        function_(reducedFunction(declared_, place_, differentiation.accessor)) {}

  SilDerivativeType run(LinearMapKind kind, EntryPoint entry) && {
    if (isLocal(place_)) {
      throw Undecidable("a local function also takes what it captures");
    }
    for (std::size_t i = 0; i < function_.parameters.size(); ++i) lowerInput(parameterSlot(i));
    lowerSelf(entry);
    for (const Type& leaf : leavesOf(function_.result)) {
      original_.results.push_back({asResult(layoutOf(declared_, leaf)), constrained_.reduce(leaf)});
    }
    lowerEffects();
    SilSignature map = kind == LinearMapKind::Differential ? differential() : pullback();
    return {place_.owner() != nullptr ? Representation::Method : Representation::Thin,
            constrained_.facts(), std::move(original_), std::move(map)};
  }

 private:
  [[nodiscard]] bool isConsumed(Slot slot) const {
    const ast::ParameterType& input = function_.input(slot);
    if (input.ownership != Ownership::Default) {
      return input.ownership == Ownership::Consuming || input.ownership == Ownership::Owned;
    }
    if (slot == selfSlot) return hasModifier(place_.decl(), "__consuming");
    // Initializers and setters expect to store their arguments, and `sending` hands one over.
    // Neither can be done with a closure that does not escape.
    const auto* closure = input.type.as<ast::FunctionType>();
    return (closure == nullptr || closure->escaping || input.variadic) &&
           (input.sending || place_.decl().as<ast::InitializerDecl>() != nullptr ||
            function_.accessor == ast::AccessorKind::Set);
  }

  // The convention comes from the original's own signature: a `where` clause on the attribute can
  // make a type concrete, but cannot make it direct.
  void lowerInput(Slot slot) {
    const ast::ParameterType& input = function_.input(slot);
    const bool inout = function_.isInout(slot);
    const Type whole =
        input.variadic ? Type(ast::LibraryType{ast::Library::Array, {input.type}}) : input.type;
    for (const Type& part : inout ? std::vector{whole} : leavesOf(whole)) {
      const Passing passing =
          inout ? Passing::Inout : asParameter(layoutOf(declared_, part), isConsumed(slot));
      original_.parameters.push_back({passing, constrained_.reduce(part)});
      if (includes(wrt_, slot)) wrtValues_.push_back(original_.parameters.back());
    }
  }

  void lowerSelf(EntryPoint entry) {
    if (function_.self) return lowerInput(selfSlot);
    if (place_.owner() == nullptr) return;
    const Type self = constrained_.reduce(declared_.lookup().selfType(place_).value());
    original_.parameters.push_back(entry == EntryPoint::Initializing
                                       ? SilValue{Passing::Owned, self}
                                       : SilValue{Passing::Plain, ast::Metatype{self}});
  }

  void lowerEffects() {
    const ast::Effects effects = effectsOf(place_.decl(), function_.accessor);
    original_.async = effects.async;
    if (effects.throwing == ast::Throwing::No) return;
    const Type thrown = declared_.reduce(declared_.lookup().canonical(
        effects.thrown.value_or(ast::ExistentialType{{ast::Library::Error}}), place_));
    if (thrown.is(ast::Library::Never)) return;
    if (layoutOf(declared_, thrown) == Layout::AddressOnly) {
      throw Undecidable("errors that are passed indirectly are not lowered");
    }
    original_.error = thrown;
  }

  [[nodiscard]] Type tangent(const SilValue& value) const {
    if (!constrained_.isDifferentiable(value.type)) {
      throw Undecidable("a tuple that is differentiated has no tangent in SIL");
    }
    return tangentOf(constrained_, value.type).value();
  }

  // What the pullback must reckon with: a value that was indirect stays so.
  [[nodiscard]] Layout pullbackLayout(const SilValue& value) const {
    return isIndirect(value.passing) ? Layout::AddressOnly : layoutOf(constrained_, tangent(value));
  }

  [[nodiscard]] bool needsAddress(const SilValue& value) const {
    return !isIndirect(value.passing) &&
           layoutOf(constrained_, tangent(value)) == Layout::AddressOnly;
  }

  [[nodiscard]] SilSignature differential() const {
    SilSignature map;
    for (const SilValue& value : wrtValues_) {
      const Passing indirect =
          value.passing == Passing::Guaranteed ? Passing::InGuaranteed : Passing::In;
      map.parameters.push_back({needsAddress(value) ? indirect : value.passing, tangent(value)});
    }
    for (const SilValue& value : original_.results) {
      map.results.push_back({needsAddress(value) ? Passing::Out : value.passing, tangent(value)});
    }
    return map;
  }

  [[nodiscard]] SilSignature pullback() const {
    SilSignature map;
    for (const SilValue& value : original_.results) {
      map.parameters.push_back({asParameter(pullbackLayout(value), false), tangent(value)});
    }
    for (const SilValue& value : wrtValues_) {
      if (value.passing == Passing::Inout) {
        map.parameters.push_back({Passing::Inout, tangent(value)});
      } else {
        map.results.push_back({asResult(pullbackLayout(value)), tangent(value)});
      }
    }
    return map;
  }

  const ast::DeclRef& place_;
  const std::vector<Slot>& wrt_;
  Environment declared_;
  Environment constrained_;  // With the attribute's `where` clause.
  Function function_;
  SilSignature original_;
  std::vector<SilValue> wrtValues_;  // `self` last.
};

}  // namespace

std::vector<Type> leavesOf(const Type& type) {
  std::vector<Type> leaves;
  appendLeaves(type, leaves);
  return leaves;
}

Passing asParameter(Layout layout, bool consumed) {
  if (layout == Layout::Trivial) return Passing::Plain;
  if (layout == Layout::Loadable) return consumed ? Passing::Owned : Passing::Guaranteed;
  return consumed ? Passing::In : Passing::InGuaranteed;
}

Passing asResult(Layout layout) {
  if (layout == Layout::Trivial) return Passing::Plain;
  return layout == Layout::Loadable ? Passing::Owned : Passing::Out;
}

SilDerivativeType lowerDerivative(const ast::Lookup& lookup, const ast::Site& site,
                                  const ast::Differentiation& differentiation, LinearMapKind kind,
                                  EntryPoint entry) {
  return DerivativeLowering(lookup, site, differentiation).run(kind, entry);
}

}  // namespace wrtcheck::reference
