package port

import (
	"slices"

	"footfall/core/value"
)

// saidOnce shortens the receipts of a use: the fields that it sets are under willUse alone, and the others under inWords.
func saidOnce(receipts value.Value) value.Value {
	input, words := receipts.Get("willUse").Get("input"), receipts.Get("inWords")
	others := slices.DeleteFunc(slices.Clone(words.Get("fields").Items()), func(field value.Value) bool {
		return field.Get("key").Given() && input.IsPlainObject() && input.Owns(field.Get("key").Str())
	})
	r := resultOf(receipts)
	r.remove("because", "recentSteps")
	if page := receipts.Get("onPage"); page.Given() {
		r.set("onPage", withoutEmpty(page.Pick("address", "shows").Defined()))
	}
	if words.Given() {
		short := resultOf(words)
		short.set("fields", value.Array(others...))
		r.set("inWords", withoutEmpty(value.Of(short)))
	}
	return value.Of(r)
}

func withoutEmpty(parts value.Value) value.Value {
	return parts.Select(func(_ string, part value.Value) bool { return part.IsPrimitive() || len(part.Items()) > 0 })
}
