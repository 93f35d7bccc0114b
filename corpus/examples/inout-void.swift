// shipped: legal, wrt x y, results y
// legacy-2020: legal, wrt x y, results y
// proposal-2023: illegal result-void, insert ", wrt: y"
import _Differentiation

@differentiable(reverse)
func foo(x: Float, y: inout Float) { y *= x }
