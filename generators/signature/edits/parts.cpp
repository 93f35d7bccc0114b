#include "generators/signature/edits/parts.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "generators/signature/grammar/build.h"
#include "model/signature/overloaded.h"

namespace wrtcheck::generators {

using namespace ast;

namespace {

// Calls `visit` on the node of `decl`, whatever its kind.
template <class AnyDecl, class Visit>
void onNode(AnyDecl& decl, const Visit& visit) {
  std::visit(visit, decl.node);
}

template <class AnyDecl>
PartsOf<AnyDecl, Generics> genericClauses(AnyDecl& decl) {
  PartsOf<AnyDecl, Generics> found;
  onNode(decl, [&](auto& node) {
    if constexpr (requires { node.signature; }) found.push_back(&node.signature.generics);
    if constexpr (requires { node.generics; }) found.push_back(&node.generics);
  });
  return found;
}

template <class Kind, class AnyDecl>
PartsOf<AnyDecl, Kind> attributesOfKind(AnyDecl& decl) {
  PartsOf<AnyDecl, Kind> found;
  for (auto* list : attributeLists(decl)) {
    for (auto& attribute : *list) {
      if (auto* wanted = std::get_if<Kind>(&attribute)) found.push_back(wanted);
    }
  }
  return found;
}

bool isWordCharacter(char character) {
  const auto byte = static_cast<unsigned char>(character);
  return std::isalnum(byte) != 0 || byte == '_' || byte >= 0x80;
}

void addWords(std::string_view text, std::set<std::string>& words) {
  for (const auto* start = text.begin(); start != text.end();) {
    const auto* end = std::find_if_not(start, text.end(), isWordCharacter);
    if (end != start) words.emplace(start, end);
    start = std::find_if(end, text.end(), isWordCharacter);
  }
}

void addWords(const Expression& expression, std::set<std::string>& words) {
  std::visit(Overloaded{
                 [&](const NameExpression& node) { words.insert(node.name); },
                 [&](const MemberExpression& node) {
                   words.insert(node.name);
                   if (const auto* base = std::get_if<NameExpression>(&node.base)) {
                     words.insert(base->name);
                   }
                 },
                 [&](const CallExpression& node) {
                   words.insert(node.callee);
                   for (const Expression& argument : node.arguments) addWords(argument, words);
                 },
                 [&](const ClosureExpression& node) { addWords(node.code.text, words); },
                 [&](const auto& node) { addWords(node.text, words); },
             },
             expression.node);
}

void addDeclarations(const DeclRef& ref, std::vector<DeclRef>& found) {
  found.push_back(ref);
  if (const auto* members = membersOf(ref.decl())) {
    for (const Decl& member : *members) addDeclarations(ref.child(member), found);
  }
  for (const Body* body : bodies(ref.decl())) {
    for (const Statement& statement : body->statements) {
      if (const auto* local = std::get_if<Decl>(&statement.node)) {
        addDeclarations(ref.child(*local), found);
      }
    }
  }
}

}  // namespace

template <class AnyDecl>
PartsOf<AnyDecl, Type> valueTypes(AnyDecl& decl) {
  PartsOf<AnyDecl, Type> found;
  if (auto* signature = signatureOf(decl)) {
    for (auto& parameter : signature->parameters) found.push_back(&parameter.type.type);
    found.push_back(&signature->result);
  } else if (auto* property = decl.template as<VariableDecl>()) {
    if (property->type) found.push_back(&*property->type);
  } else if (auto* alias = decl.template as<TypeAliasDecl>()) {
    found.push_back(&alias->underlying);
  } else if (auto* enumCase = decl.template as<EnumCaseDecl>()) {
    for (auto& element : enumCase->payload) found.push_back(&element.type);
  }
  return found;
}

template <class AnyDecl>
PartsOf<AnyDecl, std::vector<Type>> constraintLists(AnyDecl& decl) {
  PartsOf<AnyDecl, std::vector<Type>> found;
  onNode(decl, [&](auto& node) {
    if constexpr (requires { node.inherited; }) found.push_back(&node.inherited);
    if constexpr (requires { node.constraints; }) found.push_back(&node.constraints);
  });
  for (auto* generics : genericClauses(decl)) {
    for (auto& parameter : generics->parameters) found.push_back(&parameter.constraints);
  }
  return found;
}

template <class AnyDecl>
PartsOf<AnyDecl, std::vector<Requirement>> whereClauses(AnyDecl& decl) {
  PartsOf<AnyDecl, std::vector<Requirement>> found;
  onNode(decl, [&](auto& node) {
    if constexpr (requires { node.where; }) found.push_back(&node.where);
  });
  for (auto* generics : genericClauses(decl)) found.push_back(&generics->where);
  for (auto* each : attributesOfKind<DifferentiableAttribute>(decl)) found.push_back(&each->where);
  return found;
}

template <class AnyDecl>
PartsOf<AnyDecl, Type> writtenTypes(AnyDecl& decl) {
  PartsOf<AnyDecl, Type> found = valueTypes(decl);
  const auto addOptional = [&](auto& type) {
    if (type) found.push_back(&*type);
  };
  for (auto* list : constraintLists(decl)) {
    for (auto& constraint : *list) found.push_back(&constraint);
  }
  for (auto* clause : whereClauses(decl)) {
    for (auto& each : *clause) found.insert(found.end(), {&each.subject, &each.constraint});
  }
  if (auto* extension = decl.template as<ExtensionDecl>()) found.push_back(&extension->extended);
  if (auto* signature = signatureOf(decl)) addOptional(signature->effects.thrown);
  if (auto* accessors = accessorsOf(decl)) {
    for (auto& accessor : *accessors) addOptional(accessor.effects.thrown);
  }
  for (auto* registration : registrations(decl)) addOptional(registration->original.base);
  for (auto* expression : expressions(decl)) {
    auto* member = std::get_if<MemberExpression>(&expression->node);
    if (auto* base = member ? std::get_if<Type>(&member->base) : nullptr) found.push_back(base);
  }
  return found;
}

template <class AnyDecl>
PartsOf<AnyDecl, std::vector<Attribute>> attributeLists(AnyDecl& decl) {
  PartsOf<AnyDecl, std::vector<Attribute>> found{&decl.attributes};
  if (auto* accessors = accessorsOf(decl)) {
    for (auto& accessor : *accessors) found.push_back(&accessor.attributes);
  }
  return found;
}

template <class AnyDecl>
PartsOf<AnyDecl, std::vector<WrtEntry>> wrtClauses(AnyDecl& decl) {
  PartsOf<AnyDecl, std::vector<WrtEntry>> found;
  for (auto* each : attributesOfKind<DifferentiableAttribute>(decl)) found.push_back(&each->wrt);
  for (auto* each : registrations(decl)) found.push_back(&each->wrt);
  return found;
}

template <class AnyDecl>
PartsOf<AnyDecl, RegistrationAttribute> registrations(AnyDecl& decl) {
  return attributesOfKind<RegistrationAttribute>(decl);
}

template <class AnyDecl>
PartsOf<AnyDecl, Body> bodies(AnyDecl& decl) {
  PartsOf<AnyDecl, Body> found;
  onNode(decl, [&](auto& node) {
    if constexpr (requires { *node.body; }) {
      if (node.body) found.push_back(&*node.body);
    } else if constexpr (requires { node.body; }) {
      found.push_back(&node.body);
    }
  });
  if (auto* accessors = accessorsOf(decl)) {
    for (auto& accessor : *accessors) {
      if (accessor.body) found.push_back(&*accessor.body);
    }
  }
  return found;
}

template <class AnyDecl>
PartsOf<AnyDecl, Expression> expressions(AnyDecl& decl) {
  PartsOf<AnyDecl, Expression> found;
  const auto addOptional = [&](auto& expression) {
    if (expression) found.push_back(&*expression);
  };
  if (auto* signature = signatureOf(decl)) {
    for (auto& parameter : signature->parameters) addOptional(parameter.defaultValue);
  }
  if (auto* property = decl.template as<VariableDecl>()) addOptional(property->initializer);
  for (auto* body : bodies(decl)) {
    for (auto& statement : body->statements) {
      if (auto* plain = std::get_if<Expression>(&statement.node)) found.push_back(plain);
      if (auto* exit = std::get_if<ReturnStatement>(&statement.node)) addOptional(exit->value);
      if (auto* assignment = std::get_if<Assignment>(&statement.node)) {
        found.insert(found.end(), {&assignment->target, &assignment->value});
      }
    }
  }
  return found;
}

#define WRTCHECK_INSTANTIATE(part, Part)    \
  template PartsOf<Decl, Part> part(Decl&); \
  template PartsOf<const Decl, Part> part(const Decl&);
WRTCHECK_INSTANTIATE(valueTypes, Type)
WRTCHECK_INSTANTIATE(constraintLists, std::vector<Type>)
WRTCHECK_INSTANTIATE(whereClauses, std::vector<Requirement>)
WRTCHECK_INSTANTIATE(writtenTypes, Type)
WRTCHECK_INSTANTIATE(attributeLists, std::vector<Attribute>)
WRTCHECK_INSTANTIATE(wrtClauses, std::vector<WrtEntry>)
WRTCHECK_INSTANTIATE(registrations, RegistrationAttribute)
WRTCHECK_INSTANTIATE(bodies, Body)
WRTCHECK_INSTANTIATE(expressions, Expression)
#undef WRTCHECK_INSTANTIATE

Generics* ownGenerics(Decl& decl) {
  const std::vector<Generics*> found = genericClauses(decl);
  return found.empty() ? nullptr : found.front();
}

std::vector<DeclRef> allDeclarations(const Case& program) {
  std::vector<DeclRef> found;
  for (const Module& module : program.modules) {
    for (const SourceFile& file : module.files) {
      for (const Decl& decl : file.declarations) addDeclarations({&file, {&decl}}, found);
    }
  }
  return found;
}

std::set<std::string> wordsIn(const Decl& decl) {
  std::set<std::string> words;
  if (const auto* code = decl.as<Verbatim>()) addWords(code->text, words);
  for (const Expression* expression : expressions(decl)) addWords(*expression, words);
  for (const auto* other : attributesOfKind<OtherAttribute>(decl)) addWords(other->text, words);
  return words;
}

bool isPlaceholder(const Expression& expression) {
  const auto* call = std::get_if<CallExpression>(&expression.node);
  return call != nullptr && call->arguments.empty() &&
         (call->callee == stubName || call->callee == "fatalError");
}

bool hasOnlyPlaceholders(const Decl& decl) {
  const bool initializes = decl.as<InitializerDecl>() != nullptr;
  const auto all = expressions(decl);
  return std::all_of(all.begin(), all.end(), [&](const Expression* each) {
    return isPlaceholder(*each) || (initializes && (*each == selfValue() || *each == delegation()));
  });
}

bool isAttributed(const Decl& decl) { return !wrtClauses(decl).empty(); }

bool mayWitnessLibrary(const Decl& decl) {
  constexpr auto required = std::to_array<std::string_view>(
      {"TangentVector", "move", "zero", "hash", "id", "description", "debugDescription", "encode",
       "magnitude", "next", "makeIterator", "startIndex", "endIndex", "index", "wrappedValue"});
  return !decl.name.empty() &&
         (!isWordCharacter(decl.name.front()) ||
          std::find(required.begin(), required.end(), decl.name) != required.end());
}

bool isKind(const Decl* decl, NominalKind kind) {
  const auto* nominal = decl != nullptr ? decl->as<NominalDecl>() : nullptr;
  return nominal != nullptr && nominal->kind == kind;
}

void leaveClass(Decl& decl) {
  const Modifiers old = std::exchange(decl.modifiers, {});
  decl.modifiers.access = std::min(old.access, Access::Public);
  decl.modifiers.selfAccess = old.selfAccess;
  if (old.membership != Membership::Instance) decl.modifiers.membership = Membership::Static;
  if (auto* initializer = decl.as<InitializerDecl>(); initializer != nullptr && initializer->body) {
    initializer->body = assigningSelf();
  }
}

Type rewritten(const Type& type, const std::function<Type(const Type&)>& change) {
  return change(mapChildren(type, [&](const Type& child) { return rewritten(child, change); }));
}

}  // namespace wrtcheck::generators
