// Package testvalue lets tests write values as JavaScript source, and stands in for a host's objects.
package testvalue

import (
	"math"
	"strconv"
	"strings"

	"footfall/core/value"
)

// Makers builds the values that are written as a call, such as Date(5), by name.
type Makers map[string]func(args ...value.Value) value.Value

var constants = map[string]value.Value{
	"undefined": value.Undefined, "null": value.Null, "true": value.Bool(true), "false": value.Bool(false),
	"NaN": value.Number(math.NaN()), "Infinity": value.Number(math.Inf(1)), "-Infinity": value.Number(math.Inf(-1)),
}

// Parse reads one literal, and panics if it is malformed. Keys keep their order, a bare word is a
// string, strings have no escapes, and a call is looked up in builtins.
func Parse(source string) value.Value {
	values := ParseAll(source, nil)
	if len(values) != 1 {
		panic("expected one value in " + source)
	}
	return values[0]
}

// ParseAll reads any number of literals, with more makers beside the built-in ones.
func ParseAll(source string, more Makers) []value.Value {
	p := parser{rest: source + "\x00", more: more}
	return p.items("\x00")
}

type parser struct {
	rest string
	more Makers
}

// eat skips a token if it comes next. Commas count as white space.
func (p *parser) eat(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\n,"), token)
	return found
}

func (p *parser) items(closing string) (items []value.Value) {
	for !p.eat(closing) {
		items = append(items, p.value())
	}
	return items
}

func (p *parser) value() value.Value {
	if p.eat("[") {
		return value.Array(p.items("]")...)
	}
	if p.eat("{") {
		return p.object()
	}
	if s, ok := p.quoted(); ok {
		return value.String(s)
	}
	word := p.word("")
	if rest, isCall := strings.CutPrefix(p.rest, "("); isCall {
		p.rest = rest
		return p.maker(word)(p.items(")")...)
	}
	return scalar(word)
}

func (p *parser) object() value.Value {
	var fields []value.Field
	for !p.eat("}") {
		key, ok := p.quoted()
		if !ok {
			key = p.word(":")
		}
		if !p.eat(":") {
			panic("expected a colon before " + p.rest)
		}
		fields = append(fields, value.F(key, p.value()))
	}
	return value.Object(fields...)
}

func (p *parser) quoted() (s string, found bool) {
	for _, quote := range []string{`'`, `"`, "`"} {
		if p.eat(quote) {
			s, p.rest, found = strings.Cut(p.rest, quote)
			if !found {
				panic("unclosed string " + s)
			}
			return s, true
		}
	}
	return "", false
}

func (p *parser) word(alsoEndsAt string) (word string) {
	end := strings.IndexAny(p.rest, " \t\n,()[]{}\x00"+alsoEndsAt)
	if end <= 0 {
		panic("expected a value at " + strconv.Quote(p.rest))
	}
	word, p.rest = p.rest[:end], p.rest[end:]
	return word
}

func (p *parser) maker(name string) func(...value.Value) value.Value {
	for _, makers := range []Makers{p.more, builtins} {
		if makers[name] != nil {
			return makers[name]
		}
	}
	panic("nothing makes a " + name)
}

func scalar(word string) value.Value {
	if v, ok := constants[word]; ok {
		return v
	}
	if !strings.ContainsAny(word[:1], "-0123456789") {
		return value.String(word)
	}
	if digits, ok := strings.CutSuffix(word, "n"); ok {
		return value.BigInt(digits)
	}
	n, err := strconv.ParseFloat(word, 64)
	if err != nil {
		panic(err)
	}
	return value.Number(n)
}
