import _Differentiation
@propertyWrapper struct Wrapper<V> { var wrappedValue: V }
extension Wrapper: Differentiable where V: Differentiable {}
struct S: Differentiable { @Wrapper var p: Float }
func f(_ x: Float) -> Float { let y = (x, S(p: x)); return y.0 }
print(gradient(at: Float(2), of: f))  // expected: 1.0
