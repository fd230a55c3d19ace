package jsontext_test

import (
	"encoding/json"
	"testing"
	"unicode/utf8"

	"footfall/core/value/jsontext"
)

func FuzzOnlyJSONIsRead(f *testing.F) {
	for _, seed := range []string{`{"a": [1, -2.5e3, true, null], "b": "\u00e9\n"}`, `[01]`, `"\ud800"`, `{"a": 1,}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, given string) {
		if _, err := jsontext.Parse(given); err == nil && !json.Valid([]byte(given)) {
			t.Errorf("%q was read", given)
		}
		back, err := jsontext.Parse(string(jsontext.AppendString(nil, given)))
		if utf8.ValidString(given) && (err != nil || back.Str() != given) {
			t.Errorf("%q came back as %q, %v", given, back.Str(), err)
		}
	})
}
