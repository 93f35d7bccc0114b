import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
protocol P { @differentiable(reverse) func f(_ x: C) -> Float }
extension Float: P { func f(_ x: C) -> Float { 2 } }
