import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: inout [T]) -> T { x[0] }
@differentiable(reverse) func g(_ x: [[Float]]) -> [Float] { var y = x; _ = f(&y); return y[1] }
