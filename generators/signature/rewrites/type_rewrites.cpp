#include <algorithm>
#include <tuple>
#include <utility>

#include "generators/signature/grammar/build.h"
#include "generators/signature/rewrites/rewriting.h"
#include "generators/signature/rewrites/type_scope.h"

// Rewrites that pass the same values in another way.
namespace wrtcheck::generators {

using namespace ast;

namespace {

bool isTuple(const Type& type) { return type.as<TupleType>() != nullptr; }

bool isNested(const Type& type) {
  return isTuple(type) && std::ranges::any_of(children(type), isTuple);
}

bool isInoutTuple(const ParameterType& parameter) {
  return parameter.ownership == Ownership::Inout && isTuple(parameter.type);
}

const ParameterType* parameterAt(const Location& place) {
  if (const auto* at = place.as<AtParameter>())
    return &signatureOf(place.declaration.decl())->parameters[at->position].type;
  const auto* at = place.as<AtTypeParameter>();
  return at != nullptr ? &at->function.type.as<FunctionType>()->parameters[at->position] : nullptr;
}

void changeFunctionTypes(CaseEdit& edit, const std::function<void(FunctionType&)>& change) {
  edit.rewriteTypes([&](const Type& type) {
    const auto* function = type.as<FunctionType>();
    if (function == nullptr) return type;
    FunctionType changed = *function;
    change(changed);
    return Type(std::move(changed));
  });
}

// Those of declarations and those of function types.
void changeParameters(CaseEdit& edit, const std::function<void(ParameterType&)>& change) {
  changeFunctionTypes(
      edit, [&](FunctionType& function) { std::ranges::for_each(function.parameters, change); });
  for (DeclId id = 0; id < edit.size(); ++id) {
    if (Signature* signature = signatureOf(edit[id])) {
      for (Parameter& each : signature->parameters) change(each.type);
    }
  }
}

// The parameters with each tuple that passes `test` replaced by its leaves.
std::vector<ParameterType> withLeaves(const std::vector<ParameterType>& parameters,
                                      const std::function<bool(const ParameterType&)>& test) {
  std::vector<ParameterType> result;
  for (const ParameterType& each : parameters) {
    for (const Type& leaf : test(each) ? leavesOf(each.type) : std::vector{each.type}) {
      result.push_back(each);
      result.back().type = leaf;
    }
  }
  return result;
}

Type flattened(const Type& type) { return isNested(type) ? tupleOf(leavesOf(type)) : type; }

// A pullback takes the tangents of the results, and a differential returns them.
Type withFlatValue(TupleType pair) {
  const auto* map = pair.elements.back().type.as<FunctionType>();
  if (map == nullptr || !isNested(pair.elements.front().type)) return pair;
  FunctionType flat = *map;
  if (pair.elements.back().label == "pullback") {
    flat.parameters = withLeaves(flat.parameters, [](const ParameterType& each) {
      return each.ownership != Ownership::Inout;
    });
  } else {
    flat.result = flattened(flat.result);
  }
  pair.elements.front().type = flattened(pair.elements.front().type);
  pair.elements.back().type = flat;
  return pair;
}

// Spells out each `wrt:` clause that is implied, since a tuple is never implied and its elements
// would be. False if that leaves one empty.
bool spellOutWrt(const Lookup& lookup, const DeclRef& ref, Decl& decl) {
  const std::vector<AtAttribute> attributes = attributesOf(ref.decl());
  for (auto* list : attributeLists(decl)) {
    for (Attribute& attribute : *list) {
      const auto old = std::ranges::find_if(
          attributes, [&](const AtAttribute& each) { return *each.attribute == attribute; });
      if (old == attributes.end()) continue;
      const WrtSet wrt = TypeScope(lookup, ref, old->attribute).wrtOf(*old);
      auto* marker = std::get_if<DifferentiableAttribute>(&attribute);
      auto& clause =
          marker != nullptr ? marker->wrt : std::get<RegistrationAttribute>(attribute).wrt;
      if (clause.empty()) clause = clauseFor(wrt, decl);
      if (clause.empty()) return false;
    }
  }
  return true;
}

// In `wrt`, the parameter at `position` becomes `count` parameters, of which `listed` are listed.
void splitInWrt(std::vector<WrtEntry>& wrt, std::uint32_t position, const std::string& name,
                std::uint32_t count, const std::vector<std::uint32_t>& listed) {
  std::vector<WrtEntry> result;
  for (const WrtEntry& entry : wrt) {
    const auto* index = std::get_if<WrtIndex>(&entry);
    if (entry == WrtEntry(WrtIndex{position}) || entry == WrtEntry(WrtName{name})) {
      for (const std::uint32_t each : listed) result.emplace_back(WrtIndex{position + each});
    } else if (index != nullptr && index->index > position) {
      result.emplace_back(WrtIndex{index->index + count - 1});
    } else {
      result.push_back(entry);
    }
  }
  wrt = std::move(result);
}

bool splitParameter(const Lookup& lookup, const DeclRef& ref, Decl& decl, std::uint32_t position) {
  std::vector<Parameter>& parameters = signatureOf(decl)->parameters;
  const Parameter old = parameters[position];
  const std::vector<Type> leaves = leavesOf(old.type.type);
  const std::vector<AtAttribute> attributes = attributesOf(ref.decl());
  std::vector<std::uint32_t> listed;
  eraseAt(parameters, position);
  for (std::uint32_t i = 0; i < leaves.size(); ++i) {
    Parameter part = old;
    part.type.type = leaves[i];
    if (!part.name.empty()) part.name += '_' + std::to_string(i);
    if (!part.label.empty()) part.label += '_' + std::to_string(i);
    parameters.insert(parameters.begin() + position + i, std::move(part));
    const auto conforms = [&](const AtAttribute& each) {
      const TypeScope scope(lookup, ref, each.attribute);
      return scope.conforms(scope.canonical(leaves[i]));
    };
    if (std::ranges::any_of(attributes, conforms)) listed.push_back(i);
  }
  for (auto* wrt : wrtClauses(decl)) {
    splitInWrt(*wrt, position, old.name, static_cast<std::uint32_t>(leaves.size()), listed);
    if (wrt->empty()) return false;
  }
  return !wordsIn(decl).contains(old.name);
}

// Whether a derivative spells out the tangent of `type`, which a change to that would make wrong.
bool isInLinearMap(const CaseRewriting& rewriting, const Type& type) {
  const auto isWanted = [&](const Type& part) { return part == type; };
  return std::ranges::any_of(rewriting.declarations(), [&](const DeclRef& ref) {
    const Decl& decl = ref.decl();
    if (linearMapElement(decl) == nullptr) return false;
    for (const AtAttribute& each : attributesOf(decl)) {
      for (const std::size_t position : TypeScope(rewriting.lookup(), ref).wrtOf(each).parameters) {
        if (contains(signatureOf(decl)->parameters[position].type.type, isWanted)) return true;
      }
    }
    return contains(*resultOf(decl), isWanted);
  });
}

// The first attribute that differentiates with respect to the parameter at `place`, or else the
// one at `place`.
const Attribute* attributeFor(const Lookup& lookup, const Location& place) {
  if (const auto* at = place.as<AtAttribute>()) return at->attribute;
  const auto* at = place.as<AtParameter>();
  for (const AtAttribute& each : attributesOf(place.declaration.decl())) {
    const WrtSet wrt = TypeScope(lookup, place.declaration, each.attribute).wrtOf(each);
    if (at != nullptr && wrt.parameters.contains(at->position)) return each.attribute;
  }
  return nullptr;
}

// A closure in a case does nothing, but has to say how many parameters it ignores.
void splitInFunctionTypes(CaseEdit& edit) {
  for (DeclId id = 0; id < edit.size(); ++id) {
    for (const Type* type : valueTypes(std::as_const(edit[id]))) {
      std::ignore = contains(*type, [&](const Type& part) {
        const auto* function = part.as<FunctionType>();
        if (function == nullptr) return false;
        for (Expression* each : expressions(edit[id])) {
          if (*each == stubClosure(function->parameters.size()))
            *each = stubClosure(withLeaves(function->parameters, isInoutTuple).size());
        }
        return false;
      });
    }
  }
  changeFunctionTypes(edit, [](FunctionType& function) {
    function.parameters = withLeaves(function.parameters, isInoutTuple);
  });
}

constexpr std::string_view wrapperName = "Constant";

Decl wrapperDecl() {
  Decl value = storedProperty("value", variable("Value"));
  value.attributes = {PlainAttribute::NoDerivative};
  Decl wrapper = nominalDecl(std::string(wrapperName), NominalKind::Struct,
                             {Library::Differentiable}, {std::move(value)});
  wrapper.as<NominalDecl>()->generics.parameters = {{"Value"}};
  wrapper.modifiers.access = Access::Public;
  return wrapper;
}

Type withWrappedLeaves(const TypeScope& scope, const Type& type) {
  if (isTuple(type))
    return mapChildren(type, [&](const Type& each) { return withWrappedLeaves(scope, each); });
  return scope.conforms(scope.canonical(type)) ? type : named(std::string(wrapperName), {type});
}

}  // namespace

bool borrowAsShared(CaseRewriting& rewriting, Decl& /*decl*/) {
  const ParameterType* parameter = parameterAt(rewriting.place());
  if (parameter == nullptr || parameter->ownership != Ownership::Borrowing) return false;
  changeParameters(rewriting.edit(), [](ParameterType& each) {
    if (each.ownership == Ownership::Borrowing) each.ownership = Ownership::Shared;
  });
  return true;
}

bool variadicAsArray(CaseRewriting& rewriting, Decl& /*decl*/) {
  const Location& place = rewriting.place();
  const ParameterType* parameter =
      place.as<AtParameter>() != nullptr ? parameterAt(place) : nullptr;
  // The array would have another tangent, or none.
  if (parameter == nullptr || !parameter->variadic ||
      attributeFor(rewriting.lookup(), place) != nullptr ||
      isInLinearMap(rewriting, parameter->type)) {
    return false;
  }
  changeParameters(rewriting.edit(), [&](ParameterType& each) {
    if (!each.variadic || each.type != parameter->type) return;
    each.variadic = false;
    each.type = arrayOf(each.type);
  });
  return true;
}

bool flattenResult(CaseRewriting& rewriting, Decl& decl) {
  const auto* at = rewriting.place().as<AtFunctionType>();
  const Type* result = at != nullptr ? &at->type.as<FunctionType>()->result : resultOf(decl);
  if (result == nullptr || !isNested(*result)) return false;
  const Type nested = *result;
  // Only an inner tuple may have elements without a tangent.
  const Location& place = rewriting.place();
  const TypeScope scope(rewriting.lookup(), place.declaration,
                        attributeFor(rewriting.lookup(), place));
  if (withWrappedLeaves(scope, nested) != nested) return false;
  CaseEdit& edit = rewriting.edit();
  for (DeclId id = 0; id < edit.size(); ++id) {
    Decl& each = edit[id];
    const Type* own = resultOf(each);
    if (own == nullptr || !isNested(*own)) continue;
    Type& written = *valueTypes(each).back();
    written = linearMapElement(each) != nullptr ? withFlatValue(*written.as<TupleType>())
                                                : flattened(written);
  }
  changeFunctionTypes(edit, [&](FunctionType& function) {
    if (function.result == nested) function.result = flattened(nested);
  });
  return true;
}

bool splitInoutTuple(CaseRewriting& rewriting, Decl& /*decl*/) {
  const ParameterType* parameter = parameterAt(rewriting.place());
  if (parameter == nullptr || !isInoutTuple(*parameter)) return false;
  const Lookup& lookup = rewriting.lookup();
  for (const DeclRef& ref : rewriting.declarations()) {
    const Signature* signature = signatureOf(ref.decl());
    const auto isSplit = [](const Parameter& each) { return isInoutTuple(each.type); };
    if (signature == nullptr || std::ranges::none_of(signature->parameters, isSplit)) continue;
    Decl& decl = *rewriting.copyOf(ref);
    if (!spellOutWrt(lookup, ref, decl)) return false;
    for (auto i = static_cast<std::uint32_t>(signature->parameters.size()); i-- > 0;) {
      if (isSplit(signature->parameters[i]) && !splitParameter(lookup, ref, decl, i)) return false;
    }
    for (RegistrationAttribute* each : registrations(decl)) each->original.labels.reset();
  }
  splitInFunctionTypes(rewriting.edit());
  return true;
}

bool wrapPlainElements(CaseRewriting& rewriting, Decl& decl) {
  const Location& place = rewriting.place();
  const ParameterType* parameter = parameterAt(place);
  const auto* function = place.as<AtFunctionType>();
  const Type* found = parameter != nullptr  ? &parameter->type
                      : function != nullptr ? &function->type.as<FunctionType>()->result
                                            : resultOf(decl);
  if (found == nullptr || !isTuple(*found)) return false;
  const Type tuple = *found;
  const TypeScope scope(rewriting.lookup(), place.declaration,
                        attributeFor(rewriting.lookup(), place));
  const Type wrapped = withWrappedLeaves(scope, tuple);
  if (wrapped == tuple || !scope.hasTangent(scope.canonical(tuple)) ||
      isInLinearMap(rewriting, tuple))
    return false;

  CaseEdit& edit = rewriting.edit();
  edit.rewriteTypes([&](const Type& type) { return type == tuple ? wrapped : type; });
  const DeclRef* existing = rewriting.lookup().declaration(named(std::string(wrapperName)));
  if (existing == nullptr) edit.append(0, wrapperDecl());
  return existing == nullptr || existing->decl() == wrapperDecl();
}

}  // namespace wrtcheck::generators
