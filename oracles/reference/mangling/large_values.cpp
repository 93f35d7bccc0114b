#include "oracles/reference/mangling/large_values.h"

#include "oracles/reference/conformance.h"
#include "oracles/reference/layout.h"
#include "oracles/reference/lowering.h"
#include "oracles/reference/standard_library.h"
#include "oracles/reference/tangent.h"

// Source: the LoadableByAddress pass.
namespace wrtcheck::mangling {
namespace {

using ast::Library;
using ast::Type;
using reference::Environment;

constexpr std::size_t registers = 4;

std::size_t wordsOf(const Environment& environment, const Type& type);

std::size_t wordsOfAll(const Environment& environment, const std::vector<Type>& parts) {
  std::size_t words = 0;
  for (const Type& part : parts) words += words > registers ? 0 : wordsOf(environment, part);
  return words;
}

std::size_t wordsOfFields(const Environment& environment,
                          const std::vector<reference::Field>& fields) {
  std::vector<Type> types;
  types.reserve(fields.size());
  for (const reference::Field& field : fields) types.push_back(field.type);
  return wordsOfAll(environment, types);
}

std::size_t wordsOfLibraryType(const Environment& environment, const ast::LibraryType& type) {
  if (ast::isSimd(type.name)) {
    const std::size_t lanes = std::stoul(std::string(name(type.name).substr(4)));
    return type.arguments.at(0).is(Library::Float) ? (lanes + 1) / 2 : lanes + lanes % 2;
  }
  switch (type.name) {
    case Library::Optional:
    case Library::Result:
      return wordsOfAll(environment, type.arguments) + 1;
    case Library::Range:
    case Library::ClosedRange:
      return wordsOfAll(environment, type.arguments) * 2;
    case Library::Float80:
    case Library::String:
    case Library::Character:
      return 2;
    case Library::Substring:
    case Library::ArraySlice:
      return 4;
    default:
      return 1;
  }
}

std::size_t wordsOfEnum(const Environment& environment, const Type& type) {
  const ast::Lookup& lookup = environment.lookup();
  const ast::DeclRef& place = *lookup.declaration(type);
  std::vector<Type> payloads;
  for (const ast::Decl& member : *membersOf(place.decl())) {
    const auto* element = member.as<ast::EnumCaseDecl>();
    if (element == nullptr) continue;
    if (!member.modifiers.others.empty() || !place.decl().modifiers.others.empty()) {
      return registers + 1;  // It may be indirect, and contain itself.
    }
    for (const ast::TupleElement& payload : element->payload) {
      payloads.push_back(environment.reduce(
          substitute(lookup.canonical(payload.type, place), lookup.substitutions(type))));
    }
  }
  return wordsOfAll(environment, payloads) + 1;
}

// An upper bound for a loadable type, unless it is past the number of registers anyway.
std::size_t wordsOf(const Environment& environment, const Type& type) {
  const ast::Lookup& lookup = environment.lookup();
  if (reference::isTypeParameter(type) || reference::isClassOrActor(lookup, type)) return 1;
  if (const auto* library = type.as<ast::LibraryType>()) {
    return wordsOfLibraryType(environment, *library);
  }
  if (const auto* tangent = type.as<ast::MemberType>()) {
    if (tangent->base.is(Library::Array)) return 1;
    if (!tangent->base.is(Library::Optional)) {
      return wordsOfFields(environment, tangentFields(environment, tangent->base));
    }
    const Type wrapped = reference::tangentMember(children(tangent->base).front());
    return wordsOf(environment, environment.reduce(wrapped)) + 1;
  }
  if (const auto* function = type.as<ast::FunctionType>())
    return function->differentiability ? 6 : 2;
  if (type.as<ast::TupleType>() != nullptr) return wordsOfAll(environment, children(type));
  if (lookup.declaration(type) == nullptr) return children(type).size() + 1;
  return lookup.nominalKind(type) == ast::NominalKind::Enum
             ? wordsOfEnum(environment, type)
             : wordsOfFields(environment, storedFields(environment, type));
}

}  // namespace

void requireSmallValues(const Environment& environment, const Type& type) {
  const bool isFunction = type.as<ast::FunctionType>() != nullptr;
  if (!isFunction && !type.is(Library::Optional) && type.as<ast::TupleType>() == nullptr) return;
  for (const Type& part : children(type)) {
    requireSmallValues(environment, part);
    if (!isFunction) continue;
    for (const Type& leaf : reference::leavesOf(part)) {
      if (leaf.as<ast::FunctionType>() == nullptr &&
          layoutOf(environment, leaf) != reference::Layout::AddressOnly &&
          wordsOf(environment, leaf) > registers) {
        throw reference::Undecidable("a value in it may be too large for registers");
      }
    }
  }
}

}  // namespace wrtcheck::mangling
