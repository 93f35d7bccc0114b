import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: Float) -> C { if true { return C(p: x) }; return C(p: 2) }
func g(_ x: Float) -> Float { f(x).p }
print(gradient(at: Float(2), of: g))  // expected: 1.0
