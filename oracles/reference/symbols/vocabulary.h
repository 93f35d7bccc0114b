#pragma once

#include <span>
#include <string_view>

#include "oracles/reference/symbols/node.h"

// The codes that stand for fixed words, and the classes of nodes.
namespace wrtcheck::symbols {

struct Word {
  std::string_view code;
  std::string_view text;
};

struct KindWord {
  std::string_view code;
  Kind kind;
  std::string_view text;
};

inline constexpr KindWord nominalKinds[] = {{"V", Kind::Structure, ""},
                                            {"C", Kind::Class, ""},
                                            {"O", Kind::Enum, ""},
                                            {"P", Kind::Protocol, ""},
                                            {"a", Kind::TypeAlias, ""}};

inline constexpr KindWord functionKinds[] = {
    {"c", Kind::FunctionType, ""},
    {"XE", Kind::NoEscapeFunctionType, ""},
    {"XK", Kind::AutoClosureType, "@autoclosure "},
    {"XA", Kind::EscapingAutoClosureType, "@autoclosure "},
    {"Xf", Kind::ThinFunctionType, "@convention(thin) "},
    {"XC", Kind::CFunctionPointer, "@convention(c) "},
    {"XB", Kind::ObjCBlock, "@convention(block) "},
    {"XL", Kind::EscapingObjCBlock, "@escaping @convention(block) "}};

inline constexpr KindWord accessorKinds[] = {
    {"g", Kind::Getter, "getter"},
    {"s", Kind::Setter, "setter"},
    {"M", Kind::ModifyAccessor, "modify"},
    {"r", Kind::ReadAccessor, "read"},
    {"i", Kind::InitAccessor, "init"},
    {"w", Kind::WillSet, "willset"},
    {"W", Kind::DidSet, "didset"},
    {"lu", Kind::UnsafeAddressor, "unsafeAddressor"},
    {"au", Kind::UnsafeMutableAddressor, "unsafeMutableAddressor"}};

inline constexpr KindWord operatorKinds[] = {{"oi", Kind::InfixOperator, " infix"},
                                             {"op", Kind::PrefixOperator, " prefix"},
                                             {"oP", Kind::PostfixOperator, " postfix"}};

inline constexpr KindWord specializationKinds[] = {
    {"g", Kind::GenericSpecialization, "generic specialization"},
    {"G", Kind::GenericSpecializationNotReAbstracted, "generic not re-abstracted specialization"},
    {"B", Kind::GenericSpecializationInResilienceDomain, "generic specialization"},
    {"s", Kind::GenericSpecializationPrespecialized, "generic pre-specialization"},
    {"i", Kind::InlinedGenericFunction, "inlined generic function"}};

inline constexpr KindWord keyPathKinds[] = {
    {"TK", Kind::KeyPathGetterThunkHelper, "key path getter for "},
    {"Tk", Kind::KeyPathSetterThunkHelper, "key path setter for "},
    {"TH", Kind::KeyPathEqualsThunkHelper, "key path index equality operator for "},
    {"Th", Kind::KeyPathHashThunkHelper, "key path index hash operator for "}};

inline constexpr KindWord dependentConformanceKinds[] = {
    {"HD", Kind::DependentProtocolConformanceRoot, ""},
    {"HI", Kind::DependentProtocolConformanceInherited, ""},
    {"HA", Kind::DependentProtocolConformanceAssociated, ""}};

// What may follow the convention and the `w` of a SIL parameter, in order.
inline constexpr KindWord silParameterFlags[] = {
    {"T", Kind::ImplParameterSending, "sending"},
    {"I", Kind::ImplParameterIsolated, "isolated"},
    {"L", Kind::ImplParameterImplicitLeading, "sil_implicit_leading_param"}};

inline constexpr Word knownModules[] = {{"s", "Swift"}, {"So", "__C"}, {"SC", "__C_Synthesized"}};

inline constexpr Word differentiabilityKinds[] = {{"r", "@differentiable(reverse)"},
                                                  {"f", "@differentiable(_forward)"},
                                                  {"d", "@differentiable"},
                                                  {"l", "@differentiable(_linear)"}};
inline constexpr Word witnessKinds[] = {
    {"r", "reverse-mode"}, {"f", "forward-mode"}, {"d", "normal"}, {"l", "linear"}};
inline constexpr Word derivativeKinds[] = {{"r", "reverse-mode derivative"},
                                           {"f", "forward-mode derivative"},
                                           {"d", "differential"},
                                           {"p", "pullback"}};

inline constexpr Word calleeConventions[] = {{"g", "@callee_guaranteed"},
                                             {"y", "@callee_unowned"},
                                             {"x", "@callee_owned"},
                                             {"t", "@convention(thin)"}};
inline constexpr Word silRepresentations[] = {{"B", "block"},   {"C", "c"},
                                              {"M", "method"},  {"O", "objc_method"},
                                              {"K", "closure"}, {"W", "witness_method"}};
inline constexpr Word coroutineKinds[] = {
    {"A", "yield_once"}, {"I", "yield_once_2"}, {"G", "yield_many"}};
inline constexpr Word silAttributes[] = {{"h", "@Sendable"}, {"H", "@async"}};
inline constexpr Word parameterConventions[] = {
    {"y", "@unowned"},         {"g", "@guaranteed"},  {"x", "@owned"},
    {"n", "@in_guaranteed"},   {"i", "@in"},          {"l", "@inout"},
    {"b", "@inout_aliasable"}, {"c", "@in_constant"}, {"X", "@in_cxx"},
    {"e", "@deallocating"},    {"v", "@pack_owned"},  {"p", "@pack_guaranteed"},
    {"m", "@pack_inout"}};
inline constexpr Word resultConventions[] = {
    {"d", "@unowned"},      {"o", "@owned"},
    {"r", "@out"},          {"u", "@unowned_inner_pointer"},
    {"a", "@autoreleased"}, {"k", "@pack_out"},
    {"g", "@guaranteed"},   {"l", "@guaranteed_address"},
    {"m", "@inout"}};

inline constexpr Word metatypeRepresentations[] = {
    {"t", "@thin"}, {"T", "@thick"}, {"o", "@objc_metatype"}};

// `E` and `M` take a size and an alignment, `e` and `m` a size.
inline constexpr Word layouts[] = {{"C", "AnyObject"},
                                   {"D", "_NativeClass"},
                                   {"U", "_UnknownLayout"},
                                   {"R", "_RefCountedObject"},
                                   {"N", "_NativeRefCountedObject"},
                                   {"T", "_Trivial"},
                                   {"E", "_Trivial"},
                                   {"e", "_Trivial"},
                                   {"M", "_TrivialAtMost"},
                                   {"m", "_TrivialAtMost"}};

inline constexpr Word builtinTypes[] = {{"Bb", "Builtin.BridgeObject"},
                                        {"BB", "Builtin.UnsafeValueBuffer"},
                                        {"Bc", "Builtin.RawUnsafeContinuation"},
                                        {"BD", "Builtin.DefaultActorStorage"},
                                        {"Be", "Builtin.Executor"},
                                        {"BI", "Builtin.IntLiteral"},
                                        {"Bj", "Builtin.Job"},
                                        {"BO", "Builtin.UnknownObject"},
                                        {"Bo", "Builtin.NativeObject"},
                                        {"Bp", "Builtin.RawPointer"},
                                        {"Bt", "Builtin.SILToken"},
                                        {"Bw", "Builtin.Word"}};
// These take a number of bits.
inline constexpr Word sizedBuiltinTypes[] = {{"Bi", "Builtin.Int"}, {"Bf", "Builtin.FPIEEE"}};

// A tree holds the position in this list.
inline constexpr Word valueWitnesses[] = {{"al", "allocateBuffer"},
                                          {"ca", "assignWithCopy"},
                                          {"ta", "assignWithTake"},
                                          {"de", "deallocateBuffer"},
                                          {"xx", "destroy"},
                                          {"XX", "destroyBuffer"},
                                          {"Xx", "destroyArray"},
                                          {"CP", "initializeBufferWithCopyOfBuffer"},
                                          {"Cp", "initializeBufferWithCopy"},
                                          {"cp", "initializeWithCopy"},
                                          {"Tk", "initializeBufferWithTake"},
                                          {"tk", "initializeWithTake"},
                                          {"pr", "projectBuffer"},
                                          {"TK", "initializeBufferWithTakeOfBuffer"},
                                          {"Cc", "initializeArrayWithCopy"},
                                          {"Tt", "initializeArrayWithTakeFrontToBack"},
                                          {"tT", "initializeArrayWithTakeBackToFront"},
                                          {"xs", "storeExtraInhabitant"},
                                          {"xg", "getExtraInhabitantIndex"},
                                          {"ug", "getEnumTag"},
                                          {"up", "destructiveProjectEnumData"},
                                          {"ui", "destructiveInjectEnumTag"},
                                          {"et", "getEnumTagSinglePayload"},
                                          {"st", "storeEnumTagSinglePayload"}};

// What a function signature specialization did to one argument: the first is spelled in lower
// case, and any others follow in capitals.
struct ArgumentChange {
  char code;
  std::uint64_t bit;
  std::string_view text;
};
inline constexpr ArgumentChange argumentChanges[] = {
    {'e', 1024, "Existential To Protocol Constrained Generic"},
    {'d', 64, "Dead"},
    {'g', 128, "Owned To Guaranteed"},
    {'o', 512, "Guaranteed To Owned"},
    {'x', 256, "Exploded"}};

// Instead of those: the argument is a closure, whose symbol and captured types are operands.
inline constexpr std::uint64_t closureArgument = 5;

// The letters after `R` for a subject that is a parameter, a member of one, a deeper member, or
// a type that is spelled out.
struct RequirementCodes {
  std::string_view parameter, member, path, type;
};
inline constexpr RequirementCodes conformanceCodes = {"", "p", "P", "Q"};
inline constexpr RequirementCodes superclassCodes = {"b", "c", "C", "B"};
inline constexpr RequirementCodes sameTypeCodes = {"s", "t", "T", "S"};
inline constexpr RequirementCodes layoutCodes = {"l", "m", "M", "L"};
inline constexpr RequirementCodes inverseCodes = {"i", "j", "J", "I"};

// These throw if the list has no such entry.
[[nodiscard]] std::string_view codeFor(std::span<const Word> words, std::string_view text);
[[nodiscard]] std::string_view textFor(std::span<const Word> words, std::string_view code);
// For a node whose index is the ASCII value of the code.
[[nodiscard]] const Word& wordFor(std::span<const Word> words, const Node& letter);

[[nodiscard]] constexpr const KindWord* findKind(std::span<const KindWord> words, Kind kind) {
  for (const KindWord& word : words) {
    if (word.kind == kind) return &word;
  }
  return nullptr;
}

// The Type node for what follows `S`, with the length of that code; null if it names no type.
struct StandardType {
  const Node* type = nullptr;
  std::size_t length = 0;
};
[[nodiscard]] StandardType standardTypeAt(std::string_view text);
// What follows `S` for a nominal type; empty for most.
[[nodiscard]] std::string_view standardCode(const Node& nominal);
[[nodiscard]] bool isSwiftType(const Node& nominal, Kind kind, std::string_view name);

[[nodiscard]] bool isNominal(Kind kind);
[[nodiscard]] bool isBoundNominal(Kind kind);
[[nodiscard]] bool isName(Kind kind);
[[nodiscard]] bool isContext(Kind kind);
[[nodiscard]] bool isAttribute(Kind kind);
[[nodiscard]] bool isRequirement(Kind kind);
// Whether a context has a group of its own among the generic arguments of a type within it.
[[nodiscard]] bool takesGenericArguments(Kind kind);

}  // namespace wrtcheck::symbols
