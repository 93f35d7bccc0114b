import _Differentiation
@differentiable(reverse, wrt: x where T == Float) func f<T, U: Differentiable>(_ x: T, _ z: U) -> Float { let y = x; return 2 }
