import _Differentiation
func stub<R>() -> R { fatalError() }
extension Optional { subscript() -> Int { @differentiable(reverse) get { return stub() } } }
