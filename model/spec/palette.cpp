#include "model/spec/palette.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <tuple>
#include <utility>

#include "model/spec/type_encoder.h"
#include "model/syntax/parser.h"

namespace wrtcheck::spec {
namespace {

// A declaration comes after those that it needs, and the last one lists the types.
constexpr std::string_view paletteSource = R"(
import _Differentiation
func stub<R>() -> R { fatalError() }
struct Point: Differentiable { var v: Float }
struct Plain { var i: Int }
class Node: Differentiable { var v: Float = 0 }
final class Leaf: Differentiable { var v: Float = 0 }
struct Box<T> { var v: T }
extension Box: Differentiable where T: Differentiable {}
protocol Smooth: Differentiable {}
protocol Rough {}
func types<T: Differentiable, U>(
  _: Float, _: Int, _: Double, _: String, _: [Float], _: Float?, _: Point, _: Plain, _: Node, _: T, _: U,
  _: [Int], _: Int?, _: Box<Float>, _: Box<Int>, _: SIMD2<Float>, _: Point.TangentVector, _: any Differentiable,
  _: (Float, Float), _: (Float, Int), _: (Float, (Float, Float)), _: ()
) {}
)";

constexpr std::array<std::string_view, Palette::hostCount> hostNames{
    "", "Point", "Plain", "Node", "Leaf", "Smooth", "Rough"};

Palette::Entry entryOf(TypeEncoder& types, const Valuation& values, const ast::Type& written) {
  const ast::Type type = types.resolve(written);
  const TypeFacts facts = types.facts(type);
  return {
      written,
      {values.reduce(facts.conforms), values.reduce(facts.namesTangent), values.reduce(facts.tuple),
       values.reduce(facts.leaves), values.reduce(facts.emptyTangent)},
      values.reduce(facts.hasTangent() && types.isOwnTangent(type))};
}

std::string declaredName(const ast::Decl& decl) {
  const auto* extension = decl.as<ast::ExtensionDecl>();
  return extension != nullptr ? extension->extended.as<ast::DeclaredType>()->name : decl.name;
}

std::set<std::string> namesUsedBy(const ast::Decl& subject) {
  std::set<std::string> names;
  const auto note = [&](const ast::Type& type) {
    if (const auto* declared = type.as<ast::DeclaredType>()) names.insert(declared->name);
    return false;
  };
  const ast::Signature& signature = *signatureOf(subject);
  for (const ast::Parameter& parameter : signature.parameters)
    std::ignore = contains(parameter.type.type, note);
  std::ignore = contains(signature.result, note);
  if (const ast::Body* body = bodyOf(subject); body != nullptr && !body->statements.empty())
    names.insert("stub");
  return names;
}

}  // namespace

bool mentions(const ast::Type& type, const ast::GenericParameter& parameter) {
  return contains(type, [&](const ast::Type& part) {
    return part == ast::GenericParameterType{parameter.name};
  });
}

Palette::Palette(const Theory& theory) {
  const ast::Case parsed = syntax::parse(paletteSource);
  const ast::Lookup lookup(parsed);
  const Valuation values(theory.logic);
  const ast::DeclRef list = lookup.globals("types").front();
  support_ = list.file->declarations;
  support_.pop_back();
  generics_ = genericsOf(list.decl())->parameters;
  TypeEncoder types(theory, lookup, list, TypeEncoder::View::Attribute);
  for (const ast::Parameter& parameter : signatureOf(list.decl())->parameters)
    types_.push_back(entryOf(types, values, parameter.type.type));
  for (const std::string_view host : hostNames) {
    const ast::DeclRef place = host.empty() ? list : lookup.globals(host).front();
    TypeEncoder inside(theory, lookup, place, TypeEncoder::View::Attribute);
    selves_.push_back(
        entryOf(inside, values, lookup.selfType(place).value_or(ast::Library::Never)));
  }
}

ast::Case Palette::program(ast::Decl subject, Host host, bool imported) const {
  const std::string hostName(hostNames.at(static_cast<std::size_t>(host)));
  std::set<std::string> needed = namesUsedBy(subject);
  if (!hostName.empty()) needed.insert(hostName);
  if (imported) needed.emplace(ast::differentiationModule);
  std::vector<ast::Decl> declarations;
  std::copy_if(support_.begin(), support_.end(), std::back_inserter(declarations),
               [&](const ast::Decl& decl) { return needed.contains(declaredName(decl)); });
  if (host == Host::Module) {
    declarations.push_back(std::move(subject));
  } else if (host == Host::Protocol || host == Host::PlainProtocol) {
    membersOf(declarations.back())->push_back(std::move(subject));
  } else {
    declarations.push_back({"", ast::ExtensionDecl{.extended = ast::DeclaredType{hostName},
                                                   .members = {std::move(subject)}}});
  }
  return ast::singleFile(std::move(declarations));
}

}  // namespace wrtcheck::spec
