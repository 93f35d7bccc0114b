// shipped: illegal result-void
// legacy-2020: legal, wrt x, results y
// proposal-2023: illegal result-void
import _Differentiation

@differentiable(reverse, wrt: x)
func foo(x: Float, y: inout Float) { y *= x }
