import _Differentiation
@differentiable(reverse) func f<T: Differentiable>(_ x: T) -> [Float] { let y: (T, [Float], Float) = (x, [2], 2); return y.1 }
