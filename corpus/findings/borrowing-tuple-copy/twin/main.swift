import _Differentiation
func f(_ x: (Float, Float)) -> Float { x.1 }
