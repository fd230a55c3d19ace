package drive

import (
	"strings"
	"testing"

	"footfall/core/value"
)

func TestTextThatKeysCannotCarryIsPasted(t *testing.T) {
	for text, want := range map[string]bool{
		"":                                    false,
		"Ada Lovelace":                        false,
		strings.Repeat("é", mostKeystrokes):   false,
		strings.Repeat("e", mostKeystrokes+1): true,
		"two\nlines":                          true,
		"two\tcolumns":                        true,
	} {
		if got := value.Of(typing(text)).Get("paste").IsTrue(); got != want {
			t.Errorf("%q: pasted: %v, want %v", text, got, want)
		}
	}
}
