// Package secret decides what on a page is secret, and takes it out of all that the page says.
//
// Every event from a page passes Scrubber.Event before anything reads it, so a new field of text is masked unless it is listed here.
package secret

import (
	"slices"
	"strconv"
	"strings"

	"footfall/core/base/route"
	"footfall/core/graph"
	"footfall/core/value"
)

// Scrubber masks the events of one page.
type Scrubber struct {
	memory
	// routes are the paths that the map describes, and names the words by which it knows controls.
	routes []route.Pattern
	names  string
	// held has the folded secrets of this document: what its fields hold or have held, and what its address did.
	held, inAddress []string
	// keys gives the true key of each row whose key is masked.
	keys map[string]string
	// removed gathers what has been taken out of the current event, and named the values of secret parameters.
	removed string
	named   []string
}

// New returns a scrubber for a page of a graph.
func New(g *graph.Graph, store Store, now func() float64) *Scrubber {
	s := &Scrubber{memory: recall(store, now), keys: map[string]string{}}
	for _, page := range g.Pages.All() {
		if page.Route != nil {
			s.routes = append(s.routes, route.Parse(*page.Route))
		}
	}
	for _, action := range g.Actions.All() {
		if action.Request != nil {
			s.routes = append(s.routes, route.Parse(action.Request.Path))
		}
		s.noteNames(action.Control.Locator)
		if action.Control.Opener != nil {
			s.noteNames(action.Control.Opener.Locator)
		}
	}
	return s
}

func (s *Scrubber) noteNames(l *graph.Locator) {
	for ; l != nil; l = l.Within {
		for _, pattern := range l.Names {
			s.names += "\n" + strings.Join(pattern, "\n") + "\n"
		}
	}
}

// Event learns the secrets that an event lists, and returns it with them masked everywhere else.
//
// An element or an address from which something was taken also gets "unmasked", for checks to compare, and "masked",
// a keyed digest of what was taken, for a yes to be bound to.
func (s *Scrubber) Event(event value.Value) value.Value {
	if listed := event.Get("secrets"); listed.Given() {
		s.learn(event.Get("answer").Get("address").Get("href").Str(), listed.Texts())
	}
	s.removed = ""
	masked, _ := rewrite("", event, s.mask)
	s.named = nil
	return masked
}

const mostFromAddresses = 8

func (s *Scrubber) learn(address string, values []string) {
	s.maskAddress(address)
	for _, given := range s.named {
		if !slices.Contains(s.inAddress, given) {
			s.inAddress = append(s.inAddress[max(0, len(s.inAddress)+1-mostFromAddresses):], given)
		}
	}
	var held []string
	for _, given := range slices.Concat(values, s.inAddress) {
		if secret := fold(given).text; len(secret) >= Shortest {
			held = append(held, secret)
		}
	}
	if !slices.Equal(held, s.held) {
		s.held = held
		s.remember(held)
	}
}

// A rule rewrites the value under a key. If it gives no value, the value's parts are rewritten instead.
type rule func(key string, v value.Value) (result value.Value, changed bool)

// rewrite copies only what changes. The items of an array go under its key.
func rewrite(key string, v value.Value, r rule) (value.Value, bool) {
	if result, changed := r(key, v); result.Given() {
		return result, changed
	}
	return rewriteParts(key, v, r)
}

func rewriteParts(key string, v value.Value, r rule) (value.Value, bool) {
	if !v.IsArray() && !v.IsPlainObject() {
		return v, false
	}
	var items []value.Value
	for i, item := range v.Items() {
		if !v.IsArray() {
			key = v.Keys()[i]
		}
		if result, changed := rewrite(key, item, r); changed {
			if items == nil {
				items = slices.Clone(v.Items())
			}
			items[i] = result
		}
	}
	switch {
	case items == nil:
		return v, false
	case v.IsArray():
		return value.Array(items...), true
	}
	return value.ObjectOf(v.Keys(), items), true
}

func replaced(v value.Value, text string) (value.Value, bool) {
	return value.String(text), text != v.Str()
}

func (s *Scrubber) mask(key string, v value.Value) (value.Value, bool) {
	switch key {
	case "secrets", "thrown", "transcript": // The outline masks a transcript's words once it has joined them.
		return v, false
	case "queries":
		return rewrite(key, v, s.maskKeys)
	case "row", "rows":
		return s.maskKeys(key, v)
	}
	switch {
	case v.IsString():
		return replaced(v, s.maskString(key, v.Str()))
	case !v.IsPlainObject():
	case key == "address":
		return s.maskLocation(v)
	case key == "found":
		return s.maskFound(v)
	case v.Get("secret").IsTrue() && v.Get("value").IsString():
		rest, _ := rewriteParts(key, v.Select(func(key string, _ value.Value) bool { return key != "value" }), s.mask)
		return with(rest, value.F("value", s.bind(v.Get("value").Str()))), true
	}
	return value.Undefined, false
}

func (s *Scrubber) maskString(key, text string) string {
	switch key {
	case "type", "kind", "tag", "role", "key", "selectors", "declaredFor", "method", "via", "graphql", "errors", "dialog", "id", "marks", "form", "forms", "host":
		return text // These are the protocol's words, or the map's.
	case "path":
		return s.Address(text)
	case "title":
		return s.Title(text)
	}
	before := s.removed
	masked := s.Text(text)
	if masked != text && key == "name" && strings.Contains(s.names, "\n"+text+"\n") {
		s.removed = before
		return text // A control keeps the name that the map knows it by, whatever has been chosen for a password.
	}
	return masked
}

// maskLocation leaves the parts that routes are matched on.
func (s *Scrubber) maskLocation(v value.Value) (value.Value, bool) {
	from, href := len(s.removed), v.Get("href").Str()
	masked := s.Address(href)
	if masked == href {
		return v, false
	}
	return with(v.Pick("origin", "path", "fragment", "byPerson"), value.F("masked", s.bind(s.removed[from:])), value.F("unmasked", v.Get("href")),
		value.F("href", value.String(masked)), value.F("pathname", value.String(s.Address(v.Get("pathname").Str())))), true
}

func (s *Scrubber) maskFound(v value.Value) (value.Value, bool) {
	from := len(s.removed)
	masked, changed := rewriteParts("", v, s.mask)
	if len(s.removed) == from {
		return masked, changed
	}
	bound := s.bind(s.removed[from:])
	unmasked, _ := rewriteParts("", v, s.maskKeys)
	return with(masked, value.F("masked", bound), value.F("unmasked", unmasked)), true
}

// maskKeys masks only the keys of rows. Each gets a mask of its own, by which its row can still be asked for.
func (s *Scrubber) maskKeys(key string, v value.Value) (value.Value, bool) {
	if pair := v.Items(); key == "rows" && v.IsArray() && len(pair) == 2 && pair[1].IsString() {
		masked, changed := s.maskKeys("row", pair[1])
		return value.Array(pair[0], masked), changed
	}
	if !v.IsString() || key != "row" && key != "keys" && key != "otherwise" {
		return value.Undefined, false
	}
	masked := s.Text(v.Str())
	if masked != v.Str() {
		masked = strings.Replace(masked, value.Redacted, tagged(s.keyed(v.Str())), 1)
		s.keys[masked] = v.Str()
	}
	return replaced(v, masked)
}

// Queries puts the true keys of rows back into queries that are on their way to the page.
func (s *Scrubber) Queries(queries value.Encoder) value.Encoder {
	if len(s.keys) == 0 {
		return queries
	}
	restored, _ := rewrite("", value.Of(queries), func(_ string, v value.Value) (value.Value, bool) {
		if key, isMasked := s.keys[v.Str()]; isMasked && v.IsString() {
			return value.String(key), true
		}
		return value.Undefined, false
	})
	return restored
}

// bind stands for a secret. It is empty if that is.
func (s *Scrubber) bind(text string) value.Value {
	if text == "" {
		return value.String("")
	}
	return value.String(strconv.FormatUint(s.keyed(text), 36))
}

func with(object value.Value, more ...value.Field) value.Value {
	return value.Object(append(object.Fields(), more...)...)
}
