import _Differentiation
@differentiable(reverse where T: Differentiable) func f<T>(_ x: inout T) {}
@differentiable(reverse where T: Differentiable) func g<T>(_ x: inout T) { f(&x) }
