package approval

import (
	"slices"
	"testing"

	"footfall/core/value"
)

func TestACardFoldsOnlyEmptyFieldsAndLongTextAndSaysNothingTwice(t *testing.T) {
	field := func(label, held string, more ...value.Field) value.Value {
		return value.Object(append(more, value.F("label", value.String(label)), value.F("value", value.String(held)))...)
	}
	card := (&Receipts{InWords: value.Object(
		value.F("record", value.String("Order 7")), value.F("control", value.String("Pay")),
		value.F("sums", value.Array(value.Object(value.F("label", value.String("Total")), value.F("amount", value.String("$24"))))),
		value.F("shows", value.Array(field("title", "Order 7"), field("customer", "Ada"))),
		value.F("fields", value.Array(
			field("Quantity", "2"), field("Note", "", value.F("key", value.String("note"))), field("Coupon", ""),
			field("PIN", value.Redacted, value.F("secret", value.Bool(true))),
		)),
		value.F("text", value.Strings([]string{"Order 7", "Total: $24", "Order 7 · Ada", "Quantity * Pay", "Total $240", "Order 72", "c", "d", "e", "f", "g"})),
	)}).Card()
	for part, want := range map[string][]string{
		"entered": {"Note"}, "kept": {"Quantity", "PIN"}, "empty": {"Coupon"}, "shows": {"customer"},
		"lines": {"Total $240", "Order 72", "c", "d", "e", "f"}, "moreLines": {"g"},
	} {
		var got []string
		for _, item := range card.Get(part).Items() {
			got = append(got, item.Str()+item.Get("label").Str())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", part, got, want)
		}
	}
}
