import _Differentiation
extension Float { subscript(f x: Float) -> Float { get { 2 + 2 } _modify { yield &self } } }
@differentiable(reverse) func g(_ x: Float) -> Float { var y: Float = 2; y[f: x] = 2; return y }
