import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f() -> Float }
protocol Q { @differentiable(reverse) func g(_ x: Float, _ y: Float) -> Float }
extension Float: P { func f() -> Float { (Float(7) as any Q).g(self, 2) } }
extension Float: Q { func g(_ x: Float, _ y: Float) -> Float { y } }
