#include "model/spec/catalogue.h"

#include <algorithm>
#include <array>

namespace wrtcheck::spec {
namespace {

using ast::Rule;

// Sources are functions in https://github.com/swiftlang/swift.
constexpr auto catalogue = std::to_array<RuleInfo>({
    {Rule::AttrSyntax,
     "A `wrt:` clause is one parameter or a parenthesized list of them, and a `where` clause "
     "follows without a comma and is not empty.",
     "Parser::parseDifferentiableAttributeArguments",
     "@differentiable(reverse, wrt: ()) func f(x: Float) -> Float { x }"},
    {Rule::AttrKind, "The kind of the attribute is `reverse` or `_linear`.",
     "Parser::parseDifferentiableAttributeArguments",
     "@differentiable(_forward) func f(x: Float) -> Float { x }"},
    {Rule::NeedsImport, "The file imports `_Differentiation`, or a module that exports it.",
     "checkIfDifferentiableProgrammingEnabled",
     "@differentiable(reverse) func f(x: Float) -> Float { x }"},
    {Rule::AttrPlacement,
     "The attribute is on a function, an initializer, a subscript, a property that is not global, "
     "or a `get` or `set` accessor.",
     "DifferentiableAttributeTypeCheckRequest", "@differentiable(reverse) var g: Float { 1 }"},
    {Rule::SignatureInvalid,
     "The function types in the signature are legal; if not, only their errors are reported.",
     "DifferentiableAttributeTypeCheckRequest",
     "@differentiable(reverse) func f(x: Float, g: @differentiable(reverse) (Int) -> Float) -> "
     "Float { x }"},
    {Rule::ResultOpaque, "The result of a function is not an opaque type.",
     "DifferentiableAttributeTypeCheckRequest",
     "@differentiable(reverse) func f(x: Float) -> some Differentiable { x }"},
    {Rule::ClassInit, "An initializer of a class is differentiable only if the class is final.",
     "DifferentiableAttributeTypeCheckRequest",
     "class C: Differentiable { var v: Float; @differentiable(reverse) init(x: Float) { v = x } }"},
    {Rule::ClassDynamicSelf, "A member of a class does not return `Self` or `Self?`.",
     "DifferentiableAttributeTypeCheckRequest",
     "class C: Differentiable { var v: Float = 0; @differentiable(reverse) func f() -> Self { self "
     "} }"},
    {Rule::WhereRequirement, "The attribute of a protocol requirement has no `where` clause.",
     "resolveDifferentiableAttrDerivativeGenericSignature",
     "protocol P { @differentiable(reverse where T: Differentiable) func f<T>(x: T) -> T }"},
    {Rule::WhereNongeneric, "A `where` clause needs something generic in scope.",
     "resolveDifferentiableAttrDerivativeGenericSignature",
     "@differentiable(reverse where Float: Differentiable) func f(x: Float) -> Float { x }"},
    {Rule::WhereLayout, "A `where` clause does not require `AnyObject`.",
     "resolveDifferentiableAttrDerivativeGenericSignature",
     "@differentiable(reverse where T: AnyObject) func f<T: Differentiable>(x: T) -> T { x }"},
    {Rule::NoParameters,
     "The function has a parameter, or is an instance member of a type that conforms to "
     "`Differentiable`.",
     "computeDifferentiabilityParameters", "@differentiable(reverse) func f() -> Float { 1 }"},
    {Rule::WrtSelfInstance, "`self` is listed only on an instance member.",
     "computeDifferentiabilityParameters",
     "@differentiable(reverse, wrt: self) func f(x: Float) -> Float { x }"},
    {Rule::WrtSelfFirst, "`self` is listed first or not at all.",
     "computeDifferentiabilityParameters",
     "extension Float { @differentiable(reverse, wrt: (x, self)) func f(x: Float) -> Float { x } "
     "}"},
    {Rule::WrtUnknownName, "Each listed name is the internal name of a parameter.",
     "computeDifferentiabilityParameters",
     "@differentiable(reverse, wrt: z) func f(x: Float) -> Float { x }"},
    {Rule::WrtIndexRange, "Each listed index is below the number of parameters.",
     "computeDifferentiabilityParameters",
     "@differentiable(reverse, wrt: 1) func f(x: Float) -> Float { x }"},
    {Rule::WrtOrder, "Parameters are listed once each, in the order of their declaration.",
     "computeDifferentiabilityParameters",
     "@differentiable(reverse, wrt: (y, x)) func f(x: Float, y: Float) -> Float { x }"},
    {Rule::WrtEmpty,
     "Without `wrt:`, at least one parameter can be inferred, which takes a conformance to "
     "`Differentiable`.",
     "TypeChecker::inferDifferentiabilityParameters",
     "@differentiable(reverse) func f(n: Int) -> Float { 1 }"},
    {Rule::ResultVoid,
     "There is a semantic result: a formal result, or an `inout` parameter or `mutating self` that "
     "counts as one.",
     "resolveDifferentiableAttrDifferentiabilityParameters",
     "@differentiable(reverse, wrt: x) func f(x: Float) {}"},
    {Rule::ResultMultiple, "In `legacy-2020` there is only one semantic result.",
     "https://github.com/swiftlang/swift/pull/29959",
     "@differentiable(reverse) func f(x: Float, y: inout Float) -> Float { x }",
     ast::Dialect::Legacy2020},
    {Rule::ResultNotDifferentiable,
     "Each semantic result conforms to `Differentiable` or is a tuple; a tuple result is split one "
     "level first.",
     "resolveDifferentiableAttrDifferentiabilityParameters",
     "@differentiable(reverse) func f(x: Float) -> (Float, Int) { (x, 1) }"},
    {Rule::WrtNotDifferentiable, "Each wrt parameter conforms to `Differentiable` or is a tuple.",
     "resolveDifferentiableAttrDifferentiabilityParameters",
     "@differentiable(reverse, wrt: n) func f(n: Int) -> Float { 1 }"},
    {Rule::AttrDuplicate, "No two attributes on one function have the same wrt set.",
     "DifferentiableAttributeTypeCheckRequest",
     "@differentiable(reverse) @differentiable(reverse, wrt: 0) func f(x: Float) -> Float { x }"},
    {Rule::ClassOverride,
     "An override covers each wrt set that it inherits with an equal or larger one.",
     "hasOverridingDifferentiableAttribute",
     "class B { @differentiable(reverse) func f(x: Float) -> Float { x } }; class C: B { override "
     "func f(x: Float) -> Float { x } }"},
    {Rule::WitnessMatch,
     "An implementation covers each wrt set of its requirement, unless it is not public and stands "
     "where the conformance is stated.",
     "matchWitnessDifferentiableAttr",
     "protocol P { @differentiable(reverse) func f(x: Float) -> Float }; struct S { func f(x: "
     "Float) -> Float { x } }; extension S: P {}"},
    {Rule::TypeKind,
     "A type has one `@differentiable`, of kind `reverse` or `_linear`, directly on function "
     "syntax.",
     "TypeResolver::resolveASTFunctionType", "func t(g: @differentiable(reverse) Float) {}"},
    {Rule::TypeAttrs, "An `@autoclosure` parameter is not `@differentiable`.",
     "TypeResolver::resolveASTFunctionType",
     "func t(g: @autoclosure @differentiable(reverse) (Float) -> Float) {}"},
    {Rule::NoDerivativePosition,
     "`@noDerivative` is on a parameter of a `@differentiable` type that is not variadic, after "
     "any ownership keyword.",
     "TypeResolver::resolveASTFunctionTypeParams",
     "func t(g: @differentiable(reverse) (Float, @noDerivative Float...) -> Float) {}"},
    {Rule::TypeParam,
     "Each parameter without `@noDerivative` conforms to `Differentiable` or is a tuple.",
     "TypeChecker::diagnoseInvalidFunctionType",
     "func t(g: @differentiable(reverse) (Float, Int) -> Float) {}"},
    {Rule::TypeNoParams, "At least one parameter is without `@noDerivative`.",
     "TypeChecker::diagnoseInvalidFunctionType",
     "func t(g: @differentiable(reverse) (@noDerivative Float) -> Float) {}"},
    {Rule::TypeResult, "The result, as a whole, conforms to `Differentiable` or is a tuple.",
     "TypeChecker::diagnoseInvalidFunctionType",
     "func t(g: @differentiable(reverse) (Float) -> Int) {}"},
    {Rule::TypeLinear, "Under `_linear`, the wrt parameters and the result are their own tangents.",
     "TypeChecker::diagnoseInvalidFunctionType",
     "func t(g: @differentiable(_linear) ([Float]) -> Float) {}"},
    {Rule::TypeVoid,
     "A type that returns `Void` has a differentiable `inout` parameter that counts as a result.",
     "TypeChecker::diagnoseInvalidFunctionType",
     "func t(g: @differentiable(reverse) (Float) -> Void) {}"},
    {Rule::ConvForm,
     "A `@differentiable` value is formed only from a closure literal or a reference to a function "
     "or initializer, and not as a C function.",
     "maybeDiagnoseUnsupportedDifferentiableConversion",
     "func t(h: @escaping (Float) -> Float) -> @differentiable(reverse) (Float) -> Float { h }"},
    {Rule::ConvKind, "`reverse` and `_linear` values do not convert to each other.",
     "maybeDiagnoseUnsupportedDifferentiableConversion",
     "func t(h: @escaping @differentiable(_linear) (Float) -> Float) -> @differentiable(reverse) "
     "(Float) -> Float { h }"},
    {Rule::ConvNoDerivative, "A conversion may add `@noDerivative`, but not remove or move it.",
     "ConstraintSystem::matchFunctionTypes",
     "func t(h: @escaping @differentiable(reverse) (Float, @noDerivative Float) -> Float) -> "
     "@differentiable(reverse) (Float, Float) -> Float { h }"},
    {Rule::ConvOther,
     "A non-escaping value does not escape, and overloads differ in more than `@differentiable`.",
     "ConstraintSystem::matchFunctionTypes",
     "func t(h: @differentiable(reverse) (Float) -> Float) -> @differentiable(reverse) (Float) -> "
     "Float { h }"},
    {Rule::DerivShape,
     "A derivative returns a pair labelled `value:` and `pullback:` or `differential:`.",
     "typeCheckDerivativeAttr",
     "func f(x: Float) -> Float { x }; @derivative(of: f) func d(x: Float) -> Float { x }"},
    {Rule::DerivLookup,
     "Exactly one original, which is no protocol requirement, matches in parameter types, `inout`, "
     "`mutating`, `throws` and result.",
     "findAutoDiffOriginalFunctionDecl",
     "func f(x: Float, y: Float) -> Float { x }; @derivative(of: f) func d(x: Float) -> (value: "
     "Float, pullback: (Float) -> Float) { fatalError() }"},
    {Rule::DerivStorage,
     "The original is not a stored property, the setter of a class, or an accessor other than "
     "`get` and `set`.",
     "typeCheckDerivativeAttr",
     "struct S: Differentiable { var v: Float; @derivative(of: v) func d() -> (value: Float, "
     "pullback: (Float) -> TangentVector) { fatalError() } }"},
    {Rule::DerivStatic,
     "A derivative is `static` exactly when its original is `static` or an initializer.",
     "typeCheckDerivativeAttr",
     "struct S { static func f(x: Float) -> Float { x }; @derivative(of: f) func d(x: Float) -> "
     "(value: Float, pullback: (Float) -> Float) { fatalError() } }"},
    {Rule::DerivAccess,
     "A derivative has the access level of its original, or is `@usableFromInline` for a public "
     "one.",
     "typeCheckDerivativeAttr",
     "func f(x: Float) -> Float { x }; @derivative(of: f) public func d(x: Float) -> (value: "
     "Float, pullback: (Float) -> Float) { fatalError() }"},
    {Rule::DerivLinearMap,
     "The closure has exactly the type of the original's differential or pullback.",
     "typeCheckDerivativeAttr",
     "func f(x: Float, y: Float) -> Float { x }; @derivative(of: f) func d(x: Float, y: Float) -> "
     "(value: Float, pullback: (Float) -> Float) { fatalError() }"},
    {Rule::DerivDuplicate, "An original has one JVP and one VJP for each wrt set.",
     "typeCheckDerivativeAttr",
     "func f(x: Float) -> Float { x }; @derivative(of: f) func d(x: Float) -> (value: Float, "
     "pullback: (Float) -> Float) { fatalError() }; @derivative(of: f) func e(x: Float) -> (value: "
     "Float, pullback: (Float) -> Float) { fatalError() }"},
    {Rule::Transpose,
     "A transpose lists indices or `self`, is `static` if it lists `self`, and its linear "
     "parameters and result are their own tangents.",
     "AttributeChecker::visitTransposeAttr",
     "func f(x: [Float]) -> Float { 1 }; @transpose(of: f, wrt: 0) func t(v: Float) -> [Float] { "
     "[] }"},
});
static_assert(catalogue.size() == static_cast<std::size_t>(Rule::Transpose) + 1);

}  // namespace

const RuleInfo& info(Rule rule) {
  return *std::find_if(catalogue.begin(), catalogue.end(),
                       [&](const RuleInfo& each) { return each.rule == rule; });
}

std::vector<DefinitionInfo> allDefinitions() {
  return {
      {"overrides",
       "An `override` stands for the member of the nearest superclass that has its parameter "
       "types, "
       "and a requirement for those of its base protocols that have its result too. Subscripts, "
       "properties and `@_nonoverride` requirements inherit no attribute."},
      {"states-conformance",
       "A conformance belongs to the superclass that has it, else to the body that names it, else "
       "to "
       "the first that implies it."},
      {"implements",
       "The witness is the one member with the requirement's types, of the type, else of its "
       "nearest "
       "superclass, else of its protocols' extensions. With several, or with an unmarked one "
       "beside "
       "a marked default, the verdict is undecided."},
      {"redeclares",
       "Two overloads are compared when their types and requirements are equal without "
       "`@differentiable` and `@noDerivative`."},
      {"implicit-originals",
       "Without labels to tell them apart, a memberwise initializer or the library's own "
       "initializers and subscripts may match too, and the verdict is undecided."},
      {"shadows",
       "A declaration with the wanted parameter types and result hides any imported one, even if "
       "it "
       "differs in `mutating` or `throws`."},
      {"non-escaping",
       "A parameter of function type does not escape, unless it is `@escaping`, `inout`, or a C or "
       "thin function."},
      {"plain-reference",
       "A function's name has its declared type, unless it is `mutating` or an instance method "
       "that "
       "is named through its type. Conversions of those are undecided."},
      {"error-recovery",
       "After a misspelt attribute or an illegal type, only such errors are certain. After "
       "`@noDerivative inout`, only the first of those is."},
  };
}

std::string exampleSource(Rule rule) {
  return (rule == Rule::NeedsImport ? "" : "import _Differentiation\n") +
         std::string(info(rule).example) + "\n";
}

}  // namespace wrtcheck::spec
