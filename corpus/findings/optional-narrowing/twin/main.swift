import _Differentiation
class C: Differentiable { @differentiable(reverse) var p: Float; init(p: Float) { self.p = p } }
func f(_ x: C?) -> Float { 2 }
func wrap<T: Differentiable>(_ x: T) -> T? { x }
do { let d = gradient(at: C(p: 4), of: { (x: C) -> Float in f(wrap(x)) }); print(d.p) }  // expected: 0.0
