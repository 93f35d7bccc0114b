import _Differentiation
func f(_ x: consuming (Float, Float)) -> Float { 3 * (copy x).1 }
