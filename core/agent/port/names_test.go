package port

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"footfall/core/tools/coretest/testvalue"
)

func TestADottedNameIsEscapedOnlyIfItMustBe(t *testing.T) {
	for name, want := range map[string]string{
		"shop.whats_here":   "shop.whats_here",
		"my app.whats_here": "_enc_my_u0020app.whats__here",
		"_enc_a.why":        "_enc___enc__a.why",
		"é-1":               "_enc__u00e9-1",
		"😀":                 "_enc__ud83d_ude00",
	} {
		if got := escape(name); got != want {
			t.Errorf("%q became %q, want %q", name, got, want)
		}
	}
}

// awkwardNames often differ only in what a naming loses: punctuation, or the end of a long name.
var awkwardNames = rapid.Map(
	rapid.SliceOfN(rapid.SampledFrom([]string{"a", "_", " ", ".", "é", "😀", "_enc_", "_u0020", "why", strings.Repeat("x", 40)}), 1, 4),
	func(parts []string) string { return strings.Join(parts, "") })

func TestToolNamesAreLegalAndDistinct(t *testing.T) {
	legal := map[Naming]*regexp.Regexp{Dotted: regexp.MustCompile(`^[\w.-]+$`), Portable: regexp.MustCompile(`^[\w-]{1,64}$`)}
	testvalue.Property(t, func(t *rapid.T) {
		n := namer{naming: rapid.SampledFrom([]Naming{Dotted, Portable}).Draw(t, "naming"), graphID: awkwardNames.Draw(t, "graph")}
		var names []string
		for _, id := range rapid.SliceOfNDistinct(awkwardNames, 0, 30, rapid.ID).Draw(t, "journeys") {
			names = append(names, n.journey(id))
		}
		for _, kind := range []string{journeyTool, "whats_here", "why", "do_action", didItWorkTool, "report_gap"} {
			name := n.builtIn(kind)
			if names = append(names, name); n.naming == Portable && !strings.HasSuffix(name, "_"+kind) {
				t.Errorf("%s was altered in %q", kind, name)
			}
		}
		for i, name := range names {
			if !legal[n.naming].MatchString(name) || slices.Index(names, name) != i {
				t.Errorf("%q is illegal or repeated, among %q", name, names)
			}
		}
	})
}

func TestPortableNamesKeepGraphsApart(t *testing.T) {
	long := strings.Repeat("x", 60)
	for _, ids := range [][2]string{{"店", "屋"}, {long + "a", long + "b"}} {
		one, other := namer{naming: Portable, graphID: ids[0]}, namer{naming: Portable, graphID: ids[1]}
		if name := one.builtIn("why"); name == other.builtIn("why") {
			t.Errorf("%q both give %q", ids, name)
		}
	}
}
