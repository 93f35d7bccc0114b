import _Differentiation
func f<T: Differentiable>(_ x: T, _ y: Float) -> T { x }
func k<T: Differentiable>(_ x: [Float], _ y: T, _ z: @escaping @differentiable(reverse) (T, Float) -> T) -> T { x.differentiableReduce(y, z) }
func g<T: Differentiable, U: Differentiable>(_ x: T, _ y: U) -> T { k([2], x, f) }
@differentiable(reverse) func h<T: Differentiable>(_ x: T) -> T { k([2], x, g) }
