import _Differentiation
@differentiable(reverse where T == Float) func f<T>(_ x: T) -> T { x }
@differentiable(reverse where T == Float) func g<T>(_ x: T) -> T { f(x) }
