import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f(_ x: borrowing Self) -> Self }
extension Float: P { func f(_ x: borrowing Float) -> Float { (copy x) } }
