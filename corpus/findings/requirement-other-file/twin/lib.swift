import _Differentiation
protocol P: Differentiable { @differentiable(reverse) var f: Float { get }; @differentiable(reverse) func g() -> Float }
extension Float: P { var f: Float { 2 }; func g() -> Float { 2 } }
@differentiable(reverse) func k<T: P>(_ x: T) -> Float { x.f }
@differentiable(reverse) func l<T: P>(_ x: T) -> Float { x.g() }
