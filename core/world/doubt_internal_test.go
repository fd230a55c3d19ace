package world

import (
	"testing"

	"footfall/core/value"
)

// origin stands for the app's object that plain data was read from.
type origin struct{ value.Handle }

func TestInputsAreComparedByWhatCanBeReadOfThem(t *testing.T) {
	lent := func(title value.Value) value.Value {
		v := value.Container(value.KindObject, origin{})
		v.Fill([]string{"title"}, []value.Value{title})
		return v
	}
	a, b, hidden := value.String("a"), value.String("b"), value.String(value.Redacted)
	for _, c := range []struct {
		name        string
		prior, next value.Value
		want        bool
	}{
		{"the same data", lent(a), lent(a), true},
		{"other data", lent(a), lent(b), false},
		{"other nested data", lent(lent(a)), lent(lent(b)), false},
		{"a nested secret", lent(lent(hidden)), lent(lent(b)), true},
		{"a nested opaque value", lent(lent(value.Opaque(origin{}))), lent(lent(b)), true},
	} {
		if got := mayBeSame(c.prior, c.next); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestAUseThatLeavesAFieldOutMayRepeatOneThatSetIt(t *testing.T) {
	tea, gin := value.String("tea"), value.String("gin")
	title, note := func(v value.Value) value.Value { return value.Object(value.F("Title", v)) }, value.Object(value.F("Note", gin))
	for _, c := range []struct {
		name        string
		prior, next value.Value
		want        bool
	}{
		{"only the button", title(tea), value.Undefined, true},
		{"only Enter", tea, value.Undefined, true},
		{"another field", title(tea), note, true},
		{"text, then a field", tea, note, true},
		{"another value", title(tea), title(gin), false},
		{"other text", tea, gin, false},
	} {
		if got := mayBeSameForm(c.prior, c.next); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
