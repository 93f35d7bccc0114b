import _Differentiation
@differentiable(reverse) func f(_ x: __shared [Float]) -> Float { x[0] }
@differentiable(reverse) func g(_ x: __owned [Float]) -> Float { x[0] }
