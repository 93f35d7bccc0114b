import _Differentiation
@propertyWrapper struct Wrapper<V> { var wrappedValue: V }
extension Wrapper: Differentiable where V: Differentiable {}
struct S: Differentiable { @Wrapper var p: Float }
@differentiable(reverse) func f(_ x: S) -> Float { x.p }
