// swiftc -emit-ir -g repro.swift
// Expected in the output: $sS2fIegTyd_D
// Actual: 6.0.3 writes $sS2fIegyTd_D, where the 'T' belongs to the parameter

func schedule(_ work: @escaping (Float) -> sending Float) {}
