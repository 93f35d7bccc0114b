#include <utf8.h>

#include <algorithm>
#include <array>

#include "oracles/reference/declaration.h"
#include "oracles/reference/function.h"
#include "oracles/reference/mangling/canonical.h"
#include "oracles/reference/mangling/trees.h"

// Source: ASTMangler::appendEntity.
namespace wrtcheck::mangling {
namespace {

using ast::Type;
using reference::Undecidable;
using symbols::Kind;

// Any other attribute may rename a declaration, change its type, or be a macro.
void requirePlainAttributes(const ast::Decl& decl) {
  constexpr auto harmless = std::to_array<std::string_view>(
      {"@available", "@discardableResult", "@inline", "@_transparent", "@_semantics", "@_effects",
       "@_optimize", "@_specialize", "@_disfavoredOverload", "@_spi", "@warn_unqualified_access"});
  for (const ast::Attribute& attribute : decl.attributes) {
    const auto* other = std::get_if<ast::OtherAttribute>(&attribute);
    if (other == nullptr) continue;
    const std::string name = other->text.substr(0, other->text.find('('));
    if (std::find(harmless.begin(), harmless.end(), name) == harmless.end()) {
      throw Undecidable("'" + name + "' may change the symbol");
    }
  }
}

// Source: Identifier::isOperatorStartCodePoint.
bool isOperator(std::string_view name) {
  // The first and the last of each range.
  constexpr std::u32string_view ranges =
      U"\u00a1\u00a7\u00b0\u00b1\u2016\u2017\u2020\u2027\u2030\u203e\u2041\u2053\u2055\u205e"
      U"\u2190\u23ff\u2500\u2775\u2794\u2bff\u2e00\u2e7f\u3001\u3003\u3008\u3030";
  constexpr std::u32string_view singles =
      U"&|^~!?=<>+-*/%.\u00a9\u00ab\u00ac\u00ae\u00b6\u00bb\u00bf\u00d7\u00f7";
  if (name.empty()) return false;
  const char32_t first = utf8::peek_next(name.begin(), name.end());
  for (std::size_t i = 0; i < ranges.size(); i += 2) {
    if (first >= ranges[i] && first <= ranges[i + 1]) return true;
  }
  return singles.find(first) != std::u32string_view::npos;
}

Kind accessorKind(ast::AccessorKind accessor) {
  constexpr std::array kinds{Kind::Getter,  Kind::Setter, Kind::ReadAccessor, Kind::ModifyAccessor,
                             Kind::WillSet, Kind::DidSet, Kind::InitAccessor};
  return kinds.at(static_cast<std::size_t>(accessor));
}

// How many declarations of the same name come before a local one.
std::uint64_t localNumber(const ast::DeclRef& place) {
  const ast::Decl& decl = place.decl();
  std::uint64_t number = 0;
  for (const ast::Statement& statement : bodyOf(place.parent().decl())->statements) {
    const auto* earlier = std::get_if<ast::Decl>(&statement.node);
    if (earlier == &decl) break;
    if (earlier != nullptr && earlier->name == decl.name) ++number;
    const auto* expression = std::get_if<ast::Expression>(&statement.node);
    const auto* code =
        expression != nullptr ? std::get_if<ast::Verbatim>(&expression->node) : nullptr;
    if (code != nullptr && code->text.find(decl.name) != std::string::npos &&
        code->text.find('{') != std::string::npos) {
      throw Undecidable("an inner block may declare '" + decl.name + "' too");
    }
  }
  return number;
}

bool isSelf(const Type& type) { return type.as<ast::SelfType>() != nullptr; }

}  // namespace

Tree Trees::entity(const Entity& entity) {
  const ast::DeclRef& place = entity.place;
  const ast::Decl& decl = place.decl();
  requirePlainAttributes(decl);
  Tree tree = nullptr;
  if (entity.accessor) {
    tree = arena_.make(accessorKind(*entity.accessor), {storage(place)});
  } else if (decl.as<ast::InitializerDecl>() != nullptr) {
    tree = arena_.make(entity.allocating ? Kind::Allocator : Kind::Constructor,
                       {declContext(place), labels(decl), declType(place),
                        discriminator(place) != nullptr ? declName(place, nullptr) : nullptr});
  } else {
    tree = arena_.make(Kind::Function,
                       {declContext(place), functionName(place), labels(decl), declType(place)});
  }
  const bool isStatic = decl.modifiers.membership != ast::Membership::Instance;
  return isStatic ? arena_.make(Kind::Static, {tree}) : tree;
}

Tree Trees::storage(const ast::DeclRef& place) {
  const ast::Decl& decl = place.decl();
  if (decl.as<ast::SubscriptDecl>() != nullptr) {
    return arena_.make(Kind::Subscript,
                       {declContext(place), labels(decl), declType(place),
                        discriminator(place) != nullptr ? declName(place, nullptr) : nullptr});
  }
  if (reference::hasModifier(decl, "weak") || reference::hasModifier(decl, "unowned")) {
    throw Undecidable("weak and unowned properties are not mangled");
  }
  const Generics& generics = genericsIn(place);
  const Type written = reference::writtenResult(decl);
  requireExpandable(lookup_, written);
  const Type value = generics.adopt(lookup_.canonical(written, place));
  const auto* closure = value.as<ast::FunctionType>();
  if (closure == nullptr) {
    return arena_.make(Kind::Variable, {declContext(place), functionName(place),
                                        declResult(place, value, generics)});
  }
  // The type of a stored closure is written as a function's own, without `sending`.
  const Kind kind = functionKind(*closure, true, false);
  return arena_.make(Kind::Variable,
                     {declContext(place), functionName(place),
                      closure->parameters.empty() ? nullptr : arena_.make(Kind::LabelList),
                      arena_.type(function(*closure, kind, generics, Use::Variable, {}))});
}

Tree Trees::declContext(const ast::DeclRef& place) {
  if (place.path.size() == 1) return arena_.text(Kind::Module, moduleOf(lookup_, place));
  const ast::DeclRef parent = place.parent();
  if (place.owner() != nullptr) {
    return context(parent, nominal(lookup_.declaredType(parent), nullptr));
  }
  if (signatureOf(parent.decl()) == nullptr || bodyOf(parent.decl()) == nullptr) {
    throw Undecidable("it is local to something other than a function");
  }
  return entity({.place = parent, .allocating = false});
}

Tree Trees::functionName(const ast::DeclRef& place) {
  const ast::Decl& decl = place.decl();
  Kind kind = Kind::Identifier;
  if (isOperator(decl.name)) {
    kind = reference::hasModifier(decl, "prefix")    ? Kind::PrefixOperator
           : reference::hasModifier(decl, "postfix") ? Kind::PostfixOperator
                                                     : Kind::InfixOperator;
  }
  const Tree name = arena_.text(kind, decl.name);
  if (!reference::isLocal(place)) return declName(place, name);
  return arena_.make(Kind::LocalDeclName, {arena_.index(Kind::Number, localNumber(place)), name});
}

Tree Trees::labels(const ast::Decl& decl) {
  const std::vector<ast::Parameter>& parameters = signatureOf(decl)->parameters;
  if (parameters.empty()) return nullptr;
  std::vector<Tree> list;
  bool any = false;
  for (const ast::Parameter& parameter : parameters) {
    any |= !parameter.label.empty();
    list.push_back(parameter.label.empty() ? arena_.make(Kind::FirstElementMarker)
                                           : arena_.text(Kind::Identifier, parameter.label));
  }
  if (!any) list.clear();
  return arena_.make(Kind::LabelList, list);
}

Tree Trees::declType(const ast::DeclRef& place) {
  const ast::Decl& decl = place.decl();
  const ast::Signature& declared = *signatureOf(decl);
  const Generics& generics = genericsIn(place);
  const reference::Function written = reference::writtenFunction(lookup_, place);
  ast::FunctionType whole{.result = written.result, .effects = declared.effects};
  for (const reference::Input& input : written.parameters) whole.parameters.push_back(input.type);
  requireExpandable(lookup_, whole);
  const Type adopted = generics.adopt(lookup_.canonical(whole, place));
  const auto& canonical = std::get<ast::FunctionType>(adopted.node());

  const bool labelled = !declared.parameters.empty() && !declared.parameters[0].label.empty();
  const Use use = decl.as<ast::InitializerDecl>() != nullptr ? Use::Initializer : Use::Function;
  const Tree tree =
      arena_.type(function(canonical, Kind::FunctionType, generics, use,
                           {labelled, declResult(place, canonical.result, generics)}));
  // A local function states the signature around it again.
  const Tree own =
      signature(generics, place.owner() != nullptr ? &genericsIn(place.parent()) : nullptr);
  return own == nullptr ? tree : arena_.type(arena_.make(Kind::DependentGenericType, {own, tree}));
}

Tree Trees::declResult(const ast::DeclRef& place, const Type& result, const Generics& generics) {
  if (result.as<ast::OpaqueType>() != nullptr) {
    return arena_.type(arena_.make(Kind::OpaqueReturnType));
  }
  if (!reference::returnsDynamicSelf(lookup_, place)) return type(result, generics);
  const Type written = reference::writtenResult(place.decl());
  const bool optional = written.is(ast::Library::Optional) && isSelf(children(written).front());
  if (!optional && !isSelf(written)) throw Undecidable("`Self` is nested in the result");
  const Type instance = optional ? children(result).front() : result;
  const Tree self = arena_.type(arena_.make(Kind::DynamicSelf, {type(instance, generics)}));
  if (!optional) return self;
  return arena_.type(arena_.make(Kind::BoundGenericEnum, {arena_.type(nominal(result, nullptr)),
                                                          arena_.make(Kind::TypeList, {self})}));
}

}  // namespace wrtcheck::mangling
