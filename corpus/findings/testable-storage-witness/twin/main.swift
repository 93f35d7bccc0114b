import _Differentiation
protocol P { @differentiable(reverse) subscript(f x: Float) -> Float { get } }
extension Float: P { @differentiable(reverse, wrt: x) subscript(f x: Float) -> Float { 2 } }
