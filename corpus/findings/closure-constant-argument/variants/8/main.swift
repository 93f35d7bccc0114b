import _Differentiation
struct S<T: Differentiable>: Differentiable { var p: T }
@differentiable(reverse) @differentiable(reverse, wrt: z) func f<T: Differentiable>(_ x: S<T>, _ y: @escaping @differentiable(reverse) (T, S<T>) -> T, _ z: S<T>) -> T { y(x.p, z) }
