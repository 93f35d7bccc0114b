import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f(_ x: Self) -> Self }
extension Float: P { func f(_ x: Float) -> Float { 2 } }
@differentiable(reverse) func g<T: P>(_ x: T, _ y: consuming T) -> T { x.f((copy y)) }
