package protocol

import "footfall/core/value"

// Field is what the driver needs to know of a control to give it a value, and to see that it has taken it.
type Field struct {
	// MaxLength is the most characters that it takes, or 0. Length is how many it holds, which is told of a secret too.
	MaxLength, Length int
	// OneLine says that it takes no line break.
	OneLine bool
	// Hint is its placeholder, and Around the text beside it, where chips would be.
	Hint, Around string
	// Code is set on a code editor. Lines are those that it has drawn, which Undrawn says may be out of date.
	Code, Undrawn bool
	Lines         []string
	// Now, Min and Max are those of a slider or spin button that the app draws, where it gives them.
	Now, Min, Max value.Value
	// Parts are the boxes that it wraps, or that it is the first of.
	Parts []Part
	// Behind is the value of the hidden input for which it stands, if there is one.
	Behind value.Value
	// Month comes with a query's Day: it stands for the one that the calendar shows. IsDay says that this is the day's own cell.
	Month string
	IsDay bool
}

// Part is one box of a segmented field.
type Part struct {
	MaxLength int
	// Hint is all that says what it is for.
	Hint string
}

func readField(v value.Value) Field {
	return Field{
		MaxLength: v.IntAt("maxLength"), Length: v.IntAt("length"), OneLine: v.Get("oneLine").IsTrue(),
		Hint: v.Get("hint").Str(), Around: v.Get("around").Str(),
		Code: v.Get("lines").Given(), Undrawn: v.Get("undrawn").IsTrue(), Lines: v.Get("lines").Texts(),
		Now: v.Get("now"), Min: v.Get("min"), Max: v.Get("max"), Behind: v.Get("behind"),
		Month: v.Get("month").Str(), IsDay: v.Get("isDay").IsTrue(),
		Parts: value.ReadEach(v.Get("parts"), func(v value.Value) Part { return Part{v.IntAt("maxLength"), v.Get("hint").Str()} }),
	}
}
