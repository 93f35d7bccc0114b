import _Differentiation
@differentiable(reverse) func f(_ x: Float) -> (Float, Float, Float) { (2, 2, x) }
@differentiable(reverse) func g(_ x: Float) -> Float { f(x).2 }
