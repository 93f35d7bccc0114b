#include "harness/package/gradcheck/source/type_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace wrtcheck::gradcheck {
namespace {

constexpr int deepestLookup = 12;

constexpr std::string_view standardLibrary = R"(
protocol Differentiable { associatedtype TangentVector }
protocol AdditiveArithmetic {}
protocol Comparable {}
protocol ExpressibleByFloatLiteral {}
protocol ExpressibleByIntegerLiteral {}
protocol SIMDScalar {}
protocol Numeric: AdditiveArithmetic, ExpressibleByIntegerLiteral { associatedtype Magnitude }
protocol SignedNumeric: Numeric {}
protocol Strideable: Comparable { associatedtype Stride }
protocol FloatingPoint: SignedNumeric, Strideable {}
protocol BinaryFloatingPoint: FloatingPoint, ExpressibleByFloatLiteral {}
protocol BinaryInteger: Numeric, Strideable {}
protocol FixedWidthInteger: BinaryInteger {}
protocol SignedInteger: BinaryInteger, SignedNumeric {}
protocol SIMD<Scalar> { associatedtype Scalar }
protocol Sequence<Element> { associatedtype Element }
protocol Collection<Element>: Sequence { associatedtype Index }
protocol BidirectionalCollection<Element>: Collection {}
protocol RandomAccessCollection<Element>: BidirectionalCollection {}
protocol MutableCollection<Element>: Collection {}
protocol RangeReplaceableCollection<Element>: Collection {}
protocol StringProtocol {}
struct Int: FixedWidthInteger, SignedInteger, SIMDScalar {}
struct String: StringProtocol, Comparable {}
struct Array<Element>: RandomAccessCollection, MutableCollection, RangeReplaceableCollection {
  typealias Index = Int
  struct DifferentiableView: Differentiable, AdditiveArithmetic {}
}
extension Array: Differentiable where Element: Differentiable {}
enum Optional<Wrapped> {}
extension Optional: Differentiable where Wrapped: Differentiable {}
struct ContiguousArray<Element> {}; struct ArraySlice<Element> {}; struct Set<Element> {}
struct Repeated<Element> {}
struct Dictionary<Key, Value> {}; struct Range<Bound> {}; struct ClosedRange<Bound> {}
struct Bool {}; struct Character {}; struct Date {}; struct UUID {}; struct URL {}; struct Data {}
struct Int8 {}; struct Int16 {}; struct Int32 {}; struct Int64 {}; struct CGFloat {}
struct UInt {}; struct UInt8 {}; struct UInt16 {}; struct UInt32 {}; struct UInt64 {}
typealias TimeInterval = Double; typealias Float64 = Double; typealias Float32 = Float
)";

// Types get these without saying so, and they lead to nothing differentiable.
bool isIncidental(const std::string& protocol) {
  constexpr auto names = std::to_array<std::string_view>({"Sendable",
                                                          "Equatable",
                                                          "Hashable",
                                                          "Copyable",
                                                          "Escapable",
                                                          "BitwiseCopyable",
                                                          "Codable",
                                                          "Encodable",
                                                          "Decodable",
                                                          "Error",
                                                          "CaseIterable",
                                                          "Identifiable",
                                                          "RawRepresentable",
                                                          "OptionSet",
                                                          "AnyObject",
                                                          "Any",
                                                          "CustomStringConvertible",
                                                          "CustomDebugStringConvertible",
                                                          "CustomReflectable",
                                                          "ExpressibleByArrayLiteral"});
  return std::find(names.begin(), names.end(), protocol) != names.end();
}

std::string parentOf(const std::string& path) {
  const std::size_t dot = path.rfind('.');
  return dot == std::string::npos ? "" : path.substr(0, dot);
}

std::string lastOf(const std::string& path) { return path.substr(path.rfind('.') + 1); }

// With what belongs to the position of `old` in a tuple or a function.
Type inPlaceOf(const Type& old, Type type) {
  type.label = old.label;
  type.isInout = old.isInout;
  type.isAutoclosure = old.isAutoclosure;
  return type;
}

std::size_t firstArgument(const Type& type) { return type.kind == Type::Kind::Member ? 1 : 0; }

}  // namespace

void addStandardLibrary(Outline& outline) {
  std::string text(standardLibrary);
  for (const std::string_view real : {"Double", "Float", "Float16", "Float80"}) {
    text += fmt::format(
        "struct {0}: Differentiable, BinaryFloatingPoint, SIMDScalar {{\n"
        "typealias TangentVector = {0}; typealias Magnitude = {0}; typealias Stride = {0} }}\n",
        real);
  }
  for (const int lanes : {2, 3, 4, 8, 16, 32, 64}) {
    text += fmt::format(
        "struct SIMD{0}<Scalar: SIMDScalar>: SIMD {{ typealias TangentVector = Self }}\n"
        "extension SIMD{0}: Differentiable, AdditiveArithmetic where Scalar: Differentiable {{}}\n",
        lanes);
  }
  addFile(outline, {"Swift", text}, "Swift");
}

TypeTable::TypeTable(Outline& outline) : outline_(outline) {
  for (const Alias& alias : outline.aliases) {
    aliases_.emplace(alias.path, &alias);
    if (alias.scope) memberNames_.insert(lastOf(alias.path));
  }
  for (std::size_t i = 0; i < outline.scopes.size(); ++i) {
    const Scope& scope = outline.scopes[i];
    if (scope.kind != Scope::Kind::Extension) scopes_.emplace(scope.path, i);
    if (scope.parent) memberNames_.insert(lastOf(scope.path));
  }
  for (std::size_t i = 0; i < outline.scopes.size(); ++i) {
    Scope& scope = outline.scopes[i];
    if (scope.kind != Scope::Kind::Extension) continue;
    const Type type = expanded(scope.extended);
    scope.path = pathOf(type);
    for (const auto& [name, argument] : bindingsOf(type)) {
      if (name != "Self")
        scope.requirements.push_back({Requirement::Kind::SameType, named(name), argument});
    }
    scopes_.emplace(scope.path, i);
  }
}

const Scope* TypeTable::declarationOf(const std::string& path) const {
  const Scope* found = nullptr;
  // A user's own type hides that of the library.
  for (auto [each, end] = scopes_.equal_range(path); each != end; ++each) {
    const Scope& scope = outline_.scopes[each->second];
    const bool isBetter = found == nullptr || found->file == standardLibraryFile;
    if (scope.kind != Scope::Kind::Extension && isBetter) found = &scope;
  }
  return found;
}

const Scope* TypeTable::declarationOf(const Type& type) const {
  return declarationOf(pathOf(expanded(type)));
}

bool TypeTable::declares(const std::string& path) const {
  return aliases_.contains(path) || declarationOf(path) != nullptr;
}

Type TypeTable::typeAt(const std::string& path, const Bindings& bindings) const {
  const Scope* scope = declarationOf(path);
  if (scope != nullptr && scope->kind == Scope::Kind::Protocol && bindings.contains("Self"))
    return bindings.at("Self");
  const std::string parent = parentOf(path);
  Type type = parent.empty() ? named(path) : memberOf(typeAt(parent, bindings), lastOf(path));
  if (scope == nullptr) return type;
  for (const std::string& name : scope->generics) {
    if (bindings.contains(name)) type.parts.push_back(bindings.at(name));
  }
  return type;
}

Bindings TypeTable::bindingsOf(const Type& type) const {
  Bindings bindings = type.kind == Type::Kind::Member ? bindingsOf(type.parts[0]) : Bindings();
  bindings["Self"] = type;
  const std::string path = pathOf(type);
  const Scope* scope = declarationOf(path);
  if (scope == nullptr && !aliases_.contains(path)) return bindings;
  const auto& names = scope != nullptr ? scope->generics : aliases_.at(path)->generics;
  for (std::size_t i = 0; i < names.size() && firstArgument(type) + i < type.parts.size(); ++i)
    bindings[names[i]] = type.parts[firstArgument(type) + i];
  return bindings;
}

Type TypeTable::lookUp(Type type, std::optional<std::size_t> scope,
                       const Bindings& bindings) const {
  if (const auto bound = bindings.find(type.name); bound != bindings.end()) return bound->second;
  if (!scope) return type;
  const std::string& innermost = outline_.scopes[*scope].path;
  if (type.is("Self")) return typeAt(innermost, bindings);
  const auto asMemberOf = [&](const std::string& path) {
    Type member = memberOf(typeAt(path, bindings), type.name);
    member.parts.insert(member.parts.end(), type.parts.begin(), type.parts.end());
    return member;
  };
  for (std::string path = innermost; !path.empty(); path = parentOf(path)) {
    if (declares(path + "." + type.name)) return asMemberOf(path);
    const Scope* own = declarationOf(path);
    // In a generic type, its bare name means itself with its own arguments.
    if (lastOf(path) == type.name && type.parts.empty() && own != nullptr &&
        own->kind != Scope::Kind::Protocol)
      return typeAt(path, bindings);
  }
  return !declares(type.name) && memberNames_.contains(type.name) ? asMemberOf(innermost) : type;
}

Type TypeTable::concrete(const Type& type, std::optional<std::size_t> scope,
                         const Bindings& bindings) const {
  Type result = type;
  for (Type& part : result.parts) part = concrete(part, scope, bindings);
  if (type.kind == Type::Kind::Named) result = lookUp(std::move(result), scope, bindings);
  return inPlaceOf(type, std::move(result));
}

Type TypeTable::expanded(const Type& type, int depth) const {
  if (depth > deepestLookup) return type;
  Type result = type;
  for (Type& part : result.parts) part = inPlaceOf(part, expanded(part, depth + 1));
  if (result.kind == Type::Kind::Member && !declares(pathOf(result))) {
    const Type base = result.parts[0];
    const Bindings outer = bindingsOf(base);
    if (outer.contains(result.name)) return outer.at(result.name);
    if (base.kind == Type::Kind::Named && !declares(base.name) && declares(result.name)) {
      // The base is a module.
      result = named(result.name, {result.parts.begin() + 1, result.parts.end()});
    }
  }
  const auto alias = aliases_.find(pathOf(result));
  if (alias == aliases_.end() || !alias->second->type) return result;
  Bindings bindings = bindingsOf(result);
  bindings.erase("Self");
  return expanded(concrete(*alias->second->type, alias->second->scope, bindings), depth + 1);
}

bool TypeTable::descends(const std::string& path, const std::string& ancestor, int depth) const {
  if (path == ancestor) return true;
  if (depth > deepestLookup) return false;
  for (auto [each, end] = scopes_.equal_range(path); each != end; ++each) {
    const Scope& scope = outline_.scopes[each->second];
    std::vector<Type> parents = scope.inherited;
    for (const Requirement& requirement : scope.requirements) {
      if (scope.kind == Scope::Kind::Protocol && requirement.subject.is("Self"))
        parents.push_back(requirement.bound);
    }
    for (const Type& written : parents) {
      const Type parent = expanded(concrete(written, scope.parent, {}));
      for (const Type& one :
           parent.kind == Type::Kind::Composition ? parent.parts : std::vector{parent}) {
        if (descends(pathOf(one), ancestor, depth + 1)) return true;
      }
    }
  }
  return false;
}

Answer TypeTable::conforms(const Type& type, const Type& bound, int depth) const {
  if (depth > deepestLookup) return Answer::Maybe;
  const Type protocol = expanded(bound);
  if (protocol.kind == Type::Kind::Composition) {
    Answer all = Answer::Yes;
    for (const Type& part : protocol.parts) all = std::min(all, conforms(type, part, depth + 1));
    return all;
  }
  const std::string wanted = pathOf(protocol);
  const Type subject = expanded(type);
  const std::string path = pathOf(subject);
  if (isIncidental(wanted)) return Answer::Yes;
  if (path.empty() || subject.isVoid() || subject.name == "Type") return Answer::No;
  if (subject.name == "TangentVector" && descends("Differentiable", wanted)) return Answer::Yes;
  const Scope* declaration = declarationOf(path);
  if (declaration != nullptr && declaration->kind == Scope::Kind::Protocol) return Answer::No;
  if (path == wanted) return Answer::Yes;
  Answer best =
      declaration == nullptr || declarationOf(wanted) == nullptr ? Answer::Maybe : Answer::No;
  for (auto [each, end] = scopes_.equal_range(path); each != end; ++each) {
    const Scope& scope = outline_.scopes[each->second];
    Answer here = Answer::No;
    for (const Type& written : scope.inherited) {
      const Type parent = expanded(concrete(written, scope.parent, {}));
      for (const Type& one :
           parent.kind == Type::Kind::Composition ? parent.parts : std::vector{parent}) {
        const std::string name = pathOf(one);
        const Scope* known = declarationOf(name);
        // An enum's raw type looks like a parent.
        if (known != nullptr && known->kind == Scope::Kind::Value) continue;
        if (descends(name, wanted)) here = Answer::Yes;
        if (known == nullptr && !isIncidental(name)) here = std::max(here, Answer::Maybe);
      }
    }
    if (here == Answer::No) continue;
    for (const Requirement& requirement : scope.requirements) {
      if (holds(requirement, each->second, bindingsOf(subject), depth + 1) == Answer::No)
        here = Answer::No;
    }
    best = std::max(best, here);
  }
  return best;
}

Answer TypeTable::holds(const Requirement& requirement, std::optional<std::size_t> scope,
                        const Bindings& bindings, int depth) const {
  const Type subject = expanded(concrete(requirement.subject, scope, bindings));
  const Type bound = expanded(concrete(requirement.bound, scope, bindings));
  if (requirement.kind == Requirement::Kind::Conformance) {
    Answer answer = conforms(subject, bound, depth);
    const Scope* protocol = declarationOf(pathOf(bound));
    if (protocol == nullptr || protocol->kind != Scope::Kind::Protocol) return answer;
    for (const auto& [name, argument] : bindingsOf(bound)) {
      if (name == "Self") continue;
      const Requirement primary{Requirement::Kind::SameType, memberOf(subject, name), argument};
      answer = std::min(answer, holds(primary, std::nullopt, {}, depth + 1));
    }
    return answer;
  }
  if (spell(subject) == spell(bound)) return Answer::Yes;
  // A tangent that no alias gives is a type of its own.
  const auto isKnown = [&](const Type& type) {
    return type.kind != Type::Kind::Member || type.name == "TangentVector" ||
           declarationOf(pathOf(type)) != nullptr;
  };
  const auto isOwnTangent = [&](const Type& tangent, const Type& type) {
    return tangent.name == "TangentVector" && tangent.kind == Type::Kind::Member &&
           spell(tangent.parts[0]) == spell(type) &&
           conforms(type, named("AdditiveArithmetic"), depth + 1) != Answer::No;
  };
  if (isOwnTangent(subject, bound) || isOwnTangent(bound, subject)) return Answer::Maybe;
  return isKnown(subject) && isKnown(bound) ? Answer::No : Answer::Maybe;
}

}  // namespace wrtcheck::gradcheck
