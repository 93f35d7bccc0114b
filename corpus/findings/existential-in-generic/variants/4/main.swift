import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func g<T: P3>(_ x: T) -> Self }
protocol Q { @differentiable(reverse) func f(_ x: Float) -> Float }
protocol P3: Differentiable {}
extension Float: P { func g<T: P3>(_ x: T) -> Float { (Float(5) as any Q).f(self) } }
extension Float: Q { func f(_ x: Float) -> Float { 2 } }
extension Float: P3 {}
