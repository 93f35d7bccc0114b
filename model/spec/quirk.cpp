#include "model/spec/quirk.h"

#include <algorithm>

namespace wrtcheck::spec {

const std::vector<QuirkInfo>& allQuirks() {
  static const std::vector<QuirkInfo> quirks{
      {Quirk::ConditionalHole,
       "conditional-hole",
       "The conditions of a conformance to Differentiable are not checked, so 'wrt:' accepts an "
       "'Int?'",
       "import _Differentiation\n"
       "@differentiable(reverse, wrt: a)\n"
       "func f(a: Int?) -> Float { 1 }\n",
       {"6.0.3", "6.2.3", "6.3.1"}},
      {Quirk::GenericHole,
       "generic-hole",
       "An unconstrained generic parameter is accepted as a wrt parameter or a result",
       "import _Differentiation\n"
       "@differentiable(reverse, wrt: t)\n"
       "func f<T>(t: T) -> Float { 1 }\n",
       {"6.2.3", "6.3.1"}},
      {Quirk::CurriedResult,
       "curried-result",
       "A free function that returns a function is checked as if it were a curried method",
       "import _Differentiation\n"
       "@differentiable(reverse)\n"
       "func f(x: Float) -> () -> Float { { x } }\n",
       {"6.0.3", "6.2.3", "6.3.1"}},
      {Quirk::UnexplodedTupleIndices,
       "unexploded-tuple-indices",
       "An 'inout' or variadic tuple is one SIL parameter, but takes one witness index for each "
       "element",
       "import _Differentiation\n"
       "@differentiable(reverse, wrt: x)\n"
       "func f(t: inout (Float, Float), x: Float, y: Float) -> Float { x }\n",
       {"6.0.3", "6.2.3", "6.3.1"}},
      {Quirk::NestedResultIndices,
       "nested-result-indices",
       "A nested tuple in a result is several SIL results, but takes one witness index",
       "import _Differentiation\n"
       "@differentiable(reverse)\n"
       "func f(x: Float) -> (Float, (Float, Float)) { (x, (x, x)) }\n",
       {"6.0.3", "6.2.3", "6.3.1"}},
      {Quirk::KindRequired,
       "kind-required",
       "'@differentiable' without a kind is refused by the second parser, though the first only "
       "warns",
       "import _Differentiation\n"
       "@differentiable\n"
       "func f(x: Float) -> Float { x }\n",
       {"6.2.3"}},
      {Quirk::StorageWhere,
       "storage-where",
       "A 'where' clause is refused on a method requirement, but accepted on a property or "
       "subscript requirement",
       "import _Differentiation\n"
       "protocol P {\n"
       "  @differentiable(reverse where T: Differentiable)\n"
       "  subscript<T>(x: T) -> Float { get }\n"
       "}\n",
       {"6.0.3", "6.2.3", "6.3.1"}},
      {Quirk::ThrowsIgnored,
       "throws-ignored",
       "A derivative is accepted whether or not it throws as its original does",
       "import _Differentiation\n"
       "func f(x: Float) -> Float { x }\n"
       "@derivative(of: f)\n"
       "func g(x: Float) throws -> (value: Float, pullback: (Float) -> Float) { (x, { $0 }) }\n",
       {"6.0.3", "6.2.3"}},
      {Quirk::DerivativeGenericHole,
       "derivative-generic-hole",
       "'@derivative' takes an unconstrained generic parameter for one that has a tangent",
       "import _Differentiation\n"
       "func f<T>(t: T) -> Float { 1 }\n"
       "@derivative(of: f, wrt: t)\n"
       "func g<T>(t: T) -> (value: Float, pullback: (Float) -> T) { (1, { _ in t }) }\n",
       {"6.0.3", "6.2.3", "6.3.1"}},
  };
  return quirks;
}

const QuirkInfo& info(Quirk quirk) {
  return *std::find_if(allQuirks().begin(), allQuirks().end(),
                       [&](const QuirkInfo& each) { return each.quirk == quirk; });
}

std::vector<std::string_view> listedVersions() { return {"6.0.3", "6.2.3", "6.3.1"}; }

std::optional<Quirks> quirksOf(std::string_view version) {
  const auto lists = [&](const std::vector<std::string_view>& versions) {
    return std::find(versions.begin(), versions.end(), version) != versions.end();
  };
  if (!lists(listedVersions())) return std::nullopt;
  Quirks quirks;
  for (const QuirkInfo& each : allQuirks()) {
    if (lists(each.versions)) quirks.insert(each.quirk);
  }
  return quirks;
}

}  // namespace wrtcheck::spec
