import _Differentiation
enum E { case p(Int); case q(Int) }
func f(_ x: borrowing Float, _ y: @escaping @differentiable(reverse) (Float) -> Float, _ z: [Float]) -> [Float] { switch E.p(1) { case .p(let a): return z; case .q(let b): return z.differentiableMap(y) } }
