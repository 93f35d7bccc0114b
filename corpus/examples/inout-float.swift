// shipped: legal, wrt x y, results return y
// legacy-2020: illegal result-multiple
// proposal-2023: legal, wrt x, results return
import _Differentiation

@differentiable(reverse)
func foo(x: Float, y: inout Float) -> Float { x * y }
