import _Differentiation
@differentiable(reverse where T == Float) func f<T>(_ x: T) -> Float { 2 }
@differentiable(reverse where T == Float) func g<T, U: Differentiable>(_ x: T, _ y: U) -> Float { f(x) }
