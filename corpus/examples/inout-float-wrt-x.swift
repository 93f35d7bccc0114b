// shipped: legal, wrt x, results return
// legacy-2020: illegal result-multiple
// proposal-2023: legal, wrt x, results return
import _Differentiation

@differentiable(reverse, wrt: x)
func foo(x: Float, y: inout Float) -> Float { x * y }
