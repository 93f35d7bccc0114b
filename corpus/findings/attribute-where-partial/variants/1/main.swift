import _Differentiation
@differentiable(reverse where T == Float) func f<T>(_ x: T) -> T { x }
@differentiable(reverse where U == Float) func g<T: Differentiable, U>(_ x: U, _ y: T) -> U { f(x) }
