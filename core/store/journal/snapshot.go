package journal

import (
	"errors"
	"slices"
	"strconv"

	"footfall/core/base/text"
	"footfall/core/store/codec"
	"footfall/core/value/jsontext"
)

const longestValue = 32 << 20

func (j *Journal) allBooks() []*Book { return append(slices.Clip(j.env.Books), j.env.Receipts) }

// Snapshot returns all the books as one JSON text.
func (j *Journal) Snapshot() string {
	defer j.GiveWarnings()
	out := openDocument(j.counters)
	for _, book := range j.allBooks() {
		out = book.encode(j, appendKey(out, book.Name), book.Keys(), longestValue)
	}
	return string(append(out, '}'))
}

// Resume replaces the books with a snapshot's. After an error they are in no state to be used.
func (j *Journal) Resume(snapshot string) error {
	j.env.ClearReceipts()
	j.env.Clear()
	doc, err := readDocument(snapshot, j.counters)
	for _, book := range j.allBooks() {
		if err == nil {
			err = doc.readBook(book, func(in *jsontext.Scanner) { book.decode(in, 0) })
			book.loaded()
		}
	}
	return err
}

// A document is a snapshot or the head of a section: an object with the format, any counters, and an entry for each book.
type document map[string]jsontext.Scanner

func openDocument(counters func(*codec.Row)) []byte {
	out := []byte(`{"format":` + strconv.Itoa(Format))
	if counters == nil {
		return out
	}
	c := codec.Writer(appendKey(out, "counters"))
	c.Group(counters)
	return c.Bytes()
}

func appendKey(out []byte, key string) []byte { return append(out, `,"`+key+`":`...) }

// readDocument checks the format and reads the counters.
func readDocument(json string, counters func(*codec.Row)) (document, error) {
	doc, in := document{}, jsontext.Scan(json)
	in.Fields(func(key string) { doc[key] = in.Skip() })
	if err := in.End(); err != nil {
		return nil, corrupt(err)
	}
	var format float64
	switch err := doc.read("format", func(in *jsontext.Scanner) { format = in.Number() }); {
	case err != nil:
		return nil, err
	case format > Format:
		return nil, errors.New("it has the format " + text.FromNumber(format) + ", from a newer version of footfall, and this version reads up to " + strconv.Itoa(Format))
	case format != Format:
		return nil, corrupt(errors.New("there is no format " + text.FromNumber(format)))
	case counters == nil:
		return doc, nil
	}
	return doc, doc.read("counters", func(in *jsontext.Scanner) { codec.Reader(in).Group(counters) })
}

func (d document) readBook(book *Book, use func(*jsontext.Scanner)) error {
	if _, found := d[book.Name]; !found && book.Optional {
		return nil
	}
	return d.read(book.Name, use)
}

func (d document) read(key string, use func(*jsontext.Scanner)) error {
	in, found := d[key]
	if !found {
		return corrupt(errors.New("it has no " + text.Quote(key)))
	}
	use(&in)
	if next := in.Peek(); next != ',' && next != '}' {
		in.Expected("the end of " + text.Quote(key))
	}
	return corrupt(in.Err())
}

func corrupt(err error) error {
	if err == nil {
		return nil
	}
	return errors.New("it is corrupt or truncated (" + err.Error() + ")")
}
