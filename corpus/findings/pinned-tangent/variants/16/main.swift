import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f<T: Differentiable>(_ x: T) -> Self where T.TangentVector == Float }
extension Float: P { func f<T: Differentiable>(_ x: T) -> Float where T.TangentVector == Float { 2 } }
func g<T: P>(_ x: inout T) { x = x.f(Float(2)) }
func h(_ x: Float) -> Float { var y = x; g(&y); return y }
print(gradient(at: Float(2), of: h))  // expected: 0.0
