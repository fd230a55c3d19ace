// Package sha256 is the hash of FIPS 180-4. The standard library's would bring the os package and several ciphers into the wasm.
package sha256

import (
	"math"
	"math/bits"
)

// constants returns the first state and the rounds' constants, which are fractions of the roots of the first primes.
func constants() (state [8]uint32, rounds [64]uint32) {
	fraction := func(root float64) uint32 { return uint32(uint64(root * (1 << 32))) }
	for n, found := 2, 0; found < len(rounds); n++ {
		divisor := 2
		for n%divisor != 0 {
			divisor++
		}
		if divisor < n {
			continue
		}
		if found < len(state) {
			state[found] = fraction(math.Sqrt(float64(n)))
		}
		rounds[found] = fraction(math.Cbrt(float64(n)))
		found++
	}
	return state, rounds
}

// Hex returns the hash of some bytes in lower-case hexadecimal.
func Hex(data []byte) string {
	state, rounds := constants()
	whole := len(data) &^ 63
	tail := append(append([]byte{}, data[whole:]...), 0x80)
	for len(tail)%64 != 56 {
		tail = append(tail, 0)
	}
	for shift := 56; shift >= 0; shift -= 8 {
		tail = append(tail, byte(uint64(len(data))*8>>shift))
	}
	for _, part := range [][]byte{data[:whole], tail} {
		for ; len(part) > 0; part = part[64:] {
			compress(&state, &rounds, (*[64]byte)(part))
		}
	}
	hex := make([]byte, 64)
	for i := range hex {
		hex[i] = "0123456789abcdef"[state[i/8]>>(28-i%8*4)&15]
	}
	return string(hex)
}

func compress(state *[8]uint32, rounds *[64]uint32, block *[64]byte) {
	rotate := bits.RotateLeft32
	var w [64]uint32
	for i := range 16 {
		w[i] = uint32(block[4*i])<<24 | uint32(block[4*i+1])<<16 | uint32(block[4*i+2])<<8 | uint32(block[4*i+3])
	}
	for i := 16; i < 64; i++ {
		x, y := w[i-15], w[i-2]
		w[i] = w[i-16] + (rotate(x, -7) ^ rotate(x, -18) ^ x>>3) + w[i-7] + (rotate(y, -17) ^ rotate(y, -19) ^ y>>10)
	}
	a, b, c, d, e, f, g, h := state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]
	for i := range 64 {
		t1 := h + (rotate(e, -6) ^ rotate(e, -11) ^ rotate(e, -25)) + (e&f ^ ^e&g) + rounds[i] + w[i]
		t2 := (rotate(a, -2) ^ rotate(a, -13) ^ rotate(a, -22)) + (a&b ^ a&c ^ b&c)
		a, b, c, d, e, f, g, h = t1+t2, a, b, c, d+t1, e, f, g
	}
	for i, word := range [...]uint32{a, b, c, d, e, f, g, h} {
		state[i] += word
	}
}
