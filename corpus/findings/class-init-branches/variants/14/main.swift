import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
@differentiable(reverse) func f(_ x: C?) -> Float { if let y = x { return y.p }; return 2 }
