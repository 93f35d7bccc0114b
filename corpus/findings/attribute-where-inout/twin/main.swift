import _Differentiation
@differentiable(reverse where T: Differentiable) func f<T>(_ x: inout T) {}
@differentiable(reverse) func g<T: Differentiable>(_ x: inout T) { f(&x) }
