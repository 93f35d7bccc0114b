class A { subscript(x: sending Float) -> Float { 1 } }
