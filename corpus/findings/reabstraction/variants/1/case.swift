import _Differentiation
func stub<R>() -> R { fatalError() }
let p: @differentiable(reverse) (inout Float) -> Void = stub()
