import _Differentiation
protocol P: Differentiable { @differentiable(reverse) mutating func f() -> [Float] }
extension Float: P { mutating func f() -> [Float] { [2] } }
@differentiable(reverse) func g<T: P>(_ x: T) -> T { var y = x; _ = y.f(); return y }
