#include "oracles/reference/symbols/vocabulary.h"

#include <array>
#include <string>

#include "oracles/reference/symbols/error.h"
#include "oracles/reference/symbols/forms.h"

namespace wrtcheck::symbols {
namespace {

constexpr Word standardStructs[] = {{"A", "AutoreleasingUnsafeMutablePointer"},
                                    {"a", "Array"},
                                    {"b", "Bool"},
                                    {"D", "Dictionary"},
                                    {"d", "Double"},
                                    {"f", "Float"},
                                    {"h", "Set"},
                                    {"I", "DefaultIndices"},
                                    {"i", "Int"},
                                    {"J", "Character"},
                                    {"N", "ClosedRange"},
                                    {"n", "Range"},
                                    {"O", "ObjectIdentifier"},
                                    {"P", "UnsafePointer"},
                                    {"p", "UnsafeMutablePointer"},
                                    {"R", "UnsafeBufferPointer"},
                                    {"r", "UnsafeMutableBufferPointer"},
                                    {"S", "String"},
                                    {"s", "Substring"},
                                    {"u", "UInt"},
                                    {"V", "UnsafeRawPointer"},
                                    {"v", "UnsafeMutableRawPointer"},
                                    {"W", "UnsafeRawBufferPointer"},
                                    {"w", "UnsafeMutableRawBufferPointer"},
                                    {"cC", "CheckedContinuation"},
                                    {"cc", "UnsafeContinuation"},
                                    {"cE", "CancellationError"},
                                    {"ce", "UnownedSerialExecutor"},
                                    {"cG", "TaskGroup"},
                                    {"cg", "ThrowingTaskGroup"},
                                    {"cJ", "UnownedJob"},
                                    {"cP", "TaskPriority"},
                                    {"cS", "AsyncStream"},
                                    {"cs", "AsyncThrowingStream"},
                                    {"cT", "Task"},
                                    {"ct", "UnsafeCurrentTask"}};
constexpr Word standardProtocols[] = {{"B", "BinaryFloatingPoint"},
                                      {"E", "Encodable"},
                                      {"e", "Decodable"},
                                      {"F", "FloatingPoint"},
                                      {"G", "RandomNumberGenerator"},
                                      {"H", "Hashable"},
                                      {"j", "Numeric"},
                                      {"K", "BidirectionalCollection"},
                                      {"k", "RandomAccessCollection"},
                                      {"L", "Comparable"},
                                      {"l", "Collection"},
                                      {"M", "MutableCollection"},
                                      {"m", "RangeReplaceableCollection"},
                                      {"Q", "Equatable"},
                                      {"T", "Sequence"},
                                      {"t", "IteratorProtocol"},
                                      {"U", "UnsignedInteger"},
                                      {"X", "RangeExpression"},
                                      {"x", "Strideable"},
                                      {"Y", "RawRepresentable"},
                                      {"y", "StringProtocol"},
                                      {"Z", "SignedInteger"},
                                      {"z", "BinaryInteger"},
                                      {"cA", "Actor"},
                                      {"cF", "Executor"},
                                      {"cf", "SerialExecutor"},
                                      {"ch", "TaskExecutor"},
                                      {"cI", "AsyncIteratorProtocol"},
                                      {"ci", "AsyncSequence"}};
constexpr Word standardEnums[] = {{"q", "Optional"}};
constexpr Word standardClasses[] = {{"cM", "MainActor"}};

std::span<const Word> standardWords(Kind kind) {
  switch (kind) {
    case Kind::Structure:
      return standardStructs;
    case Kind::Protocol:
      return standardProtocols;
    case Kind::Enum:
      return standardEnums;
    case Kind::Class:
      return standardClasses;
    default:
      return {};
  }
}

// Made once and shared by all trees, as most symbols are full of them.
struct StandardNodes {
  Arena arena;
  std::array<std::array<const Node*, 256>, 2> byLetter{};  // The second row is for `c` codes.

  StandardNodes() {
    const Node* swift = arena.text(Kind::Module, "Swift");
    for (const KindWord& nominal : nominalKinds) {
      for (const Word& word : standardWords(nominal.kind)) {
        byLetter[word.code.size() - 1][static_cast<unsigned char>(word.code.back())] =
            arena.type(arena.make(nominal.kind, {swift, arena.text(Kind::Identifier, word.text)}));
      }
    }
  }
};

bool isNamedInSwift(const Node& nominal) {
  return nominal.size() == 2 && nominal[0].is(Kind::Module) && nominal[0].text() == "Swift" &&
         nominal[1].is(Kind::Identifier);
}

bool hasRole(Kind kind, Role role) {
  const Form* form = formOf(kind);
  return form != nullptr && form->role == role;
}

[[noreturn]] void refuseWord(std::string_view word) {
  throw SymbolError(Failure::malformed, "'" + std::string(word) + "' has no meaning in its place");
}

}  // namespace

std::string_view codeFor(std::span<const Word> words, std::string_view text) {
  for (const Word& word : words) {
    if (word.text == text) return word.code;
  }
  refuseWord(text);
}

std::string_view textFor(std::span<const Word> words, std::string_view code) {
  for (const Word& word : words) {
    if (word.code == code) return word.text;
  }
  refuseWord(code);
}

const Word& wordFor(std::span<const Word> words, const Node& letter) {
  for (const Word& word : words) {
    if (static_cast<unsigned char>(word.code.front()) == letter.index()) return word;
  }
  refuseWord(std::to_string(letter.index()));
}

StandardType standardTypeAt(std::string_view text) {
  static const StandardNodes nodes;
  const std::size_t row = text.starts_with('c') ? 1 : 0;
  if (text.size() <= row) return {};
  return {nodes.byLetter[row][static_cast<unsigned char>(text[row])], row + 1};
}

std::string_view standardCode(const Node& nominal) {
  if (!isNamedInSwift(nominal)) return {};
  for (const Word& word : standardWords(nominal.kind())) {
    if (word.text == nominal[1].text()) return word.code;
  }
  return {};
}

bool isSwiftType(const Node& nominal, Kind kind, std::string_view name) {
  return nominal.is(kind) && isNamedInSwift(nominal) && nominal[1].text() == name;
}

bool isNominal(Kind kind) { return findKind(nominalKinds, kind) != nullptr; }

bool isBoundNominal(Kind kind) {
  return kind == Kind::BoundGenericStructure || kind == Kind::BoundGenericEnum ||
         kind == Kind::BoundGenericClass || kind == Kind::BoundGenericProtocol ||
         kind == Kind::BoundGenericTypeAlias;
}

bool isName(Kind kind) {
  return kind == Kind::Identifier || kind == Kind::LocalDeclName || kind == Kind::PrivateDeclName ||
         findKind(operatorKinds, kind) != nullptr;
}

bool isContext(Kind kind) {
  switch (kind) {
    case Kind::Module:
    case Kind::Extension:
    case Kind::Function:
    case Kind::Variable:
    case Kind::Subscript:
    case Kind::Allocator:
    case Kind::Constructor:
    case Kind::DefaultArgumentInitializer:
    case Kind::ExplicitClosure:
    case Kind::ImplicitClosure:
    case Kind::AutoDiffFunction:
      return true;
    default:
      return isNominal(kind) || hasRole(kind, Role::entity) ||
             findKind(accessorKinds, kind) != nullptr;
  }
}

bool isAttribute(Kind kind) {
  switch (kind) {
    case Kind::AsyncAwaitResumePartialFunction:
    case Kind::AsyncSuspendResumePartialFunction:
    case Kind::OutlinedVariable:
    case Kind::FunctionSignatureSpecialization:
      return true;
    default:
      return hasRole(kind, Role::attribute) || findKind(specializationKinds, kind) != nullptr;
  }
}

bool isRequirement(Kind kind) {
  switch (kind) {
    case Kind::DependentGenericConformanceRequirement:
    case Kind::DependentGenericSameTypeRequirement:
    case Kind::DependentGenericSameShapeRequirement:
    case Kind::DependentGenericLayoutRequirement:
    case Kind::DependentGenericInverseConformanceRequirement:
    case Kind::DependentGenericParamPackMarker:
    case Kind::DependentGenericParamValueMarker:
      return true;
    default:
      return false;
  }
}

bool takesGenericArguments(Kind kind) {
  switch (kind) {
    case Kind::Variable:
    case Kind::Subscript:
    case Kind::ImplicitClosure:
    case Kind::ExplicitClosure:
    case Kind::DefaultArgumentInitializer:
    case Kind::Initializer:
    case Kind::PropertyWrapperBackingInitializer:
    case Kind::PropertyWrapperInitFromProjectedValue:
    case Kind::Static:
      return false;
    default:
      return true;
  }
}

}  // namespace wrtcheck::symbols
