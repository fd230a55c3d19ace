package sha256

import (
	standard "crypto/sha256"
	"fmt"
	"testing"
)

func TestItAgreesWithTheStandardLibraryAtEveryLength(t *testing.T) {
	var data []byte
	for length := range 300 {
		if got, want := Hex(data), fmt.Sprintf("%x", standard.Sum256(data)); got != want {
			t.Fatalf("%d bytes: got %s, want %s", length, got, want)
		}
		data = append(data, byte(length*37))
	}
}
