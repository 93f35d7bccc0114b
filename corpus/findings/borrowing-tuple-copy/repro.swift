// swiftc repro.swift && ./repro
// Expected output: 2.0
// Actual: SILGen crashes; with assertions, "creating rvalue with wrong number of pre-exploded elements"

func second(_ pair: borrowing (Float, Float)) -> Float {
  (copy pair).1
}

print(second((1, 2)))
