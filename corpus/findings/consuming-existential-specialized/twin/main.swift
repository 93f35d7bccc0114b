import _Differentiation
protocol Q {}
protocol P: Differentiable { func f(_ x: any Q) }
extension Float: P, Q { func f(_ x: any Q) { _ = x } }
@differentiable(reverse) func g<T: P>(_ x: T) -> T { x.f(Float(2)); return x }
