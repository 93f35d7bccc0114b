import _Differentiation
protocol P: Differentiable { @differentiable(reverse) func f(_ x: Float...) -> Float }
extension Float: P { func f(_ x: Float...) -> Float { 2 } }
