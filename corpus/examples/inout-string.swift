// shipped: illegal result-not-differentiable
// legacy-2020: illegal result-multiple
// proposal-2023: illegal result-not-differentiable
import _Differentiation

@differentiable(reverse)
func foo(x: Float, y: inout Float) -> String { "\(x * y)" }
