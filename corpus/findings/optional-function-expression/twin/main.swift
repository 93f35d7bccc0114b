import _Differentiation
func f(_ x: Float) -> Float { 2 }
func wrap<T>(_ x: T) -> T? { Optional<T>.some(x) }
func g() { _ = wrap(f as @differentiable(reverse) (Float) -> Float) }
