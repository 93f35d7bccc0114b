import _Differentiation
var p: @differentiable(reverse) (Int?) -> Float { fatalError() }
