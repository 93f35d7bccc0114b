import _Differentiation
func f(_ x: @escaping @differentiable(reverse) (Float) -> Float) -> Float { 2 }
func g(_ x: Float?) -> Float { 2 }
func h() -> Float { f(g) }
