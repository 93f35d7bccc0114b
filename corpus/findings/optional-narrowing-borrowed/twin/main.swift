import _Differentiation
func f(_ x: [Float]?) -> Float { 2 }
func wrap<T: Differentiable>(_ x: T) -> T? { x }
let narrowed: @differentiable(reverse) ([Float]) -> Float = { f(wrap($0)) }
