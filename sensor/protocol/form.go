package protocol

import "footfall/core/value"

// FormValue is what one field of a form holds. That of a secret field is only a digest.
type FormValue struct {
	// Name may be the field's name in the markup. Caption is then the words before it, if there are any.
	Name, Caption  string
	Value          value.Value
	Hidden, Secret bool
	// Blank says that it shows only a placeholder. Nearby says that it is in the control's region, but not in its form.
	Blank, Nearby bool
	// Place orders the fields as the page does.
	Place int

	// Set is which of the query's Set found it, counting from 1, or 0. The rest go with it.
	Set int
	// Codes are the values behind the names that are chosen.
	Codes []string
	// Drawn says that the app draws it, and may show more or less than was entered.
	Drawn bool
}

// Region is the words of the dialog, form, row or box around a control.
type Region struct {
	Heading, Control string
	Dialog           bool
	Lines            []Line
	// Detached says that the control has been taken off the page.
	Detached bool
}

// Line is one block of visible text. One that is Aside, such as a label or a live region, counts only for its sums of money.
type Line struct {
	Text  string
	Aside bool
}

func readFormValue(v value.Value) FormValue {
	is := func(key string) bool { return v.Get(key).IsTrue() }
	return FormValue{
		Name: v.Get("name").Str(), Caption: v.Get("caption").Str(), Value: v.Get("value"), Hidden: is("hidden"), Secret: is("secret"),
		Blank: is("blank"), Nearby: is("nearby"), Place: v.IntAt("place"),
		Set: v.IntAt("set"), Codes: v.Get("codes").Texts(), Drawn: is("drawn"),
	}
}

func readRegion(v value.Value) *Region {
	if !v.Given() {
		return nil
	}
	return &Region{
		Heading: v.Get("heading").Str(), Control: v.Get("control").Str(), Dialog: v.Get("dialog").IsTrue(), Detached: v.Get("detached").IsTrue(),
		Lines: value.ReadEach(v.Get("lines"), func(v value.Value) Line { return Line{v.Get("text").Str(), v.Get("aside").IsTrue()} }),
	}
}
