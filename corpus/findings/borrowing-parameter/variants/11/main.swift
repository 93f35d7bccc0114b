import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f(_ x: consuming Self) -> Self }
extension Float: P { func f(_ x: consuming Float) -> Float { (copy x) } }
