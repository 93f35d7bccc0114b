import _Differentiation
func f(_ x: consuming (Float, Float)) -> Float { (copy x).0 }
