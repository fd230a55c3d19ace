package value

import (
	"strings"

	"footfall/core/base/ledger"
)

// Writer receives data piece by piece, so that a row can reach the host without first being built as a Value.
type Writer interface {
	// Key names the next value in an open object.
	Key(name string) Writer
	String(s string)
	Number(n float64)
	Int(n int)
	Bool(b bool)
	Value(v Value)
	// Constant writes authored data that the receiver must not be able to change.
	Constant(v Value)
	// Object and Array open a container, which End closes.
	Object()
	Array()
	End()
	// Row opens an object whose first values come without Key, under these names, separated by spaces.
	// It is for the rows that are written most, since the host can build it in one step.
	Row(names string)
	// Numbered writes the string "name#n".
	Numbered(name string, n int)
}

// Encoder is anything that has a public shape.
type Encoder interface{ Encode(w Writer) }

// EncoderFunc adapts a function to Encoder.
type EncoderFunc func(w Writer)

// Encode calls f.
func (f EncoderFunc) Encode(w Writer) { f(w) }

// Encode writes v.
func (v Value) Encode(w Writer) { w.Value(v) }

// WriteStrings writes an array of strings.
func WriteStrings[S ~string](w Writer, list []S) {
	w.Array()
	for _, s := range list {
		w.String(string(s))
	}
	w.End()
}

// WriteAll writes an array of rows.
func WriteAll[E Encoder](w Writer, rows []E) {
	w.Array()
	for _, row := range rows {
		row.Encode(w)
	}
	w.End()
}

// All makes one Encoder of a list of rows.
func All[E Encoder](rows []E) Encoder { return EncoderFunc(func(w Writer) { WriteAll(w, rows) }) }

// PutText writes a field unless it is empty.
func PutText[S ~string](w Writer, key string, s S) {
	if s != "" {
		w.Key(key).String(string(s))
	}
}

// PutGiven writes a field unless it is nil. An empty string is written.
func PutGiven(w Writer, key string, s *string) {
	if s != nil {
		w.Key(key).String(*s)
	}
}

// PutFlag writes a field that is either true or absent.
func PutFlag(w Writer, key string, set bool) {
	if set {
		w.Key(key).Bool(true)
	}
}

// PutValue writes a field unless it is undefined.
func PutValue(w Writer, key string, v Value) {
	if v.Given() {
		w.Key(key).Value(v)
	}
}

// PutStrings writes a field unless the list is nil. An empty list is written.
func PutStrings[S ~string](w Writer, key string, list []S) {
	if list != nil {
		WriteStrings(w.Key(key), list)
	}
}

// PutAll writes a field unless the list is nil. An empty list is written.
func PutAll[E Encoder](w Writer, key string, rows []E) {
	if rows != nil {
		WriteAll(w.Key(key), rows)
	}
}

// Of builds the public shape of a row.
func Of(row Encoder) Value {
	b := &builder{open: []Value{Array()}}
	row.Encode(b)
	return b.open[0].node().items[0]
}

type builder struct{ open []Value }

func (b *builder) top() *Node { return b.open[len(b.open)-1].node() }

func (b *builder) Key(name string) Writer {
	b.top().keys = append(b.top().keys, name)
	return b
}

func (b *builder) Value(v Value)    { b.top().items = append(b.top().items, v) }
func (b *builder) Constant(v Value) { b.Value(v) }
func (b *builder) String(s string)  { b.Value(String(s)) }
func (b *builder) Number(n float64) { b.Value(Number(n)) }
func (b *builder) Int(n int)        { b.Value(Int(n)) }
func (b *builder) Bool(v bool)      { b.Value(Bool(v)) }
func (b *builder) Object()          { b.begin(KindObject) }
func (b *builder) Array()           { b.begin(KindArray) }
func (b *builder) End()             { b.open = b.open[:len(b.open)-1] }

func (b *builder) Numbered(name string, n int) { b.String(ledger.ID(name, n)) }

func (b *builder) Row(names string) {
	b.begin(KindObject)
	b.top().keys = strings.Split(names, " ")
}

func (b *builder) begin(kind Kind) {
	container := Container(kind, nil)
	b.Value(container)
	b.open = append(b.open, container)
}
