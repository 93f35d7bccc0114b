#include "oracles/reference/symbols/demangler.h"

namespace wrtcheck::symbols {
namespace {

bool isLabel(Kind kind) { return kind == Kind::Identifier || kind == Kind::FirstElementMarker; }

// Null for a type that is not that of a function.
const Node* functionWithin(const Node& type) {
  const Node* function = &type.unwrapped();
  if (function->is(Kind::DependentGenericType)) function = &(*function)[1].unwrapped();
  if (findKind(functionKinds, function->kind()) == nullptr) return nullptr;
  return function;
}

}  // namespace

Demangler::Ref Demangler::readExtension() {
  const Ref signature = popIf(Kind::DependentGenericSignature);
  const Ref module = popModule();
  const Node& extended = popType()->unwrapped();
  if (!isNominal(extended.kind())) refuseOperand("a nominal type");
  return arena_.make(Kind::Extension, {module, &extended, signature});
}

Demangler::Ref Demangler::readFunction() {
  const Ref signature = popIf(Kind::DependentGenericSignature);
  Ref type = popFunctionType(Kind::FunctionType);
  const Ref labels = popLabels(*type);
  if (signature != nullptr) {
    type = arena_.type(arena_.make(Kind::DependentGenericType, {signature, type}));
  }
  const Ref functionName = popName();
  return arena_.make(Kind::Function, {popContext(), functionName, labels, type});
}

// Null where there are no parameters, and an empty list where none has a label.
Demangler::Ref Demangler::popLabels(const Node& type) {
  const Node* function = functionWithin(type);
  if (function == nullptr) return nullptr;
  if (popIf(Kind::EmptyList) != nullptr) return arena_.make(Kind::LabelList);
  if (!function->is(Kind::FunctionType) && !function->is(Kind::NoEscapeFunctionType))
    return nullptr;
  const Node& parameters = (*function)[function->size() - 2][0].unwrapped();
  const std::size_t count = parameters.is(Kind::Tuple) ? parameters.size() : 1;
  if (count == 0) return nullptr;
  const std::size_t start = parts_.size();
  bool any = false;
  for (std::size_t i = 0; i < count; ++i) {
    parts_.push_back(need(popIf(isLabel), "an argument label"));
    any = any || parts_.back()->is(Kind::Identifier);
  }
  if (!any) parts_.resize(start);
  return finish(Kind::LabelList, start, Order::reversed);
}

// An initializer or a subscript.
Demangler::Ref Demangler::popUnnamedMember(Kind kind) {
  const Ref discriminator = popIf(Kind::PrivateDeclName);
  const Ref type = popType();
  const Ref labels = popLabels(*type);
  return arena_.make(kind, {popContext(), labels, type, discriminator});
}

Demangler::Ref Demangler::popVariable() {
  const Ref type = popType();
  const Ref labels = popLabels(*type);
  const Ref variableName = popName();
  return arena_.make(Kind::Variable, {popContext(), variableName, labels, type});
}

Demangler::Ref Demangler::readAccessor(Ref storage) {
  if (accept("p")) return storage;
  if (const auto* word = acceptOneOf(accessorKinds)) return arena_.make(word->kind, {storage});
  if (std::string_view("Gablmxyz").find(peek()) != std::string_view::npos) {
    unsupported("this kind of accessor");
  }
  malformed("expected a kind of accessor");
}

Demangler::Ref Demangler::readFunctionEntity() {
  if (accept("fC")) return popUnnamedMember(Kind::Allocator);
  if (accept("fc")) return popUnnamedMember(Kind::Constructor);
  if (accept("fA")) return arena_.make(Kind::DefaultArgumentInitializer, {popContext(), number()});
  const bool written = accept("fU");
  if (!written && !accept("fu")) refuseOperator();
  const Ref type = popType();
  return arena_.make(written ? Kind::ExplicitClosure : Kind::ImplicitClosure,
                     {popContext(), number(), type});
}

Demangler::Ref Demangler::readThunk() {
  if (accept("TJ")) return readAutoDiff();
  if (accept("TQ")) return arena_.make(Kind::AsyncAwaitResumePartialFunction, {number()});
  if (accept("TY")) return arena_.make(Kind::AsyncSuspendResumePartialFunction, {number()});
  if (accept("Tf")) return readSignatureSpecialization();
  if (accept("Tv")) {
    const Ref variable = arena_.index(Kind::OutlinedVariable, index());
    if (peek() == 'r') unsupported("an outlined read-only object");
    return variable;
  }
  if (const auto* word = acceptOneOf(keyPathKinds)) return readKeyPathThunk(word->kind);
  expect("T");
  return readGenericSpecialization();
}

Demangler::Ref Demangler::readWitness() {
  if (accept("WZ")) return readOnce(Kind::GlobalVariableOnceFunction);
  if (accept("Wz")) return readOnce(Kind::GlobalVariableOnceToken);
  if (const bool direct = accept("Wvd"); direct || accept("Wvi")) {
    return arena_.make(Kind::FieldOffset,
                       {arena_.index(Kind::Directness, direct ? 0 : 1), popOperand('e')});
  }
  if (!accept("WJ")) refuseOperator();
  const Ref signature = popIf(Kind::DependentGenericSignature);
  const std::size_t start = popOriginal();
  parts_.insert(parts_.end(),
                {letter(Kind::Index, expectOneOf(witnessKinds, "a kind of differentiability")),
                 readIndexSubset("p"), readIndexSubset("r"), signature});
  return finish(Kind::DifferentiabilityWitness, start, Order::same);
}

// Moves a symbol and its attributes, which must be all of the stack, into `parts_`.
std::size_t Demangler::popOriginal() {
  const std::size_t start = parts_.size();
  while (const Ref attribute = popIf(isAttribute)) parts_.push_back(attribute);
  parts_.push_back(popSymbol());
  if (!stack_.empty()) malformed("an operand is left over");
  std::ranges::reverse(std::span(parts_).subspan(start));
  return start;
}

Demangler::Ref Demangler::readAutoDiff() {
  const auto derivativeKind = [this] {
    return letter(Kind::AutoDiffFunctionKind, expectOneOf(derivativeKinds, "a kind of derivative"));
  };
  if (accept("S")) {
    const Ref type = popType();
    const std::size_t start = stack_.empty() ? parts_.size() : popOriginal();
    parts_.insert(parts_.end(), {type, derivativeKind(), readIndexSubset("p"), readIndexSubset("r"),
                                 readIndexSubset("P")});
    return finish(Kind::AutoDiffSubsetParametersThunk, start, Order::same);
  }
  const Ref signature = popIf(Kind::DependentGenericSignature);
  if (accept("O")) {
    const Ref to = popType();
    return arena_.make(Kind::AutoDiffSelfReorderingReabstractionThunk,
                       {popType(), to, signature, derivativeKind()});
  }
  const Kind kind = accept("V") ? Kind::AutoDiffDerivativeVTableThunk : Kind::AutoDiffFunction;
  const std::size_t start = popOriginal();
  parts_.insert(parts_.end(),
                {signature, derivativeKind(), readIndexSubset("p"), readIndexSubset("r")});
  return finish(kind, start, Order::same);
}

Demangler::Ref Demangler::readIndexSubset(std::string_view terminator) {
  const std::size_t start = at_;
  while (peek() == 'S' || peek() == 'U') ++at_;
  if (at_ == start) malformed("expected a set of indices");
  const Ref subset = arena_.text(Kind::IndexSubset, text_.substr(start, at_ - start));
  expect(terminator);
  return subset;
}

Demangler::Ref Demangler::readKeyPathThunk(Kind kind) {
  if (peek() == 'm' || rest().starts_with("MA")) unsupported("a key path to a method");
  const bool accessor =
      kind == Kind::KeyPathGetterThunkHelper || kind == Kind::KeyPathSetterThunkHelper;
  const std::size_t start = parts_.size();
  if (accept("q")) parts_.push_back(arena_.make(Kind::IsSerialized));
  if (!accessor) parts_.push_back(popIf(Kind::DependentGenericSignature));
  parts_.push_back(popType());
  while (const Ref type = popIf(Kind::Type)) parts_.push_back(type);
  if (accessor) {
    parts_.push_back(popIf(Kind::DependentGenericSignature));
    parts_.push_back(popSymbol());
  }
  return finish(kind, start, Order::reversed);
}

void Demangler::readSpecializationPass() {
  if (accept("q")) parts_.push_back(arena_.make(Kind::IsSerialized));
  if (peek() == 'a' || peek() == 'm' || peek() == 'r') unsupported("this kind of specialization");
  if (!isDigit(peek())) malformed("expected the number of a pass");
  parts_.push_back(
      arena_.index(Kind::SpecializationPassID, static_cast<std::uint64_t>(text_[at_++] - '0')));
}

Demangler::Ref Demangler::readGenericSpecialization() {
  Refs dropped;
  while (accept("t")) {
    dropped.push_back(arena_.index(Kind::DroppedArgument, isDigit(peek()) ? natural() + 1 : 0));
  }
  const KindWord* word = acceptOneOf(specializationKinds);
  if (word == nullptr) refuseOperator();
  const std::size_t start = parts_.size();
  readSpecializationPass();
  parts_.insert(parts_.end(), dropped.begin(), dropped.end());
  const Ref arguments = popList(Kind::TypeList, [this] {
    return arena_.make(Kind::GenericSpecializationParam, {popType()});
  });
  parts_.insert(parts_.end(), arguments->children().begin(), arguments->children().end());
  return finish(word->kind, start, Order::same);
}

Demangler::Ref Demangler::readSignatureSpecialization() {
  const std::size_t start = parts_.size();
  readSpecializationPass();
  while (!accept("_")) {
    parts_.push_back(readArgumentChange(Kind::FunctionSignatureSpecializationParam));
  }
  for (std::size_t i = parts_.size(); i-- > start;) {
    if (parts_[i]->size() == 0 || parts_[i]->back().index() != closureArgument) continue;
    const Ref argument = popClosure(*parts_[i]);
    parts_[i] = argument;
  }
  if (peek() == 'c') malformed("a result cannot be specialized for a closure");
  if (!accept("n"))
    parts_.push_back(readArgumentChange(Kind::FunctionSignatureSpecializationReturn));
  return finish(Kind::FunctionSignatureSpecialization, start, Order::same);
}

Demangler::Ref Demangler::popClosure(const Node& argument) {
  const std::size_t start = parts_.size();
  while (const Ref captured = popIf(Kind::Type)) parts_.push_back(captured);
  parts_.insert(parts_.end(), {need(popIf(Kind::Identifier), "a closure"), &argument[0]});
  return finish(argument.kind(), start, Order::reversed);
}

Demangler::Ref Demangler::readArgumentChange(Kind kind) {
  if (accept("n")) return arena_.make(kind);
  if (accept("c")) {
    return arena_.make(
        kind, {arena_.index(Kind::FunctionSignatureSpecializationParamKind, closureArgument)});
  }
  std::uint64_t bits = 0;
  for (const ArgumentChange& change : argumentChanges) {
    if (peek() != (bits == 0 ? change.code : change.code - 'a' + 'A')) continue;
    ++at_;
    bits |= change.bit;
  }
  if (bits == 0 && !isLower(peek()) && !isUpper(peek())) malformed("a specialization is cut short");
  if (bits == 0) unsupported("this specialization of an argument");
  return arena_.make(kind, {arena_.index(Kind::FunctionSignatureSpecializationParamKind, bits)});
}

Demangler::Ref Demangler::readOnce(Kind kind) {
  const std::size_t start = parts_.size();
  while (popIf(Kind::FirstElementMarker) != nullptr) parts_.push_back(popName());
  const Ref names = finish(Kind::GlobalVariableOnceDeclList, start, Order::reversed);
  return arena_.make(kind, {popContext(), names});
}

}  // namespace wrtcheck::symbols
