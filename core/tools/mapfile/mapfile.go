// Package mapfile reads a map: a graph's definition as JSON, with its id and its session's options inside.
package mapfile

import (
	"errors"
	"strconv"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

var rootKeys = []string{"$schema", "id", "does", "pages", "actions", "journeys", "pageState", "sources", "session"}

// Map is a map that has been checked.
type Map struct {
	Graph *graph.Graph
	// Session is the session's options, as an object. Authored is the whole map as it was written.
	Session, Authored value.Value
	// Warnings tell of keys that were ignored.
	Warnings []string
}

// Read takes the text of a file, or the object that such a text stands for. name says in messages which map it is.
func Read(source value.Value, name string) (m Map, err error) {
	refuse := func(problem string) error {
		return graph.ValidationError(host.Prefix + "the map " + name + " " + problem)
	}
	if err = source.Readable(); err == nil && source.IsString() {
		source, err = parse(source.Str())
	}
	if err != nil {
		return m, refuse("cannot be read: " + err.Error() + ".")
	}
	if !source.IsObject() {
		return m, refuse(`must be an object such as {"id": "shop", "pages": {}}, not ` + source.TypeName() + ".")
	}
	m.Authored, m.Warnings = source, text.UnknownKeys("the map "+name, source.Entries().Keys(), rootKeys)
	id := source.Get("id")
	if !id.IsString() || text.IsBlank(id.Str()) {
		return m, refuse(`needs an "id": a short name for the app, such as "shop".` + causes(m.Warnings))
	}
	var warnings []string
	m.Graph, warnings, err = graph.CompileFile(id, source)
	if m.Warnings = append(m.Warnings, warnings...); err == nil {
		m.Session, err = readSession(source.Get("session"))
	}
	if err != nil {
		return m, refuse("has a fault: " + strings.TrimPrefix(err.Error(), host.Prefix) + causes(m.Warnings))
	}
	return m, nil
}

// causes adds the last unknown key to an error, which it may well explain.
func causes(warnings []string) string {
	if warnings == nil {
		return ""
	}
	return " Note that " + warnings[len(warnings)-1]
}

// readSession finds the option at fault by trying each alone.
func readSession(options value.Value) (value.Value, error) {
	if options.IsNullish() {
		return value.Object(), nil
	}
	if !options.IsObject() {
		return options, errors.New(`"session" must be an object of options, not ` + options.TypeName() + ".")
	}
	for _, option := range options.Fields() {
		if option.Key == "checkPayloadShape" {
			continue // Whether it can be had depends on what the page has loaded.
		}
		if _, _, err := session.ReadOptions(value.Object(option), value.Undefined); err != nil {
			return options, errors.New(err.Error() + " The field is session." + option.Key + ".")
		}
	}
	return options, nil
}

// parse takes text that was decoded as UTF-8, and so has a replacement character for each byte that was not.
func parse(file string) (value.Value, error) {
	file = strings.TrimPrefix(file, "\uFEFF")
	start := text.Trim(file)
	switch at := strings.IndexAny(file, "\x00\uFFFD"); {
	case start == "":
		return value.Undefined, errors.New("it is empty")
	case start[0] == '<':
		return value.Undefined, errors.New("it is HTML, not JSON. The server has probably answered with an error page or a sign-in page, so check the address")
	case at >= 0:
		return value.Undefined, errors.New("line " + strconv.Itoa(strings.Count(file[:at], "\n")+1) + " is not valid UTF-8. Save the file with the encoding UTF-8")
	}
	parsed, err := jsontext.Parse(file)
	if err != nil {
		return parsed, errors.New("it is not valid JSON: " + err.Error())
	}
	return parsed, nil
}
