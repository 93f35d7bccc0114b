#include "oracles/checks/understanding.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "oracles/swift/text.h"

namespace wrtcheck::checks {
namespace {

// These change no signature and add no declaration, as a macro or a property wrapper may.
constexpr auto inertAttributes = std::to_array<std::string_view>(
    {"@available", "@discardableResult", "@inline", "@_transparent", "@_nonoverride", "@_semantics",
     "@_specialize", "@_disfavoredOverload", "@_effects", "@_optimize", "@_spi", "@main"});

// Follows the types of declarations to the declarations of those types.
class UnseenFinder {
 public:
  explicit UnseenFinder(const ast::Lookup& lookup) : lookup_(lookup) {}

  std::optional<std::string> run(const std::vector<ast::Site>& sites) && {
    for (const ast::Site& site : sites) {
      for (ast::DeclRef ref = site.place; !ref.path.empty(); ref = ref.parent()) add(ref);
      if (const auto* type = site.as<ast::TypeSite>()) lookInto(type->type, site.place);
    }
    while (!pending_.empty() && !found_) {
      const ast::DeclRef next = std::move(pending_.back());
      pending_.pop_back();
      lookAt(next);
    }
    return found_;
  }

 private:
  void add(const ast::DeclRef& ref) {
    if (seen_.insert(&ref.decl()).second) pending_.push_back(ref);
  }

  void lookAt(const ast::DeclRef& ref) {
    const ast::Decl& decl = ref.decl();
    for (const ast::Attribute& attribute : decl.attributes) {
      const auto* other = std::get_if<ast::OtherAttribute>(&attribute);
      if (other != nullptr &&
          std::ranges::count(inertAttributes, swift::before(other->text, "(")) == 0)
        found_ = "the attribute " + other->text;
    }
    for (const ast::Requirement& each : lookup_.requirements(ref)) {
      lookInto(each.subject, ref);
      lookInto(each.constraint, ref);
    }
    if (const ast::Signature* signature = signatureOf(decl)) {
      for (const ast::Parameter& each : signature->parameters) lookInto(each.type.type, ref);
      lookInto(signature->result, ref);
    }
    if (const auto* variable = decl.as<ast::VariableDecl>())
      lookInto(variable->type.value_or(ast::UnknownType{"the type of " + decl.name}), ref);
    for (const ast::Type& base : lookup_.inherited(ref)) lookInto(base, ref);
    if (membersOf(decl) == nullptr) return;
    lookInto(lookup_.declaredType(ref), ref);
    for (const ast::Decl& member : *membersOf(decl)) {
      const bool isField =
          isStored(member) && member.modifiers.membership == ast::Membership::Instance;
      if (isField || member.as<ast::AssociatedTypeDecl>() != nullptr) add(ref.child(member));
      if (const auto* code = member.as<ast::Verbatim>();
          code != nullptr && code->text.starts_with('#'))
        found_ = "a macro";
    }
  }

  void lookInto(const ast::Type& written, const ast::DeclRef& place) {
    std::ignore = contains(lookup_.canonical(written, place), [&](const ast::Type& part) {
      if (const auto* unknown = part.as<ast::UnknownType>()) found_ = "'" + unknown->spelling + "'";
      if (!types_.insert(lookupKey(part)).second) return false;
      for (const ast::DeclRef& body : lookup_.conformingBodies(part)) add(body);
      return false;
    });
  }

  const ast::Lookup& lookup_;
  std::vector<ast::DeclRef> pending_;
  std::set<const ast::Decl*> seen_;
  std::set<std::string> types_;
  std::optional<std::string> found_;
};

}  // namespace

std::optional<std::string> firstUnseenPart(const ast::Subject& subject) {
  if (const auto module = subject.lookup.firstUnseen(subject.lookup.allImports()))
    return "the module '" + *module + "'";
  return UnseenFinder(subject.lookup).run(subject.sites);
}

}  // namespace wrtcheck::checks
