import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
struct Box: Differentiable { var value: C }
func h(_ x: Float) -> Box { if true { return Box(value: C(p: x)) }; return Box(value: C(p: 2)) }
func f(_ x: Float) -> C { h(x).value }
func g(_ x: Float) -> Float { f(x).p }
print(gradient(at: Float(2), of: g))  // expected: 1.0
