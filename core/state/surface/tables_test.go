package surface_test

import (
	"slices"
	"testing"

	"footfall/core/state/surface"
	"footfall/core/tools/coretest/testvalue"
)

func TestPresenceCountsMountsAndCardsApart(t *testing.T) {
	var p surface.Presence
	want := func(when, fingerprint string, hasCard, hasAny bool) {
		t.Helper()
		if got, card := p.Fingerprint(), p.HasInstance("list", "1"); got != fingerprint || card != hasCard || p.Any() != hasAny {
			t.Errorf("%s: got %q card=%v any=%v, want %q card=%v any=%v", when, got, card, p.Any(), fingerprint, hasCard, hasAny)
		}
	}
	want("at first", "::", false, false)

	first, second, other, card := p.Open("b", nil), p.Open("b", nil), p.Open("a", nil), p.Open("list", new("1"))
	p.SetVisible("b", true)
	p.SetVisible("a", false)
	want("with all open", "a|b::a=0|b=1", true, true)

	first()
	first()
	want("with one of two mounts released twice", "a|b::a=0|b=1", true, true)

	second()
	other()
	want("with only a card left", "::", true, true)

	card()
	want("with nothing left", "::", false, false)
}

func TestAReplacedBindingKeepsItsPlaceAndLeavesItsGroup(t *testing.T) {
	var r surface.Registry
	for _, key := range []string{"a", "b"} {
		if warning := r.Register(&surface.Binding{Key: key, Group: "old"}); warning != "" {
			t.Errorf("binding %s: %s", key, warning)
		}
	}
	testvalue.WantMention(t, "rebinding", r.Register(&surface.Binding{Key: "a", Group: "new"}), `"a"`, `"old"`, `"new"`)
	if all := r.All(); len(all) != 2 || all[0].Group != "new" {
		t.Errorf("the bindings are %+v, want the new one first of two", all)
	}
	if removed := r.UnregisterGroup("old"); !slices.Equal(removed, []string{"b"}) {
		t.Errorf("the old group gave up %v, want only b", removed)
	}
	r.UnregisterGroup("new")
	if r.Any() {
		t.Error("the replaced binding came back")
	}
}
