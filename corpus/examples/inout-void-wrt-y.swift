// shipped: legal, wrt y, results y
// legacy-2020: legal, wrt y, results y
// proposal-2023: legal, wrt y, results y
import _Differentiation

@differentiable(reverse, wrt: y)
func foo(x: Float, y: inout Float) { y *= x }
