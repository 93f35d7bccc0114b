import _Differentiation
@differentiable(reverse where T == Float) func f<T>(_ x: T) -> Float { let y = x; return 2 }
