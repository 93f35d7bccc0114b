import _Differentiation
enum E { case p(Int) }
func f(_ x: Float, _ y: (Float, (Int, Float))) -> (Float, Float) { switch E.p(1) { case .p(let z): return (x, y.0) } }
@differentiable(reverse) func g(_ x: Float) -> (Float, Float) { f(x, (2, (1, x))) }
