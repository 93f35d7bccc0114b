import _Differentiation
struct Box { var p: @differentiable(reverse) (Float, Float) -> Float }
func f(_ x: [Box]) { _ = x[1].p(2, 3) }
