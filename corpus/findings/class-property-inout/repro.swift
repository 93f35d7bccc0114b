import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float?; init(p: Float?) { self.p = p } }
func f(_ x: inout Float?, _ y: C) {}
@differentiable(reverse) func g(_ x: C) -> Float { f(&x.p, x); return 2 * x.p! }
