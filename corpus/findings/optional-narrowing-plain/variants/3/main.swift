import _Differentiation
extension Float { var f: Float { get { 2 } set { _ = g as (@differentiable(reverse) (Float) -> Float)? } } }
func g(_ x: Float?) -> Float { 2 }
