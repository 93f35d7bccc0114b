// shipped: legal, wrt y, results return y
// legacy-2020: illegal result-multiple
// proposal-2023: legal, wrt y, results return y
import _Differentiation

@differentiable(reverse, wrt: y)
func foo(x: Float, y: inout Float) -> Float { x * y }
