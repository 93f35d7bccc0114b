#include "oracles/reference/layout.h"

#include <algorithm>

#include "oracles/reference/conformance.h"
#include "oracles/reference/declaration.h"
#include "oracles/reference/standard_library.h"
#include "oracles/reference/tangent.h"

namespace wrtcheck::reference {
namespace {

using ast::Library;
using ast::Type;

class LayoutFinder {
 public:
  explicit LayoutFinder(const Environment& environment)
      : environment_(environment), lookup_(environment.lookup()) {}

  Layout of(const Type& type) {
    const Budget::Step step(budget_);
    if (isTypeParameter(type)) {
      return environment_.conforms(type, Library::AnyObject) ? Layout::Loadable
                                                             : Layout::AddressOnly;
    }
    if (lookup_.nominalKind(type) == ast::NominalKind::Protocol) return ofExistential({type});
    if (isClassOrActor(lookup_, type)) return Layout::Loadable;
    if (const auto* library = type.as<ast::LibraryType>()) return ofLibraryType(*library);
    if (const auto* member = type.as<ast::MemberType>()) return ofTangent(*member);
    if (const auto* any = type.as<ast::ExistentialType>()) return ofExistential(any->constraints);
    if (const auto* function = type.as<ast::FunctionType>()) return ofFunction(*function);
    if (type.as<ast::TupleType>() != nullptr) return ofAll(children(type));
    if (type.as<ast::Metatype>() != nullptr) return Layout::Trivial;
    if (const ast::DeclRef* declared = lookup_.declaration(type)) return ofNominal(type, *declared);
    requireKnown(type);
    throw Undecidable("packs and opaque types are not lowered");
  }

 private:
  Layout ofAll(const std::vector<Type>& parts) {
    Layout layout = Layout::Trivial;
    for (const Type& part : parts) layout = std::max(layout, of(part));
    return layout;
  }

  Layout ofFields(const std::vector<Field>& fields) {
    Layout layout = Layout::Trivial;
    for (const Field& field : fields) layout = std::max(layout, of(field.type));
    return layout;
  }

  Layout ofLibraryType(const ast::LibraryType& type) {
    if (isFloatingPoint(type.name) || isInteger(type.name)) return Layout::Trivial;
    if (ast::isSimd(type.name)) {
      // Its storage is an associated type of the scalar.
      return isTypeParameter(type.arguments.at(0)) ? Layout::AddressOnly : Layout::Trivial;
    }
    switch (type.name) {
      case Library::Bool:
      case Library::Never:
      case Library::UnsafePointer:
      case Library::UnsafeMutablePointer:
        return Layout::Trivial;
      case Library::Optional:
      case Library::Result:
      case Library::Range:
      case Library::ClosedRange:
        return ofAll(type.arguments);
      case Library::Any:
      case Library::AnyHashable:
      case Library::AnyDifferentiable:
      case Library::AnyDerivative:
        return Layout::AddressOnly;
      default:
        return Layout::Loadable;
    }
  }

  Layout ofTangent(const ast::MemberType& tangent) {
    if (tangent.base.is(Library::Array)) return Layout::Loadable;
    if (tangent.base.is(Library::Optional)) {
      return of(environment_.reduce(tangentMember(children(tangent.base).at(0))));
    }
    return ofFields(tangentFields(environment_, tangent.base));
  }

  [[nodiscard]] Layout ofExistential(const std::vector<Type>& constraints) const {
    if (constraints == std::vector<Type>{Library::Error}) return Layout::Loadable;
    for (const Type& constraint : constraints) {
      for (const Type& implied : impliedConstraints(lookup_, constraint)) {
        if (implied.is(Library::AnyObject) || isClassOrActor(lookup_, implied)) {
          return Layout::Loadable;
        }
        requireKnown(implied);
      }
    }
    return Layout::AddressOnly;
  }

  static Layout ofFunction(const ast::FunctionType& function) {
    const bool hasContext =
        function.convention != ast::Convention::C && function.convention != ast::Convention::Thin;
    return hasContext ? Layout::Loadable : Layout::Trivial;
  }

  Layout ofNominal(const Type& type, const ast::DeclRef& place) {
    const auto& nominal = std::get<ast::NominalDecl>(place.decl().node);
    for (const ast::Decl& member : nominal.members) {
      if (isStored(member) && !member.modifiers.others.empty()) {
        throw Undecidable("weak, unowned and lazy fields are not lowered");
      }
    }
    const Layout parts = nominal.kind == ast::NominalKind::Enum
                             ? ofPayloads(type, place)
                             : ofFields(storedFields(environment_, type));
    return nominal.noncopyable ? std::max(parts, Layout::Loadable) : parts;
  }

  Layout ofPayloads(const Type& type, const ast::DeclRef& place) {
    const auto arguments = lookup_.substitutions(type);
    Layout layout = Layout::Trivial;
    for (const ast::Decl& member : *membersOf(place.decl())) {
      const auto* element = member.as<ast::EnumCaseDecl>();
      if (element == nullptr) continue;
      const bool boxed = hasModifier(place.decl(), "indirect") || hasModifier(member, "indirect");
      for (const ast::TupleElement& payload : element->payload) {
        const Type stored = substitute(lookup_.canonical(payload.type, place), arguments);
        layout = std::max(layout, boxed ? Layout::Loadable : of(environment_.reduce(stored)));
      }
    }
    return layout;
  }

  const Environment& environment_;
  const ast::Lookup& lookup_;
  Budget budget_;
};

}  // namespace

Layout layoutOf(const Environment& environment, const ast::Type& type) {
  return LayoutFinder(environment).of(type);
}

}  // namespace wrtcheck::reference
