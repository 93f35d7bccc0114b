import _Differentiation
import lib
do { let d = gradient(at: S(p: 5), of: { (x: S) -> Float in h(x) }); print(d.p) }  // expected: 1.0
