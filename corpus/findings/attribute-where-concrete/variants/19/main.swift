import _Differentiation
@differentiable(reverse where T == Float) func f<T>(_ x: (T, T), _ y: T) -> T { y }
