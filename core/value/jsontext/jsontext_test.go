package jsontext_test

import (
	"encoding/json"
	"strings"
	"testing"

	"footfall/core/base/text"
	"footfall/core/tools/coretest/testvalue"
	"footfall/core/value/jsontext"
)

func TestParseReadsJSONInItsOwnOrder(t *testing.T) {
	for source, want := range map[string]string{
		`{"b": 1, "a": [true, false, null], "": {}}`: `{b: 1, a: [true, false, null], '': {}}`,
		" \t\r\n[ ] ":                        `[]`,
		`[0, -2, 1.5, 1e3, 2E-1]`:            `[0, -2, 1.5, 1000, 0.2]`,
		`[999999999999999, 1e21]`:            `[999999999999999, 1000000000000000000000]`,
		`12345678901234567890`:               `12345678901234567890`,
		`["é😀", "\u00e9\ud83d\ude00", "\/"]`: `['é😀', 'é😀', '/']`,
	} {
		got, err := jsontext.Parse(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
		}
		testvalue.Want(t, source, got, want)
	}
}

func TestAFaultIsNamedWithItsPlace(t *testing.T) {
	for source, parts := range map[string][]string{
		``:                       {"cut off", "line 1, column 1"},
		`{"a": [1`:               {"cut off"},
		`"open`:                  {"cut off"},
		`"open\`:                 {"cut off"},
		"{\n  \"é\": 1,\n}":      {"trailing comma", "line 2, column 9"},
		`[1,]`:                   {"trailing comma"},
		`[1 2]`:                  {"a comma", `"2]"`},
		`{a: 1}`:                 {"double quotes"},
		`{"a" 1}`:                {`":"`},
		`{"a": 1, "a": 2}`:       {`"a"`, "second time"},
		`[1] // one`:             {"comments"},
		`[1] [2]`:                {"the end of the text"},
		`<!doctype html>`:        {"a value", "<!doctype"},
		`[tru]`:                  {"a value"},
		`[1e]`:                   {"a value"},
		`"C:\dir"`:               {"backslash"},
		`"\u12"`:                 {"backslash"},
		strings.Repeat("[", 300): {"256 deep"},
	} {
		if _, err := jsontext.Parse(source); err == nil {
			t.Errorf("%s is accepted", source)
		} else {
			testvalue.WantMention(t, source, err.Error(), parts...)
		}
	}
}

func TestAnyStringIsWrittenAsJSONAndReadBack(t *testing.T) {
	for _, units := range [][]uint16{
		{}, {'a', '"', '\\', '/'}, {0, 0x1F, '\n', '\t', 0x7F}, {0xE9, 0xD7FF, 0xFFFF}, {0xD83D, 0xDE00}, {0xD83D}, {0xDE00, 0xD83D, 'x'},
	} {
		s := text.FromUnits(units)
		written := string(jsontext.AppendString(nil, s))
		if got, err := jsontext.Parse(written); err != nil || got.Str() != s {
			t.Errorf("%s reads as %q, %v", written, got.Str(), err)
		}
		if !json.Valid([]byte(written)) || strings.ToValidUTF8(written, "") != written {
			t.Errorf("%q is not JSON in UTF-8", written)
		}
	}
}

func TestSkipLeavesAValueForLater(t *testing.T) {
	in, later := jsontext.Scan(`{"a": [1, {"]": "}\""}], "b": 7}`), map[string]jsontext.Scanner{}
	in.Fields(func(key string) { later[key] = in.Skip() })
	if b := later["b"]; in.End() != nil || len(later) != 2 || b.Number() != 7 {
		t.Errorf("found %v, %v", later, in.Err())
	}
	cut := jsontext.Scan(`[[1]`)
	cut.Skip()
	if cut.Err() == nil {
		t.Error("a list that never ends is skipped")
	}
}

func TestItemGivesTheFirstByteOfEach(t *testing.T) {
	for source, want := range map[string]string{`[1,2]`: "12", `[ 1 , 2 ] `: "12", `[]`: "", `[1,]`: "1!", `[1 2]`: "1!", `[1`: "1!"} {
		in, got := jsontext.Scan(source), ""
		in.Need('[')
		for next := in.Item(true); next != ']'; next = in.Item(false) {
			got += string(next)
			in.Step()
		}
		in.Need(']')
		if in.End() != nil {
			got += "!"
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}
