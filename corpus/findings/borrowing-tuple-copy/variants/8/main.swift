import _Differentiation
func f<T: Differentiable>(_ x: consuming (T, T)) -> T { (copy x).0 }
