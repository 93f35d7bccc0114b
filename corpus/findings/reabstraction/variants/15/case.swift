import _Differentiation
func stub<R>() -> R { fatalError() }
let p: @differentiable(reverse) ([Float], Float) -> Float = stub()
