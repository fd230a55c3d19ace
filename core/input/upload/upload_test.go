package upload

import (
	"strings"
	"testing"

	"footfall/core/value"
	"footfall/core/value/jsontext"
)

func parse(t *testing.T, json string) value.Value {
	t.Helper()
	v, err := jsontext.Parse(json)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestFilesAreReadOrTheirFaultIsNamed(t *testing.T) {
	for _, c := range []struct{ given, want string }{
		{`{"name": "a.TXT", "text": "é"}`, "a.TXT text/plain é;"},
		{`{"name": "png", "text": ""}`, "png  ;"},
		{`[{"name": "a", "type": "x/y", "base64": "aGk="}, {"name": "b.jpg", "base64": "aGk"}]`, "a x/y hi;b.jpg image/jpeg hi;"},
		{`{"name": "a", "text": "12345678"}`, "a  12345678;"},
		{`[{"name": "a", "text": "1234567"}, {"name": "b", "base64": "aGk="}]`, "over the limit"},
		{`[]`, "1 to 100"},
		{`"a.txt"`, "needs its content"},
		{`{"path": "a.txt"}`, "needs its content"},
		{`{"text": "a"}`, `needs a "name"`},
		{`{"name": "../a", "text": "a"}`, `needs a "name"`},
		{`{"name": "a", "type": 1, "text": "a"}`, "media type"},
		{`{"name": "a", "text": "a", "base64": "aGk="}`, "one string"},
		{`{"name": "a", "text": 1}`, "one string"},
		{`{"name": "a", "base64": "data:,a"}`, "not Base64"},
	} {
		files, _, err := Read(parse(t, c.given), 8)
		got := ""
		for _, f := range files {
			got += f.Name + " " + f.Type + " " + string(f.Data) + ";"
		}
		if err == nil && got != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.given, got, err, c.want)
		}
	}
}

func TestADescriptionHasNoContent(t *testing.T) {
	const abc = `{"name": "a", "size": 3, "digest": "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}`
	for _, c := range []struct{ given, want string }{
		{`{"name": "a", "text": "abc"}`, abc},
		{`[{"name": "a", "base64": "YWJj", "size": 1, "digest": "forged"}]`, "[" + abc + "]"},
		{abc, abc},
		{`{"name": "a", "base64": "!"}`, `{"name": "a"}`},
	} {
		if got := Describe(parse(t, c.given)); !value.Equal(got, parse(t, c.want)) {
			t.Errorf("%s: got %s", c.given, got.Literal())
		}
	}
}
