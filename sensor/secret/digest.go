package secret

import "math/bits"

// digest is SipHash-2-4, which tells nothing of a text to whoever lacks the key. The standard library's hashes are too large for the wasm.
func digest(key [2]uint64, text string) uint64 {
	a, b, c, d := key[0]^0x736f6d6570736575, key[1]^0x646f72616e646f6d, key[0]^0x6c7967656e657261, key[1]^0x7465646279746573
	mix := func(rounds int) {
		for range rounds {
			a, c = a+b, c+d
			b, d = bits.RotateLeft64(b, 13)^a, bits.RotateLeft64(d, 16)^c
			a, c = bits.RotateLeft64(a, 32)+d, c+b
			b, d = bits.RotateLeft64(b, 17)^c, bits.RotateLeft64(d, 21)^a
			c = bits.RotateLeft64(c, 32)
		}
	}
	for at := 0; at <= len(text); at += 8 {
		var word uint64
		for i := at; i < min(at+8, len(text)); i++ {
			word |= uint64(text[i]) << (8 * (i - at))
		}
		if at+8 > len(text) {
			word |= uint64(len(text)) << 56
		}
		d ^= word
		mix(2)
		a ^= word
	}
	c ^= 0xff
	mix(4)
	return a ^ b ^ c ^ d
}
