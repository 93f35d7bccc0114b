import _Differentiation
func f(_ x: Float) -> Float { 2 }
func g() { _ = Optional<@differentiable(reverse) (Float) -> Float>.some(f) }
