package siphash

import "testing"

func TestThePublishedVectors(t *testing.T) {
	key, message := [2]uint64{0x0706050403020100, 0x0f0e0d0c0b0a0908}, "\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e"
	for length, want := range map[int]uint64{0: 0x726fdb47dd0e0e31, 15: 0xa129ca6149be45e5} {
		if got := Sum(key, message[:length]); got != want {
			t.Errorf("%d bytes give %x, want %x", length, got, want)
		}
	}
}
