package approval

import (
	"slices"

	"footfall/core/value"
)

// Words is what will be sent, as the page puts it.
type Words struct {
	Record, Control     string
	Text                []string
	Sums, Fields, Shows []Entry
	// Unopened says that the control has yet to be brought up, so that Text and Sums are from around its opener.
	Unopened bool
	// Gone says that the control is not on the page at all.
	Gone bool
}

// Entry is a labelled value.
type Entry struct {
	Label string
	Value value.Value
	// Key is set if the input gives the value. Own marks the action's own control.
	Key           string
	Own           bool
	Secret, Blank bool
	// Differs says that the field does not hold the input now.
	Differs bool
}

// Print stands for all but the input and the readings, which are bound already.
func (w *Words) Print() value.Print {
	return value.Whole.Print(value.Array(value.String(w.Record), value.String(w.Control), value.Strings(w.Text), entries(w.Sums, "amount"), entries(w.others(), "value")))
}

func (w *Words) others() []Entry {
	return slices.DeleteFunc(slices.Clone(w.Fields), func(e Entry) bool { return e.Key != "" })
}

// Keeps reports whether a form that has been filled in is still what its card said, but for the fields that the input set.
func (w *Words) Keeps(card *Words) bool {
	sameValue := func(a, b Entry) bool { return value.Equal(a.Value, b.Value) }
	if card.Unopened {
		// What the opener has covered cannot be compared, but nothing new may have come with it.
		known := slices.Concat(card.Sums, card.Shows)
		newSum := func(sum Entry) bool {
			return !slices.ContainsFunc(known, func(e Entry) bool { return sameValue(e, sum) })
		}
		return !slices.ContainsFunc(w.Sums, newSum) && within(w.others(), card.others()) &&
			slices.EqualFunc(w.Shows, card.Shows, func(now, then Entry) bool { return now.Blank || sameValue(now, then) })
	}
	return slices.EqualFunc(w.Sums, card.Sums, sameValue) && slices.EqualFunc(w.Shows, card.Shows, sameValue) &&
		within(w.others(), card.others()) && within(card.others(), w.others())
}

// within reports whether each field that holds something is among others. Labels are not compared, since hints get into them.
func within(fields, others []Entry) bool {
	if len(fields) == len(others) {
		return slices.EqualFunc(fields, others, func(a, b Entry) bool { return a.Blank && b.Blank || value.Equal(a.Value, b.Value) })
	}
	return !slices.ContainsFunc(fields, func(f Entry) bool {
		return !f.Blank && !slices.ContainsFunc(others, func(other Entry) bool { return other.Label == f.Label && value.Equal(other.Value, f.Value) })
	})
}

// shown gives the words for the receipts. input is the one for display, so that it is cut and redacted here as it is there.
func (w *Words) shown(input value.Value, again bool) value.Value {
	if w == nil {
		return value.Undefined
	}
	fields := slices.Clone(w.Fields)
	for i := range fields {
		f := &fields[i]
		switch {
		case f.Secret && f.Blank:
			f.Value = value.String("")
		case f.Secret:
			f.Value = value.String(value.Redacted)
		case f.Key != "" && input.IsObject():
			f.Value = input.Get(f.Key)
		case f.Key != "":
			f.Value = input
		}
		f.Secret = f.Secret || f.Value.Is(value.Redacted)
	}
	return value.Sparse(
		value.TextField("record", w.Record), value.TextField("control", w.Control), value.F("text", value.Strings(w.Text)),
		value.F("sums", entries(w.Sums, "amount")), value.F("fields", entries(fields, "value")), value.F("shows", entries(w.Shows, "value")),
		value.FlagField("again", again),
	)
}

func entries(list []Entry, valueKey string) value.Value {
	items := make([]value.Value, len(list))
	for i, e := range list {
		items[i] = value.Sparse(
			value.F("label", value.String(e.Label)), value.F(valueKey, e.Value), value.TextField("key", e.Key), value.FlagField("secret", e.Secret),
		)
	}
	return value.Array(items...)
}
