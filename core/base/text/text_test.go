package text_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"footfall/core/base/text"
	"footfall/core/tools/coretest/testvalue"
)

// The two halves of "😀", each on its own.
const high, low = "\xed\xa0\xbd", "\xed\xb8\x80"

var units = rapid.SliceOfN(rapid.SampledFrom([]uint16{0, 'a', 0xE9, 0xD7FF, 0xD83D, 0xD83E, 0xDE00, 0xDE01, 0xFFFD, 0xFFFF}), 0, 6)

func TestLengthsAndCutsCountCodeUnits(t *testing.T) {
	for _, c := range []struct {
		s             string
		length, limit int
		cut, clipped  string
	}{
		{"", 0, 0, "", ""},
		{"abc", 3, 3, "abc", "abc"},
		{"abc", 3, 2, "ab", "ab…"},
		{"ééé", 3, 3, "ééé", "ééé"},
		{"a😀b", 4, 3, "a😀", "a😀…"},
		{"a😀b", 4, 2, "a" + high, "a" + high + "…"},
		{low + "a", 2, 1, low, low + "…"},
	} {
		if got := text.Len(c.s); got != c.length {
			t.Errorf("Len(%q) = %d, want %d", c.s, got, c.length)
		}
		if cut, clipped := text.Cut(c.s, c.limit), text.Clip(c.s, c.limit); cut != c.cut || clipped != c.clipped {
			t.Errorf("%q to %d: cut %q and clipped %q, want %q and %q", c.s, c.limit, cut, clipped, c.cut, c.clipped)
		}
	}
}

func TestAnyCodeUnitsSurviveAndCutLikeASlice(t *testing.T) {
	testvalue.Property(t, func(t *rapid.T) {
		want := units.Draw(t, "units")
		s, limit := text.FromUnits(want), rapid.IntRange(0, len(want)).Draw(t, "limit")
		if got := text.AppendUnits(nil, s); !slices.Equal(got, want) || text.Len(s) != len(want) {
			t.Fatalf("came back as %x with length %d", got, text.Len(s))
		}
		if got := text.Cut(s, limit); got != text.FromUnits(want[:limit]) {
			t.Fatalf("cut to %q", got)
		}
	})
}

func TestStringsSortByCodeUnit(t *testing.T) {
	sorted := []string{"", "B", "a", "ab", "é", high, high + "a", "😀", "😁", high + "\uffff", low, "\uffff"}
	for i, a := range sorted {
		for j, b := range sorted {
			if got := text.Compare(a, b); got < 0 != (i < j) || got > 0 != (i > j) {
				t.Errorf("Compare(%q, %q) = %d", a, b, got)
			}
		}
	}
}

func TestAnyTwoStringsCompareLikeTheirCodeUnits(t *testing.T) {
	testvalue.Property(t, func(t *rapid.T) {
		a, b := units.Draw(t, "a"), units.Draw(t, "b")
		if got, want := text.Compare(text.FromUnits(a), text.FromUnits(b)), slices.Compare(a, b); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
	})
}

func TestCleaning(t *testing.T) {
	for _, c := range []struct{ name, got, want string }{
		{"trim takes a byte order mark", text.Trim("\ufeff\u00a0 a b\u2003\n"), "a b"},
		{"trim leaves a next-line control", text.Trim("\u0085a\u200b"), "\u0085a\u200b"},
		{"squash", text.Squash(" a \t\n b\u3000c "), "a b c"},
		{"controls", text.StripControls("\x00a\x1f b\x7f\u0080"), "a b\u0080"},
		{"no controls", text.StripControls("a b"), "a b"},
		{"a lone surrogate survives", text.StripControls(high + "\n"), high},
		{"halves that meet become one character", text.StripControls(high + "\n" + low), "😀"},
		{"none", text.Count(0, "item"), "0 items"},
		{"one", text.Count(1, "item"), "1 item"},
		{"list", text.List([]string{"a", "b"}), `"a", "b"`},
		{"empty list", text.List(nil), "(none)"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, c.got, c.want)
		}
	}
}

func TestNumbersAreWrittenAsJavaScriptDoes(t *testing.T) {
	for want, n := range map[string]float64{
		"0": math.Copysign(0, -1), "-3": -3, "0.1": 0.1, "NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1),
		"100000000000000000000": 1e20, "1e+21": 1e21, "-1.5e+300": -1.5e300, "1152921504606847000": 1 << 60,
		"0.000001": 1e-6, "1e-7": 1e-7, "1.5e-10": 1.5e-10, "5e-324": 5e-324,
	} {
		if got := text.FromNumber(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNumbersAreReadAsJavaScriptDoes(t *testing.T) {
	for s, want := range map[string]float64{
		"": 0, " \n": 0, " 12 ": 12, "+1": 1, "-.5": -0.5, "5.": 5, "1E3": 1000, "010": 10, "0x1F": 31, "0B11": 3, "0o17": 15,
		"Infinity": math.Inf(1), "-Infinity": math.Inf(-1), "1e999": math.Inf(1),
	} {
		if got := text.ToNumber(s); got != want {
			t.Errorf("%q: got %v, want %v", s, got, want)
		}
	}
	for _, s := range []string{"a", "1 2", "1,2", "1_000", "inf", "nan", "0x", "-0x1", "0b2", "0x1p3", "1e", ".", "--1", "5n"} {
		if got := text.ToNumber(s); !math.IsNaN(got) {
			t.Errorf("%q: got %v, want NaN", s, got)
		}
	}
}

func TestNearestWord(t *testing.T) {
	known := []string{"does", "when", "goTo", "writes", "reads", "roads"}
	for word, want := range map[string]string{"write": "writes", "goto": "goTo", "dose": "does", "rxads": "reads", "road": "roads", "": "does"} {
		if got := text.Nearest(word, known); got != want {
			t.Errorf("%q: got %q, want %q", word, got, want)
		}
	}
}

func TestASlipIsAFewEditsAway(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"confrim", "confirm"}: true, {"GOTO", "goTo"}: true, {"wehn", "when"}: true, {"wen", "when"}: true,
		{"note", "role"}: false, {"comment", "confirm"}: false,
	} {
		if got := text.IsSlip(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %v", pair, got)
		}
	}
}
