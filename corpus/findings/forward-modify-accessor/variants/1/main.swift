import _Differentiation
extension Float { var f: Float { get { 2 } _modify { yield &self } } }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; y.f = 2; return y }
