import _Differentiation
extension Float { var f: Float { get { 2 } set { self = newValue } } }
@differentiable(reverse) func g(_ x: Float) -> Float { var y = x; y.f = 2; return y }
