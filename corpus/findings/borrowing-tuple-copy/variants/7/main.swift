import _Differentiation
func f(_ x: Float, _ y: consuming (Float, Float)) { let (z, a) = (x, (copy y).0) }
