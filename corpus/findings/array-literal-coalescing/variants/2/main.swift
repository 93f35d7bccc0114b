import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f(_ x: [Self?]) -> Float }
extension Float: P { func f(_ x: [Float?]) -> Float { x[0]! } }
func g<T: P>(_ x: inout Float, _ y: T) { x = y.f([y] as [T?]) }
func h(_ x: Float) -> Float { var y = x; g(&y, x); return y }
print(gradient(at: Float(2), of: h))  // expected: 1.0
