#include "oracles/reference/symbols/demangler.h"

#include <array>
#include <utility>

#include "oracles/reference/symbols/symbols.h"

namespace wrtcheck::symbols {
namespace {

// Operators that Swift has and we do not read.
constexpr std::string_view foreignOperators[] = {
    "BA",  "Bd",  "BP",  "BT",  "BV",  "BW", "fa", "fF",  "fM",  "fm", "fp", "HF", "HO",
    "HX",  "MC",  "Mg",  "Mh",  "Mj",  "Mk", "MM", "Mq",  "MS",  "Ms", "Mt", "MU", "MXA",
    "MXY", "Qa",  "Qe",  "QS",  "Qu",  "QU", "Ta", "TC",  "TE",  "Te", "TF", "TP", "Tp",
    "TS",  "TT",  "Twc", "Twd", "TwS", "Tz", "TZ", "WOi", "WOj", "Wr", "WS", "Xb", "Xg",
    "Xj",  "XSA", "XU",  "XX",  "Xx",  "XY", "XZ", "Xz",  "Yg"};

// Of macro expansions, of classes for Objective-C, and of Swift 4.0 and earlier.
constexpr std::string_view foreignPrefixes[] = {
    "@__swiftmacro_", "_Tt", "_T0", "_TF", "_TM", "_TT", "_TW", "_TZ", "_Tv"};

[[noreturn]] void refusePrefix(std::string_view prefix) {
  throw SymbolError(Failure::unsupported,
                    "symbols that start with '" + std::string(prefix) + "' are not supported");
}

// Whether a node makes sense without an operator to take it.
bool standsAlone(Kind kind) {
  if (const Form* form = formOf(kind)) return form->role != Role::part && !isAttribute(kind);
  switch (kind) {
    case Kind::Type:
    case Kind::Identifier:
    case Kind::AutoDiffDerivativeVTableThunk:
    case Kind::AutoDiffSubsetParametersThunk:
    case Kind::AutoDiffSelfReorderingReabstractionThunk:
    case Kind::DifferentiabilityWitness:
    case Kind::ValueWitness:
    case Kind::FieldOffset:
    case Kind::GlobalVariableOnceFunction:
    case Kind::GlobalVariableOnceToken:
      return true;
    default:
      return isContext(kind) || findKind(keyPathKinds, kind) != nullptr;
  }
}

bool isEntity(Kind kind) { return kind == Kind::Type || isContext(kind); }

}  // namespace

const Node& demangle(std::string_view symbol, Arena& arena) {
  // Mach-O puts an underscore first.
  const std::size_t length = symbol.starts_with("_$") ? 3 : 2;
  const std::string_view mark = symbol.substr(length - 2, 2);
  if (mark == "$s" || mark == "$S" || mark == "$e")
    return Demangler(symbol, length, arena).global();
  for (const std::string_view prefix : foreignPrefixes) {
    if (symbol.starts_with(prefix)) refusePrefix(prefix);
  }
  if (symbol.find("WJ") != std::string_view::npos) {
    const Node& global = Demangler(symbol, 0, arena).global();
    if (global[0].is(Kind::DifferentiabilityWitness)) return global;
  }
  throw SymbolError(Failure::malformed, "it does not start with '$s'");
}

const Node& demangleType(std::string_view name, Arena& arena) {
  return Demangler(name, 0, arena).bareType();
}

Demangler::Demangler(std::string_view symbol, std::size_t start, Arena& arena)
    : text_(symbol), at_(start), arena_(arena) {
  if (symbol.size() > maxSymbolBytes) refuseLongSymbol();
  constexpr std::size_t usual = 32;
  stack_.reserve(usual);
  substitutions_.reserve(usual);
  parts_.reserve(usual);
}

const Node& Demangler::global() {
  readAll();
  const Ref root = popAttributed(Kind::Global, popIf(Kind::Suffix));
  if (!stack_.empty()) malformed("an operand is left over");
  return *root;
}

const Node& Demangler::bareType() {
  readAll();
  const Ref type = popType();
  if (!stack_.empty()) malformed("an operand is left over");
  return *type;
}

// Attributes come first in a tree, outermost first. A partial application holds all that is
// within it.
Demangler::Ref Demangler::popAttributed(Kind kind, Ref suffix) {
  std::size_t first = stack_.size();
  while (first > 0 && isAttribute(stack_[first - 1]->kind())) --first;
  if (first == 0 || !standsAlone(stack_[first - 1]->kind())) malformed("the symbol is incomplete");
  const std::size_t start = parts_.size();
  parts_.push_back(&stack_[first - 1]->unwrapped());
  for (const Ref attribute : Children(stack_).subspan(first)) {
    const bool holds = attribute->is(Kind::PartialApplyForwarder);
    const Ref part = holds ? finish(attribute->kind(), start, Order::reversed) : attribute;
    parts_.push_back(part);
  }
  stack_.resize(first - 1);
  parts_.insert(parts_.begin() + static_cast<std::ptrdiff_t>(start), suffix);
  return finish(kind, start, Order::reversed);
}

void Demangler::malformed(std::string_view cause) const {
  throw SymbolError(Failure::malformed,
                    std::string(cause) + " at offset " + std::to_string(operatorStart_));
}

void Demangler::unsupported(std::string_view what) const {
  throw SymbolError(Failure::unsupported, std::string(what) + " at offset " +
                                              std::to_string(operatorStart_) + " is not supported");
}

void Demangler::refuseOperand(std::string_view what) const {
  malformed("expected " + std::string(what) + " before the operator");
}

void Demangler::refuseOperator() const {
  const std::string_view text = text_.substr(operatorStart_);
  if (text.front() >= 1 && text.front() <= 12) unsupported("a symbolic reference");
  for (const std::string_view code : foreignOperators) {
    if (text.starts_with(code)) unsupported("the operator '" + std::string(code) + "'");
  }
  malformed("unknown operator");
}

void Demangler::expect(std::string_view code) {
  if (!accept(code)) malformed("expected '" + std::string(code) + "' in the operator");
}

std::uint64_t Demangler::natural() {
  // Swift reads numbers into an int, and adds up to two.
  constexpr std::uint64_t largest = 0x7FFF'FFFD;
  if (!isDigit(peek())) malformed("expected a number");
  std::uint64_t value = 0;
  while (isDigit(peek())) {
    value = 10 * value + static_cast<std::uint64_t>(text_[at_++] - '0');
    if (value > largest) {
      throw SymbolError(Failure::overLimit,
                        "a number is past the limit of " + std::to_string(largest));
    }
  }
  return value;
}

std::uint64_t Demangler::index() {
  if (accept("_")) return 0;
  const std::uint64_t value = natural();
  expect("_");
  return value + 1;
}

Demangler::Ref Demangler::letter(Kind kind, const Word& word) {
  return arena_.index(kind, static_cast<unsigned char>(word.code.front()));
}

void Demangler::readAll() {
  while (at_ < text_.size()) {
    operatorStart_ = at_;
    const Ref node = readOperator();
    stack_.push_back(node);
  }
  operatorStart_ = at_;
}

Demangler::Ref Demangler::readOperator() {
  if (isDigit(peek())) return readIdentifier();
  switch (text_[at_++]) {
    case 'A':
      return readSubstitutions();
    case 'S':
      return readStandard();
    case 's':
      return arena_.text(Kind::Module, "Swift");
    case 'V':
      return readNominal(Kind::Structure);
    case 'C':
      return readNominal(Kind::Class);
    case 'O':
      return readNominal(Kind::Enum);
    case 'P':
      return readNominal(Kind::Protocol);
    case 'a':
      return readNominal(Kind::TypeAlias);
    case 'E':
      return readExtension();
    case 'F':
      return readFunction();
    case 'G':
      return readBoundGeneric();
    case 'I':
      return readSilFunctionType();
    case 'L':
      return readLocalName();
    case 'R':
      return readRequirement();
    case 'c':
      return popFunctionType(Kind::FunctionType);
    case 'i':
      return readAccessor(popUnnamedMember(Kind::Subscript));
    case 'v':
      return readAccessor(popVariable());
    case 'l':
      return readSignature(false);
    case 'r':
      return readSignature(true);
    case 'm':
      return arena_.type(arena_.make(Kind::Metatype, {popType()}));
    case 'p':
      return arena_.type(popProtocolList());
    case 'q':
      return readParameter();
    case 'x':
      return parameter(0, 0);
    case 't':
      return readTuple();
    default:
      --at_;
  }
  const Form* form = formAt(rest());
  if (form == nullptr) return readRareOperator();
  at_ += form->code.size();
  return readForm(*form);
}

Demangler::Ref Demangler::readRareOperator() {
  switch (peek()) {
    case 'T':
      return readThunk();
    case 'W':
      return readWitness();
    case 'X':
      return readSpecialType();
    case 'Q':
      return readArchetype();
    case 'f':
      return readFunctionEntity();
    case 'B':
      return readBuiltin();
    case '$':
      return readInteger();
    case '.':
      return arena_.text(Kind::Suffix, text_.substr(std::exchange(at_, text_.size())));
    default:
      break;
  }
  if (accept("Yj")) {
    return letter(Kind::DifferentiableFunctionType,
                  expectOneOf(differentiabilityKinds, "a kind of differentiability"));
  }
  if (accept("u")) {
    const Ref signature = need(popIf(Kind::DependentGenericSignature), "a generic signature");
    return arena_.type(arena_.make(Kind::DependentGenericType, {signature, popType()}));
  }
  if (accept("w")) {
    const Word& witness = expectOneOf(valueWitnesses, "a kind of value witness");
    const auto position = static_cast<std::uint64_t>(&witness - valueWitnesses);
    return arena_.make(Kind::ValueWitness, {arena_.index(Kind::Index, position), popType()});
  }
  if (accept("g"))
    return arena_.make(Kind::RetroactiveConformance, {number(), popAnyConformance()});
  if (accept("HC")) return readConcreteConformance();
  if (const auto* word = acceptOneOf(dependentConformanceKinds)) {
    return readDependentConformance(word->kind);
  }
  if (const auto* word = acceptOneOf(operatorKinds)) return readOperatorName(word->kind);
  refuseOperator();
}

Demangler::Ref Demangler::readForm(const Form& form) {
  std::array<Ref, 4> storage{};
  const std::span operands(storage.data(), form.operands.size());
  for (std::size_t i = operands.size(); i-- > 0;) operands[i] = popOperand(form.operands[i]);
  if (form.order == Order::reversed) std::ranges::reverse(operands);
  const Ref node = arena_.make(form.kind, operands);
  return form.role == Role::type ? arena_.type(node) : node;
}

Demangler::Ref Demangler::popOperand(char letter) {
  switch (letter) {
    case 't':
      return popType();
    case 'u':
      return &popType()->unwrapped();
    case 'p':
      return popProtocol();
    case 'e':
      return need(popIf(isEntity), "an entity");
    case 'c':
      return popContext();
    case 'm':
      return popModule();
    case 'n':
      return popName();
    case 's':
      return popSymbol();
    case 'C':
      return popConformance();
    case 'a':
      return popAssociatedType();
    case 'A':
      return popAssociatedPath();
    default:
      return popIf(Kind::DependentGenericSignature);
  }
}

Demangler::Ref Demangler::popSymbol() { return need(popIf(standsAlone), "a symbol"); }

Demangler::Ref Demangler::finish(Kind kind, std::size_t start, Order order) {
  const std::span children = std::span(parts_).subspan(start);
  if (order == Order::reversed) std::ranges::reverse(children);
  const Ref node = arena_.make(kind, children);
  parts_.resize(start);
  return node;
}

// All the nodes of one kind on top of the stack.
Demangler::Ref Demangler::popRun(Kind kind, Kind item) {
  const std::size_t start = parts_.size();
  while (const Ref node = popIf(item)) parts_.push_back(node);
  return finish(kind, start, Order::reversed);
}

}  // namespace wrtcheck::symbols
