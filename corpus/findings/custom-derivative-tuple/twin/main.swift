import _Differentiation
func h(_ y: Float, _ x: Float) -> (Float, Float) { (x, y) }
@derivative(of: h) func vjp(_ y: Float, _ x: Float) -> (value: (Float, Float), pullback: (Float, Float) -> (Float, Float)) { (h(y, x), { seed1, seed2 in (seed2, seed1) }) }
extension Float { func f(_ x: Float) -> (Float, Float) { h(self, x) } }
@differentiable(reverse) func g(_ x: Float) -> Float { x.f(x).1 }
