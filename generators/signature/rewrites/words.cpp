#include "generators/signature/rewrites/words.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "generators/signature/edits/parts.h"
#include "generators/signature/grammar/build.h"
#include "model/signature/overloaded.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

// `words` are in the order of the enum.
template <class Enum, class... Word>
std::string_view wordFor(Enum value, Word... words) {
  return std::array<std::string_view, sizeof...(Word)>{words...}.at(
      static_cast<std::size_t>(value));
}

std::string_view nominalWord(NominalKind kind) {
  return wordFor(kind, "struct", "class", "enum", "actor", "protocol");
}

std::string_view kindOfDeclared(const Lookup& lookup, const Type& type) {
  const std::optional<NominalKind> kind = lookup.nominalKind(type);
  return kind ? nominalWord(*kind) : "unknown";
}

bool isTypeParameter(const Type& type) {
  return type.as<GenericParameterType>() != nullptr || type.as<OpaqueType>() != nullptr;
}

bool isTangentVector(const Type& type) {
  const auto* member = type.as<MemberType>();
  const auto* declared = type.as<DeclaredType>();
  return (member != nullptr && member->name == tangentVector) ||
         (declared != nullptr && declared->name == tangentVector);
}

bool isAlias(const DeclRef& member) { return member.decl().as<TypeAliasDecl>() != nullptr; }

// What holds of a type whatever is inside it.
Words outerWords(const TypeScope& scope, const Type& type) {
  const Lookup& lookup = scope.lookup();
  Words words;
  words.add(kindOfType(lookup, type));
  words.addIf(contains(type, isTypeParameter), "generic");
  words.addIf(isTangentVector(type), "tangent-vector");
  if (const auto* library = type.as<LibraryType>()) words.addIf(isSimd(library->name), "simd");
  if (const auto* function = type.as<FunctionType>()) words.add("", functionWords(*function));
  if (const DeclRef* declared = lookup.declaration(type)) {
    words.addIf(declared->decl().modifiers.isFinal, "final");
    words.addIf(lookup.superclass(type).has_value(), "subclass");
    words.addIf(std::ranges::any_of(lookup.members(type, tangentVector), isAlias), "alias-tangent");
  }
  if (scope.hasTangent(type)) {
    words.add("tangent");
    return words;
  }
  words.add("no-tangent");
  // It would conform with other arguments.
  const auto toFloat = [](const Type&) { return Type(Library::Float); };
  words.addIf(scope.conforms(mapChildren(type, toFloat)), "unmet-conditions");
  return words;
}

void addTupleWords(const TypeScope& scope, const Type& tuple, Words& words) {
  const auto isTuple = [](const Type& each) { return each.as<TupleType>() != nullptr; };
  words.addIf(std::ranges::any_of(children(tuple), isTuple), "nested-tuple");
  bool conforming = false;
  bool plain = false;
  for (const Type& leaf : leavesOf(tuple)) {
    const bool conforms = scope.conforms(leaf);
    (conforms ? conforming : plain) = true;
    words.add(conforms ? "element:" : "plain-element:", outerWords(scope, leaf));
  }
  words.addIf(conforming && plain, "mixed-tuple");
}

void addEffects(const Effects& effects, Words& words) {
  words.addIf(effects.async, "async");
  words.addIf(effects.throwing != Throwing::No, "throws");
  words.addIf(effects.throwing == Throwing::Rethrows, "rethrows");
  words.addIf(effects.thrown.has_value(), "typed-throws");
}

void addSelfAccess(std::string_view prefix, SelfAccess access, Words& words) {
  if (access == SelfAccess::Default) return;
  words.add(prefix, wordFor(access, "", "mutating", "nonmutating", "borrowing", "consuming"));
}

void addModifiers(const Modifiers& modifiers, Words& words) {
  words.add(wordFor(modifiers.access, "internal", "private", "fileprivate", "internal", "package",
                    "public", "open"));
  words.addIf(modifiers.membership != Membership::Instance, "static");
  words.addIf(modifiers.isFinal, "final");
  words.addIf(modifiers.isOverride, "override");
  words.addIf(modifiers.isConvenience, "convenience");
  words.addIf(modifiers.isRequired, "required");
  addSelfAccess("", modifiers.selfAccess, words);
  for (const std::string& other : modifiers.others) words.add(other);
}

void addAttributeNames(const std::vector<Attribute>& attributes, Words& words) {
  for (const Attribute& attribute : attributes) {
    std::visit(Overloaded{
                   [&](const DifferentiableAttribute& each) {
                     words.add("@differentiable");
                     words.addIf(!each.where.empty(), "@differentiable:where");
                   },
                   [&](const RegistrationAttribute& each) {
                     words.add(wordFor(each.kind, "@derivative", "@transpose"));
                   },
                   [&](PlainAttribute each) {
                     words.add(wordFor(each, "@noDerivative", "@MainActor", "@inlinable",
                                       "@usableFromInline", "@_alwaysEmitIntoClient", "@frozen"));
                   },
                   [&](const OtherAttribute& each) {
                     words.add(std::string_view(each.text).substr(0, each.text.find('(')));
                   },
               },
               attribute);
  }
}

void addStorageWords(const Decl& decl, Words& words) {
  const auto* accessors = accessorsOf(decl);
  if (accessors == nullptr) return;
  const auto* variable = decl.as<VariableDecl>();
  const bool constant = variable != nullptr && variable->constant;
  words.add("storage");
  words.addIf(isStored(decl), "stored");
  words.addIf(constant, "let");
  words.addIf((isStored(decl) && !constant) || findAccessor(decl, AccessorKind::Set) != nullptr ||
                  findAccessor(decl, AccessorKind::Modify) != nullptr,
              "settable");
  for (const Accessor& accessor : *accessors) {
    const std::string name = "accessor:" + std::string(accessorWord(accessor.kind));
    words.add(name);
    addSelfAccess(name + ':', accessor.selfAccess, words);
    addEffects(accessor.effects, words);
    addAttributeNames(accessor.attributes, words);
  }
}

void addGenericWords(const Decl& decl, Words& words) {
  if (const Generics* generics = genericsOf(decl)) {
    words.addIf(!generics->parameters.empty(), "generic");
    words.addIf(!generics->where.empty(), "where-clause");
  }
  const Signature* signature = signatureOf(decl);
  if (signature == nullptr) return;
  const auto isOpaque = [](const Type& part) { return part.as<OpaqueType>() != nullptr; };
  for (const Parameter& each : signature->parameters)
    words.addIf(contains(each.type.type, isOpaque), "generic");
}

// An attribute's `where` clause is no part of the function.
bool mentionsParameter(Decl decl, const std::string& name) {
  decl.attributes.clear();
  const auto isIn = [&](const Type* type) {
    return contains(*type, [&](const Type& part) { return part == variable(name); });
  };
  return wordsIn(decl).contains(name) || std::ranges::any_of(writtenTypes(decl), isIn);
}

void addContextWords(const TypeScope& scope, Words& words) {
  const Lookup& lookup = scope.lookup();
  const DeclRef& place = scope.place();
  if (place.path.size() == 1) {
    words.add("global");
    return;
  }
  Words around;
  for (const Decl* outer : place.parent().path) addGenericWords(*outer, around);
  words.addIf(std::ranges::count(around.list(), "generic") > 0 ||
                  !lookup.genericParameters(place.parent()).empty(),
              "generic-context");
  if (place.owner() == nullptr) {
    words.add("local");
    for (const std::string& name : lookup.genericParameters(place.parent()))
      words.addIf(mentionsParameter(place.decl(), name), "uses-outer-generics");
    return;
  }
  words.add("member");
  words.addIf(isKind(place.owner(), NominalKind::Protocol), "requirement");
  words.addIf(place.owner()->as<ExtensionDecl>() != nullptr, "in-extension");
  words.add("in:", outerWords(scope, lookup.declaredType(place.parent())));
}

}  // namespace

void Words::add(std::string_view prefix, std::string_view word) {
  std::string& joined = list_.emplace_back();
  joined.reserve(prefix.size() + word.size());
  joined.append(prefix).append(word);
}

void Words::add(std::string_view prefix, const Words& words) {
  for (const std::string& word : words.list_) add(prefix, word);
}

std::string_view kindOfType(const Lookup& lookup, const Type& type) {
  using Word = std::string_view;
  return std::visit(Overloaded{
                        [](const LibraryType& node) { return name(node.name); },
                        [&](const DeclaredType&) { return kindOfDeclared(lookup, type); },
                        [](const GenericParameterType&) -> Word { return "generic-parameter"; },
                        [](const MemberType&) -> Word { return "member-type"; },
                        [&](const TupleType&) -> Word { return type.isVoid() ? "Void" : "tuple"; },
                        [](const FunctionType&) -> Word { return "function"; },
                        [](const ExistentialType&) -> Word { return "existential"; },
                        [](const OpaqueType&) -> Word { return "opaque"; },
                        [](const Metatype&) -> Word { return "metatype"; },
                        [](const PackType&) -> Word { return "pack"; },
                        [](const auto&) -> Word { return "unknown"; },
                    },
                    type.node());
}

Words typeWords(const TypeScope& scope, const Type& type) {
  Words words = outerWords(scope, type);
  if (type.as<TupleType>() != nullptr) addTupleWords(scope, type, words);
  for (const Type& child : children(type)) {
    std::ignore = contains(child, [&](const Type& part) {
      words.add("has:", kindOfType(scope.lookup(), part));
      if (const auto* library = part.as<LibraryType>())
        words.addIf(isSimd(library->name), "has:simd");
      if (const auto* function = part.as<FunctionType>())
        words.add("has:", functionWords(*function));
      return false;
    });
  }
  return words;
}

Words functionWords(const FunctionType& type) {
  Words words;
  if (type.differentiability) {
    words.add("@differentiable");
    words.add(wordFor(*type.differentiability, "reverse", "_linear", "_forward", "reverse",
                      "other-kind"));
  }
  if (type.convention != Convention::Default)
    words.add("convention:", wordFor(type.convention, "", "swift", "thin", "c", "block"));
  if (type.isolation != Isolation::None)
    words.add(wordFor(type.isolation, "", "@MainActor", "@isolated", "nonsending"));
  words.addIf(type.escaping, "@escaping");
  words.addIf(type.sendable, "@Sendable");
  words.addIf(type.sendingResult, "sending-result");
  addEffects(type.effects, words);
  return words;
}

Words parameterWords(const TypeScope& scope, const ParameterType& parameter) {
  Words words;
  if (parameter.ownership != Ownership::Default) {
    words.add(
        wordFor(parameter.ownership, "", "inout", "borrowing", "consuming", "__shared", "__owned"));
  }
  words.addIf(parameter.noDerivative, "@noDerivative");
  words.addIf(parameter.variadic, "variadic");
  words.addIf(parameter.autoclosure, "@autoclosure");
  words.addIf(parameter.sending, "sending");
  words.addIf(parameter.isolated, "isolated");
  words.addIf(parameter.compileTimeConstant, "_const");
  words.add("type:", typeWords(scope, scope.canonical(parameter.type)));
  return words;
}

Words requirementWords(const Lookup& lookup, const std::vector<Requirement>& requirements) {
  Words words;
  for (const Requirement& each : requirements) {
    if (each.kind == Requirement::Kind::Conformance) {
      words.add(kindOfType(lookup, each.constraint));
      continue;
    }
    words.add("same-type");
    if (contains(each.constraint, isTypeParameter)) continue;
    words.add(isTangentVector(each.subject) ? "concrete-tangent" : "concrete-type");
  }
  return words;
}

std::string_view kindOfDeclaration(const Decl& decl) {
  if (const auto* nominal = decl.as<NominalDecl>()) return nominalWord(nominal->kind);
  return wordFor(decl.node.index(), "func", "init", "var", "subscript", "", "extension",
                 "typealias", "associatedtype", "case", "deinit", "import", "code");
}

Words declarationWords(const TypeScope& scope) {
  const Decl& decl = scope.place().decl();
  Words words;
  words.add(kindOfDeclaration(decl));
  addModifiers(decl.modifiers, words);
  addAttributeNames(decl.attributes, words);
  addStorageWords(decl, words);
  addGenericWords(decl, words);
  addContextWords(scope, words);
  if (const Signature* signature = signatureOf(decl)) {
    addEffects(signature->effects, words);
    words.addIf(signature->sendingResult, "sending-result");
    words.addIf(signature->parameters.empty(), "no-parameters");
  }
  if (const auto* initializer = decl.as<InitializerDecl>())
    words.addIf(initializer->failable, "failable");
  // Such a value is reabstracted from the most general form of its type.
  const auto isStub = [](const Expression* each) { return *each == stubCall(); };
  words.addIf(std::ranges::any_of(expressions(decl), isStub), "value-of-generic-call");
  return words;
}

std::string_view accessorWord(AccessorKind kind) {
  return wordFor(kind, "get", "set", "_read", "_modify", "willSet", "didSet", "init");
}

}  // namespace wrtcheck::generators
