import _Differentiation
@differentiable(reverse) func f(_ x: Float) async -> Float { 2 }
