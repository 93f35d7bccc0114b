import _Differentiation
struct C: Differentiable { @differentiable(reverse) var p: Float }
func f(_ x: C) {}
