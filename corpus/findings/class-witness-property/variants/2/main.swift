import _Differentiation
protocol P { @differentiable(reverse) subscript(f x: Float) -> Float { get } }
extension Float: P { subscript(f x: Float) -> Float { 2 } }
