#include "oracles/reference/symbols/demangler.h"

namespace wrtcheck::symbols {
namespace {

bool isThrowsMarker(Kind kind) {
  return kind == Kind::ThrowsAnnotation || kind == Kind::TypedThrowsAnnotation;
}

bool isIsolationMarker(Kind kind) {
  return kind == Kind::GlobalActorFunctionType || kind == Kind::IsolatedAnyFunctionType ||
         kind == Kind::NonIsolatedCallerFunctionType;
}

}  // namespace

Demangler::Ref Demangler::readNominal(Kind kind) {
  const Ref typeName = popName();
  return remember(arena_.type(arena_.make(kind, {popContext(), typeName})));
}

Demangler::Ref Demangler::readTuple() {
  return arena_.type(popList(Kind::Tuple, [this] {
    const Ref variadic = popIf(Kind::VariadicMarker);
    Ref label = popIf(Kind::Identifier);
    if (label != nullptr) {
      spend(label->text().size());
      label = arena_.text(Kind::TupleElementName, label->text());
    }
    return arena_.make(Kind::TupleElement, {variadic, label, popType()});
  }));
}

// The markers have one order only.
Demangler::Ref Demangler::popFunctionType(Kind kind) {
  return arena_.type(
      arena_.make(kind, {popIf(Kind::SendingResultFunctionType), popIf(isIsolationMarker),
                         popIf(Kind::DifferentiableFunctionType), popIf(isThrowsMarker),
                         popIf(Kind::ConcurrentFunctionType), popIf(Kind::AsyncAnnotation),
                         popParameters(Kind::ArgumentTuple), popParameters(Kind::ReturnType)}));
}

Demangler::Ref Demangler::popParameters(Kind kind) {
  const bool none = popIf(Kind::EmptyList) != nullptr;
  return arena_.make(kind, {none ? arena_.type(arena_.make(Kind::Tuple)) : popType()});
}

Demangler::Ref Demangler::popProtocolList() {
  return arena_.make(Kind::ProtocolList,
                     {popList(Kind::TypeList, [this] { return popProtocol(); })});
}

Demangler::Ref Demangler::readSpecialType() {
  if (const auto* word = acceptOneOf(functionKinds)) return popFunctionType(word->kind);
  if (accept("Xp")) return arena_.type(arena_.make(Kind::ExistentialMetatype, {popType()}));
  if (accept("Xl")) {
    return arena_.type(arena_.make(Kind::ProtocolListWithAnyObject, {popProtocolList()}));
  }
  if (accept("Xc")) {
    const Ref superclass = popType();
    return arena_.type(arena_.make(Kind::ProtocolListWithClass, {popProtocolList(), superclass}));
  }
  if (accept("XP")) {
    const Ref requirements = popList(Kind::ConstrainedExistentialRequirementList, [this] {
      return need(popIf(isRequirement), "a requirement");
    });
    if (requirements->size() == 0) refuseOperand("a requirement");
    return arena_.type(arena_.make(Kind::ConstrainedExistential, {popType(), requirements}));
  }
  // Without a signature it is the code of 2019 for a differentiable function, which is an error.
  if (rest().starts_with("XG") && !stack_.empty() &&
      stack_[0]->is(Kind::DependentGenericSignature)) {
    unsupported("the shape of an existential type");
  }
  const bool existential = accept("Xm");
  if (!existential && !accept("XM")) refuseOperator();
  const Ref representation = arena_.text(
      Kind::MetatypeRepresentation, expectOneOf(metatypeRepresentations, "a representation").text);
  return arena_.type(arena_.make(existential ? Kind::ExistentialMetatype : Kind::Metatype,
                                 {representation, popType()}));
}

Demangler::Ref Demangler::readBuiltin() {
  const auto size = [this] {
    constexpr std::uint64_t largest = 4096;
    const std::uint64_t value = natural();
    if (value == 0 || value > largest) malformed("a builtin type has an impossible size");
    expect("_");
    return std::to_string(value);
  };
  std::string text;
  if (const auto* word = acceptOneOf(builtinTypes)) {
    text = word->text;
  } else if (const auto* sized = acceptOneOf(sizedBuiltinTypes)) {
    text = std::string(sized->text) + size();
  } else if (accept("Bv")) {
    constexpr std::string_view prefix = "Builtin.";
    const Node& element = popType()->unwrapped();
    if (!element.is(Kind::BuiltinTypeName) || element.text().starts_with("Builtin.Vec")) {
      refuseOperand("a builtin scalar type");
    }
    text = "Builtin.Vec" + size() + "x" + std::string(element.text().substr(prefix.size()));
  } else {
    refuseOperator();
  }
  return arena_.type(arena_.text(Kind::BuiltinTypeName, text));
}

Demangler::Ref Demangler::readInteger() {
  expect("$");
  if (accept("n")) return arena_.type(arena_.index(Kind::NegativeInteger, -index()));
  return arena_.type(arena_.index(Kind::Integer, index()));
}

Demangler::Ref Demangler::readSilFunctionType() {
  const std::size_t start = parts_.size();
  const Ref pattern = accept("s") ? popSilSubstitutions(Kind::ImplPatternSubstitutions) : nullptr;
  const Ref invocation =
      accept("I") ? popSilSubstitutions(Kind::ImplInvocationSubstitutions) : nullptr;
  const Ref signature = popIf(Kind::DependentGenericSignature);
  if (signature != nullptr && peek() == 'P') unsupported("a pseudogeneric signature");
  parts_.insert(parts_.end(), {pattern, invocation});
  readSilAttributes();
  parts_.push_back(signature);
  // The conventions follow the `I`, and the types that they go with are on the stack.
  const std::size_t count = readSilValues();
  for (std::size_t i = parts_.size(); i-- > parts_.size() - count;) {
    const Ref value = withChild(*parts_[i], parts_[i]->size(), popType());
    parts_[i] = value;
  }
  return arena_.type(finish(Kind::ImplFunctionType, start, Order::same));
}

Demangler::Ref Demangler::popSilSubstitutions(Kind kind) {
  const Ref conformances = popRetroactiveConformances();
  const Ref types = popRun(Kind::TypeList, Kind::Type);
  need(popIf(Kind::EmptyList), "a list of substitutions");
  const Ref signature = kind == Kind::ImplPatternSubstitutions
                            ? need(popIf(Kind::DependentGenericSignature), "a generic signature")
                            : nullptr;
  return arena_.make(kind, {signature, types, conformances});
}

void Demangler::readSilAttributes() {
  if (accept("e")) parts_.push_back(arena_.make(Kind::ImplEscaping));
  if (accept("A")) parts_.push_back(arena_.make(Kind::ImplErasedIsolation));
  if (const auto* word = acceptOneOf(differentiabilityKinds)) {
    parts_.push_back(letter(Kind::ImplDifferentiabilityKind, *word));
  }
  parts_.push_back(arena_.text(Kind::ImplConvention,
                               expectOneOf(calleeConventions, "a callee convention").text));
  if (rest().starts_with("zB") || rest().starts_with("zC")) unsupported("a Clang type");
  if (const auto* word = acceptOneOf(silRepresentations)) {
    parts_.push_back(arena_.make(Kind::ImplFunctionConvention,
                                 {arena_.text(Kind::ImplFunctionConventionName, word->text)}));
  }
  if (const auto* word = acceptOneOf(coroutineKinds)) {
    parts_.push_back(arena_.text(Kind::ImplCoroutineKind, word->text));
  }
  for (const Word& word : silAttributes) {
    if (accept(word.code)) parts_.push_back(arena_.text(Kind::ImplFunctionAttribute, word.text));
  }
  if (accept("T")) parts_.push_back(arena_.make(Kind::ImplSendingResult));
}

// Adds the parameters, results, yields and error, without their types, and counts them.
std::size_t Demangler::readSilValues() {
  const std::size_t first = parts_.size();
  const auto convention = [this](const Word& word) {
    return arena_.text(Kind::ImplConvention, word.text);
  };
  const auto differentiability = [this] {
    return arena_.text(Kind::ImplParameterResultDifferentiability,
                       accept("w") ? "@noDerivative" : "");
  };
  while (const auto* word = acceptOneOf(parameterConventions)) {
    const std::size_t start = parts_.size();
    parts_.insert(parts_.end(), {convention(*word), differentiability()});
    for (const KindWord& flag : silParameterFlags) {
      if (accept(flag.code)) parts_.push_back(arena_.text(flag.kind, flag.text));
    }
    const Ref value = finish(Kind::ImplParameter, start, Order::same);
    parts_.push_back(value);
  }
  while (const auto* word = acceptOneOf(resultConventions)) {
    parts_.push_back(arena_.make(Kind::ImplResult, {convention(*word), differentiability()}));
  }

  while (accept("Y")) {
    parts_.push_back(arena_.make(Kind::ImplYield,
                                 {convention(expectOneOf(parameterConventions, "a convention"))}));
  }
  if (accept("z")) {
    parts_.push_back(arena_.make(Kind::ImplErrorResult,
                                 {convention(expectOneOf(resultConventions, "a convention"))}));
  }
  expect("_");
  return parts_.size() - first;
}

}  // namespace wrtcheck::symbols
