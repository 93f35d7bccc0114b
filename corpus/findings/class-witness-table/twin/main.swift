import _Differentiation
struct C: Differentiable { var p: Float }
protocol P { @differentiable(reverse) func f(_ x: C) -> Float }
extension Float: P { func f(_ x: C) -> Float { 2 } }
