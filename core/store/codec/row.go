// Package codec stores rows as compact JSON. An owner lists a row's columns once, in a function that
// serves both to write and to read it, so the two cannot drift apart.
//
// A row is an array. Whatever is empty is 0, and zeros at the end are left out, so a column can be
// added without a new format. A text or a list of texts that repeats the one above it is 1.
package codec

import (
	"math"
	"slices"
	"strconv"

	"footfall/core/base/text"
	"footfall/core/value/jsontext"
)

// Row is a place in the text being written or read. Its methods take the address of a column's field.
type Row struct {
	// Longest is the most bytes that one value may take when it is written.
	Longest int
	// LeftOut says what the last value was that could not be written, or is "".
	LeftOut string

	// in is nil while writing.
	in  *jsontext.Scanner
	out []byte
	// first is set until the open array has a column. zeros counts those that are not written yet.
	first bool
	zeros int
	// next is the first byte of the column being read, or "]" past the last.
	next byte
	data reader
	// above holds the texts of the row before, and texts counts those of this one. The same goes for lists of texts.
	above        []string
	listsAbove   [][]string
	texts, lists int
}

// Writer appends to out.
func Writer(out []byte) *Row { return &Row{out: out, first: true, Longest: 32 << 20} }

// Reader reads what comes next.
func Reader(in *jsontext.Scanner) *Row { return &Row{in: in, first: true, data: reader{in: in}} }

// Reading tells a function which of its two jobs it is doing.
func (c *Row) Reading() bool { return c.in != nil }

// Bytes returns what has been written.
func (c *Row) Bytes() []byte { return c.out }

// Check stops the reading if what was read makes no sense, and reports whether all is well so far.
func (c *Row) Check(sound bool, problem string) bool {
	if c.in != nil && !sound {
		c.in.Fail(problem)
	}
	return c.in == nil || c.in.Err() == nil
}

// column moves on to the next column, and reports whether there is anything in it. given counts only when writing.
func (c *Row) column(given bool) bool {
	if c.in != nil {
		c.next, c.first = c.in.Item(c.first), false
		if c.next == '0' {
			c.in.Step()
			return false
		}
		return c.next != ']'
	}
	if !given {
		c.zeros++
		return false
	}
	for ; c.zeros >= 0; c.zeros-- {
		if !c.first {
			c.out = append(c.out, ',')
		}
		c.first = false
		if c.zeros > 0 {
			c.out = append(c.out, '0')
		}
	}
	c.zeros = 0
	return true
}

// Open starts a column that has columns of its own, and reports whether it is there. If so, Close must follow.
func (c *Row) Open(given bool) bool {
	if !c.column(given) {
		return false
	}
	c.first = true
	if c.in != nil {
		c.in.Need('[')
	} else {
		c.out = append(c.out, '[')
	}
	return true
}

// Close ends what Open started.
func (c *Row) Close() {
	c.first, c.zeros = false, 0
	if c.in != nil {
		c.in.Need(']')
	} else {
		c.out = append(c.out, ']')
	}
}

// More reports whether a list that is being read has another item.
func (c *Row) More() bool { return c.in.Peek() != ']' && c.in.Err() == nil }

// Ended reports whether a row that is being read has no more columns, so that its owner can skip the rest.
func (c *Row) Ended() bool { return c.in != nil && c.in.Peek() == ']' }

// NextRow makes the texts that follow count as a new row's.
func (c *Row) NextRow() { c.texts, c.lists = 0, 0 }

// Group is a column with columns of its own.
func (c *Row) Group(columns func(*Row)) {
	if c.Check(c.Open(true), "a part is missing") {
		columns(c)
		c.Close()
	}
}

// Text is a string.
func (c *Row) Text(s *string) {
	c.texts++
	if c.texts > len(c.above) {
		c.above = append(c.above, "")
	}
	above := &c.above[c.texts-1]
	switch {
	case !c.column(*s != ""):
		return
	case c.next == '1':
		c.in.Step()
		*s = *above
		return
	case c.in == nil && *s == *above:
		c.out = append(c.out, '1')
	default:
		c.string(s)
	}
	*above = *s
}

func (c *Row) string(s *string) {
	if c.in != nil {
		*s = c.in.String()
	} else {
		c.out = jsontext.AppendString(c.out, *s)
	}
}

// GivenText is a string that may be absent.
func (c *Row) GivenText(s **string) {
	if c.column(*s != nil) {
		if c.in != nil {
			*s = new(string)
		}
		c.string(*s)
	}
}

// Texts is a list of strings, where nil differs from empty. Rows that repeat a list share it when read.
func (c *Row) Texts(list *[]string) {
	c.lists++
	if c.lists > len(c.listsAbove) {
		c.listsAbove = append(c.listsAbove, nil)
	}
	above := &c.listsAbove[c.lists-1]
	switch {
	case !c.column(*list != nil):
		return
	case c.next == '1':
		c.in.Step()
		*list = *above
	case c.in != nil:
		read := []string{}
		c.in.Items(func() { read = append(read, c.in.String()) })
		*list = slices.Clip(read)
	case len(*list) > 0 && slices.Equal(*list, *above):
		c.out = append(c.out, '1')
	default:
		c.out = append(c.out, '[')
		for i, s := range *list {
			if i > 0 {
				c.out = append(c.out, ',')
			}
			c.out = jsontext.AppendString(c.out, s)
		}
		c.out = append(c.out, ']')
	}
	*above = *list
}

const largestInt = 1 << 50

// Int is a whole number that is not negative.
func (c *Row) Int(n *int) {
	switch {
	case !c.column(*n != 0):
	case c.in == nil:
		c.out = strconv.AppendInt(c.out, int64(*n), 10)
	default:
		if read := c.in.Number(); c.Check(read > 0 && read < largestInt, "a count is out of range") {
			*n = int(read)
		}
	}
}

// Byte is one of a few constants, of which last is the highest.
func (c *Row) Byte(b *uint8, last uint8) {
	n := int(*b)
	c.Int(&n)
	if c.Check(n <= int(last), "a code is unknown") {
		*b = uint8(n)
	}
}

// Flag is a boolean.
func (c *Row) Flag(b *bool) {
	switch {
	case !c.column(*b):
	case c.in == nil:
		c.out = append(c.out, '1')
	default:
		*b = true
		c.in.Need('1')
	}
}

// Number is any number. One that JSON lacks, or that starts with a zero, is written as text.
func (c *Row) Number(n *float64) {
	switch {
	case !c.column(*n != 0):
	case c.next == '"':
		*n = text.ToNumber(c.in.String())
	case c.in != nil:
		*n = c.in.Number()
	case *n >= 1 && *n <= math.MaxFloat64:
		c.out = append(c.out, text.FromNumber(*n)...)
	default:
		c.out = jsontext.AppendString(c.out, text.FromNumber(*n))
	}
}

// Rows is a list of things that have columns, where nil differs from empty.
func Rows[T any](c *Row, list *[]T, columns func(*T, *Row)) {
	if !c.Open(*list != nil) {
		return
	}
	if c.in != nil {
		*list = []T{}
	}
	for i := 0; i < len(*list) || c.in != nil && c.More(); i++ {
		if c.in != nil {
			*list = append(*list, *new(T))
		}
		if c.Check(c.Open(true), "a row is missing") {
			columns(&(*list)[i], c)
			c.Close()
		}
	}
	c.Close()
}

// Optional is a thing that has columns, or nil.
func Optional[T any](c *Row, thing **T, columns func(*T, *Row)) {
	if c.Open(*thing != nil) {
		if c.in != nil {
			*thing = new(T)
		}
		columns(*thing, c)
		c.Close()
	}
}

// GivenNumber is a number that may be absent.
func (c *Row) GivenNumber(n **float64) { Optional(c, n, func(n *float64, c *Row) { c.Number(n) }) }
